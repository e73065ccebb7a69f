use super::command::{End, Run};
use super::mistake::Mistake;
use super::survey::Survey;
use super::*;
use crate::engine::{Limit, Solver};
use crate::generate::Workload;
use crate::puzzle::{Board, Tilt};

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

/// For each mistake, the first of the boards on which it shows.
fn catches(
    mistakes: &[Mistake],
    boards: impl Iterator<Item = Board>,
    problem: Problem,
) -> Vec<Option<usize>> {
    let boards: Vec<_> = boards.collect();
    let answers = Solver::new().with_limit(problem.limit()).fewest_tilts_each(&boards);
    let shows = |mistake: Mistake, run: usize| {
        mistake.answer(&boards[run], problem.limit()).map(|answer| problem.first_word(answer))
            != Ok(problem.first_word(answers[run]))
    };
    mistakes.iter().map(|&mistake| (0..boards.len()).find(|&run| shows(mistake, run))).collect()
}

/// The mistakes that show on any of very many boards. The others, such as a slip between marbles
/// that are apart made only when they touch, are none. Of the 24 orders, every sixth is taken.
fn real_mistakes(problem: Problem, boards: usize) -> Vec<Mistake> {
    let all: Vec<_> = Mistake::all()
        .enumerate()
        .filter(|(number, mistake)| matches!(mistake, Mistake::InRules(_)) || number % 6 == 0)
        .map(|(_, mistake)| mistake)
        .collect();
    let caught = catches(&all, Syllabus::new(problem, 0).take(boards), problem);
    all.into_iter().zip(caught).filter_map(|(mistake, run)| run.map(|_| mistake)).collect()
}

#[test]
fn the_default_boards_catch_nearly_all_mistakes() {
    let problem = Problem::FewestTilts;
    let mistakes = real_mistakes(problem, 1000);
    let caught = catches(&mistakes, Syllabus::new(problem, 13460).take(1000), problem)
        .into_iter()
        .flatten()
        .count();
    assert!(
        mistakes.len() > 400 && 100 * caught >= 98 * mistakes.len(),
        "{caught} of {}",
        mistakes.len()
    );
}

/// `cargo test --release --lib catch_rate -- --ignored --nocapture`
#[test]
#[ignore = "it measures what docs/judging.md states, and takes minutes"]
fn catch_rate() {
    for problem in [Problem::FewestTilts, Problem::Solvable, Problem::Unlimited] {
        let mistakes = real_mistakes(problem, 30_000);
        let report = |name: &str, caught: Vec<Option<usize>>| {
            let within = |runs| caught.iter().flatten().filter(|&&run| run < runs).count();
            println!(
                "{problem:?}, {name}: of {}, {} in 100 runs and {} in 1,000",
                mistakes.len(),
                within(100),
                within(1000)
            );
            (
                within(1000),
                mistakes
                    .iter()
                    .zip(&caught)
                    .filter(|(_, run)| run.is_none())
                    .map(|(mistake, _)| mistake.to_string())
                    .collect::<Vec<_>>(),
            )
        };
        let random = crate::Generator::new(1).with_any_size().boards().unwrap().take(1000);
        let (by_chance, _) = report("random boards", catches(&mistakes, random, problem));
        for seed in 1..=5 {
            let (caught, missed) = report(
                &format!("seed {seed}"),
                catches(&mistakes, Syllabus::new(problem, seed).take(1000), problem),
            );
            println!("    missed: {missed:?}");
            assert!(caught > by_chance);
        }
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
            has_read_input: true,
        };
        Verdict::of(Problem::Moves, &board, &run)
    };
    let wrong_path = |reason: &str| Some(Verdict::WrongPath(reason.to_owned()));
    assert_eq!(verdict("2\nRU\n"), None);
    assert_eq!(verdict(" 2 UR"), None);
    assert_eq!(verdict("3\nRU\n"), Some(Verdict::WrongAnswer));
    assert_eq!(verdict("2\nRL"), wrong_path("after tilt 2 (left) a win takes 4 tilts in all"));
    assert_eq!(verdict("2\nR"), wrong_path("it ends after tilt 1, before red drops"));
    assert_eq!(verdict("2\nRUU"), wrong_path("tilt 3 comes after red has dropped"));
    assert_eq!(verdict("2\nru"), wrong_path("tilt 1 is 'r', which is none of D, L, R and U"));
}
