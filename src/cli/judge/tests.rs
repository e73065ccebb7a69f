use super::command::{End, Run};
use super::mistake::Mistake;
use super::survey::Survey;
use super::suspects::Suspects;
use super::*;
use crate::cli::problem::Problem;
use crate::engine::{Limit, Solver};
use crate::puzzle::{Board, Tilt};
use crate::tools::generate::Workload;

#[test]
fn a_needed_tilt_is_one_that_all_shortest_solutions_share() {
    let mut survey = Survey::new();
    for board in Workload::Mixed.boards(2000) {
        let (survey, analysis) = (survey.take(&board, 10), board.analyse());
        assert_eq!(survey.answer, analysis.fewest_tilts().filter(|&tilts| tilts <= 11));
        let needed: Vec<Tilt> = survey
            .tries
            .iter()
            .filter(|tried| tried.is_needed)
            .map(|tried| tried.roll.tilt)
            .collect();
        if let Some(solution) = Solver::new().with_limit(Limit::Tilts(11)).solve(&board) {
            assert_eq!(needed == solution.tilts(), analysis.solutions() == 1, "{board}");
        }
    }
}

/// Whether each mistake shows on any of the boards.
fn catches(mistakes: &[Mistake], boards: &[Board], problem: Problem) -> Vec<bool> {
    let answers = Solver::new().with_limit(problem.limit()).fewest_tilts_each(boards);
    let shows = |mistake: Mistake, run: usize| {
        mistake.outcome(problem, &boards[run]) != Ok(problem.first_word(answers[run]))
    };
    mistakes.iter().map(|&mistake| (0..boards.len()).any(|run| shows(mistake, run))).collect()
}

const FAMILIES: [&str; 4] = ["tilts", "breadth first", "depth first", "leaks"];

/// Every mistake in the tilts, and of the many variants of the others an even sample.
fn family(problem: Problem, name: &str) -> Vec<Mistake> {
    let (is_member, step): (fn(&Mistake) -> bool, _) = match name {
        "tilts" => (|mistake| matches!(mistake, Mistake::InRules(_)), 1),
        "breadth first" => (|mistake| matches!(mistake, Mistake::InSearch(..)), 6),
        "depth first" => {
            (|mistake| matches!(mistake, Mistake::DepthFirst(..)) && !is_leak(mistake), 25)
        }
        _ => (is_leak, 13),
    };
    Mistake::all(problem).filter(is_member).step_by(step).collect()
}

fn is_leak(mistake: &Mistake) -> bool {
    match mistake {
        Mistake::DepthFirst(mistake, _) => mistake.leak().is_some(),
        _ => matches!(mistake, Mistake::Leak(..)),
    }
}

/// Those that show on any of the boards. The others, such as a slip between marbles that are apart
/// made only when they touch, may be no mistakes at all.
fn that_show(mistakes: Vec<Mistake>, boards: &[Board], problem: Problem) -> Vec<Mistake> {
    let shows = catches(&mistakes, boards, problem);
    mistakes
        .into_iter()
        .zip(shows)
        .filter_map(|(mistake, shows)| shows.then_some(mistake))
        .collect()
}

fn chosen(problem: Problem, seed: u64, count: usize) -> Vec<Board> {
    Syllabus::new(problem, seed).take(count).collect()
}

#[test]
fn the_default_boards_catch_nearly_all_mistakes() {
    let problem = Problem::FewestTilts;
    let [others, default] = [0, 13460].map(|seed| chosen(problem, seed, 1000));
    for (name, fewest) in FAMILIES.into_iter().zip([300, 200, 50, 80]) {
        let mistakes = that_show(family(problem, name), &others, problem);
        let (all, caught) = (mistakes.len(), that_show(mistakes, &default, problem).len());
        assert!(all >= fewest && 100 * caught >= 97 * all, "{name}: {caught} of {all}");
    }
}

/// `cargo test --release --lib catch_rate -- --ignored --nocapture`
#[test]
#[ignore = "it measures what docs/judging.md states, and takes minutes"]
fn catch_rate() {
    for problem in [Problem::FewestTilts, Problem::Solvable, Problem::Unlimited] {
        let many = chosen(problem, 0, 30_000);
        let random = crate::Generator::new(1).with_any_size().boards().unwrap();
        let random: Vec<_> = random.take(1000).collect();
        let by_seed = [1, 2, 3, 4, 5].map(|seed| chosen(problem, seed, 1000));
        for name in FAMILIES {
            let mistakes = that_show(family(problem, name), &many, problem);
            let count = |boards: &Vec<Board>| that_show(mistakes.clone(), boards, problem).len();
            let (caught, by_chance) = (by_seed.each_ref().map(count), count(&random));
            println!(
                "{problem:?}, {name}: of {}, {caught:?}, and {by_chance} at random",
                mistakes.len()
            );
            assert!(caught.iter().all(|&caught| caught >= by_chance));
        }
    }
}

#[test]
fn each_slip_of_a_depth_first_search_is_told_from_all_other_mistakes() {
    let problem = Problem::FewestTilts;
    let (boards, mut slips) = (chosen(problem, 1, 300), family(problem, "depth first"));
    slips.dedup_by_key(|slip| slip.to_string());
    assert_eq!(slips.len(), 11);
    for slip in slips {
        let wrong = boards.iter().filter(|&board| catches(&[slip], &[*board], problem)[0]);
        let failed = *wrong.min_by_key(|board| board.size().cells()).unwrap();
        let mut suspects = Suspects::new(problem, failed, slip.outcome(problem, &failed));
        boards.iter().for_each(|board| suspects.hear(*board, slip.outcome(problem, board)));
        assert_eq!(
            Vec::from_iter(suspects.each().map(|left| left.to_string())),
            [slip.to_string()]
        );
    }
}

#[test]
fn a_wrong_path_is_blamed_on_its_first_wrong_tilt() {
    let board: Board = "
        #######
        #..O#B#
        #.#.###
        #R..###
        #######"
        .parse()
        .unwrap();
    let verdict = |output: &str| {
        let run = Run {
            end: End::Exited(Default::default()),
            output: output.into(),
            error_output: Vec::new(),
            is_cut_short: false,
            has_ignored_input: false,
        };
        Verdict::of(Problem::Moves, &[board], &run)
    };
    let wrong_path = |reason: &str| Some(Verdict::WrongPath(reason.to_owned()));
    assert_eq!(verdict("2\nRU\n"), None);
    assert_eq!(verdict(" 2 UR"), None);
    assert_eq!(verdict("3\nRU\n"), Some(Verdict::WrongAnswer));
    assert_eq!(verdict("2\nRL"), wrong_path("after tilt 2 (left) a win takes 4 tilts in all"));
    assert_eq!(verdict("2\nR"), wrong_path("red is still on the board after tilt 1"));
    assert_eq!(verdict("2\nRUU"), wrong_path("the moves go on after red has dropped on tilt 2"));
    assert_eq!(verdict("2\nRL done"), Some(Verdict::WrongAnswer));
    assert_eq!(verdict("2\nru"), wrong_path("tilt 1 is 'r', which is none of D, L, R and U"));
}
