use proptest::prelude::*;

use super::*;
use crate::engine::Limit;
use crate::puzzle::Tilt;
use crate::testing::{any_board, seeded};

const WIN_IN_TWO: &str = "#######/#R...B#/####O##/#######";

#[test]
fn claims_get_their_verdicts() {
    let cases: [(Verdict, &[&[u8]]); 4] = [
        (
            Verdict::Right,
            &[
                b"2",
                b"2.00",
                b"rd",
                b"2,R D",
                b"\xef\xbb\xbf Right,\xc2\xa0DOWN\r",
                b"R down",
                b"2,0 ['R', 'D']",
            ],
        ),
        (Verdict::Longer, &[b"LRD", b"3 urd", b"UUUUUUUUUUUUUUUUUUUURD"]),
        (
            Verdict::Wrong,
            &[b"3", b"-1", b"-2", b"99999999999999999999999", b"R", b"RDD", b"3 RD", b"-1 RD"],
        ),
        (
            Verdict::Unreadable,
            &[
                b"",
                b" ,",
                b"2.5",
                b"2.",
                b"-",
                b"2 2",
                b"2 0",
                b"RD 2",
                b"red",
                b"2\0",
                b"\xff",
                &[b'U'; 65537],
            ],
        ),
    ];
    for (verdict, claims) in cases {
        for claim in claims {
            assert_eq!(
                Solver::new().verify(&WIN_IN_TWO.parse().unwrap(), claim).verdict(),
                verdict,
                "{}",
                claim.escape_ascii()
            );
        }
    }
}

#[test]
fn a_claim_that_only_the_limit_makes_wrong_says_so() {
    let mut solver = Solver::new().with_limit(Limit::Tilts(1));
    for (claim, is_over_limit) in
        [("2", true), ("RD", true), ("LRD", true), ("3", false), ("R", false)]
    {
        let review = solver.verify(&WIN_IN_TWO.parse().unwrap(), claim);
        assert_eq!(
            (review.verdict(), review.is_over_limit()),
            (Verdict::Wrong, is_over_limit),
            "{claim}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn comparing_a_claim_agrees_with_reading_it(board in any_board(), cut in 0..12usize, byte in 0..8usize) {
        let mut solver = Solver::new();
        let truth = Entry::at(0, &board, solver.answer_few(&[board], true));
        let moves: String = truth.moves.iter().map(|tilt| tilt.letter()).collect();
        let ours = truth.fewest_tilts.map_or("-1".to_owned(), |count| format!("{count} {moves}"));
        let (start, end) = ours.split_at(cut.min(ours.len()));
        let changed = [start, &"12- DLRU"[byte..=byte], end.get(1..).unwrap_or("")].concat();
        for problem in [AnswerLines::Count, AnswerLines::Solvable, AnswerLines::CountAndMoves(b'\n')] {
            let mut reviewer = Reviewer::new(Limit::default(), problem, Grading::new());
            for claim in [&ours, start, &changed, "-1"].map(str::as_bytes) {
                prop_assert_eq!(reviewer.review(truth, claim), reviewer.review_by_reading(truth, claim));
            }
        }
    }

    #[test]
    fn just_the_shortest_wins_are_right(board in any_board()) {
        let (analysis, mut solver) = (board.analyse(), Solver::new());
        let tilts = analysis.fewest_tilts().unwrap_or(3).min(5);
        let sequences = (0..1usize << (2 * tilts)).map(|bits| (0..tilts).map(|tilt| Tilt::ALL[bits >> (2 * tilt) & 3].letter()).collect::<String>());
        let reviews = solver.verify_each(&vec![board; 1 << (2 * tilts)], sequences);
        let right = reviews.iter().filter(|review| review.verdict() == Verdict::Right).count();
        prop_assert_eq!(right as u64, if analysis.fewest_tilts() == Some(tilts) { analysis.solutions() } else { 0 });
    }
}

#[test]
fn no_line_shifts_the_next() {
    let claims = |text: &[u8], has_pairs| {
        let mut lines = ClaimLines::new(
            crate::read::source::Source::ready(text, Default::default()).unwrap(),
            has_pairs,
        );
        let all = std::iter::from_fn(|| {
            lines
                .next_claim()
                .unwrap()
                .map(|claim| claim[..claim.len().min(6)].escape_ascii().to_string())
        });
        (all.collect::<Vec<_>>().join("|"), lines.tally().claims)
    };
    let long = [b"1\r2\r\n\n\0\n", &[b'x'; 200_000][..], b"\n3\n\n \n"].concat();
    assert_eq!(claims(&long, false), (r"1\r2||\x00|xxxxxx|3|| ".to_owned(), 5));
    assert_eq!(claims(b"1\r2\r", false), ("1|2".to_owned(), 2));
    assert_eq!(
        claims(b"2\nRD\n-1\n2\n1\n?\n?\nL\n-1\nU\n1 R", true),
        ("2 RD|-1|2|1 ?|? L|-1 U|1 R".to_owned(), 7)
    );
}

fn graded(board: &str, reply: impl AsRef<[u8]>) -> (Verdict, f64) {
    let grading = Grading::new().extract().require_moves();
    let review = Solver::new().grade_each(&[board.parse().unwrap()], [reply], grading)[0];
    (review.verdict(), review.score())
}

#[test]
fn the_marked_answer_is_found_and_prose_is_never_searched() {
    let right = [
        "r d.",
        "_Right_, *down*",
        "**RD**.",
        "```text\nRD\n```",
        r"$\text{R} \rightarrow \text{D}$",
        "2: no. <answer>R-->D</answer> \\boxed{L}\nAnswer: L",
        "<answer>U <answer>RD</answer> and so </answer>, in `<answer>` tags",
        "<answer>L</answer> No. <answer>\n$\\text{R D}$",
        "I need no <answer> tag.\nAnswer: RD",
        "L fails.\n## Final Answer\n\nRD\nDone.",
        "### **Answer:** RD",
        "**Final Answer**\r\nRD",
        "Answer: RD\n\nRight.",
        "Answer: R\r\nD\r\n\r\nL",
        "Answer: <|begin_of_box|>RD<|end_of_box|><end_of_turn>\n<eos>",
        "RD<｜end▁of▁sentence｜></s>",
        "<|start|>assistant<|channel|>final<|message|>RD<|return|>",
        r"\boxed{L} or \boxed{\textbf{R},\,D} or \boxed{\text{U}",
        "Answer: L\n  **Final Answer**: `RD`\n\nRed stops at blue, you see.",
        "__answer:__\r\n\r\nright\r\ndown\r\nThat is all.",
        "Answer: 2\nRD\n3",
        "<think>a</think><answer>RD</answer><think>b <answer>L</answer>",
        "Perhaps <answer>L</answer></think>RD",
    ];
    let unreadable = [
        "My answer: RD",
        "Answer: I would play RD",
        "Answers: RD",
        "RD...",
        "~~RD~~",
        "→ D",
        "R → → D",
        "RD →",
        "R → ↓",
        r"\text{RD",
        "RD}",
        "<answer>RD</answer> No. <answer>",
        "<answer>RD</answer> No. <answer>left, ri",
        "## The answer\nRD",
        "R<|D",
        "<answer>see below</answer>\nAnswer: RD",
        "<think><answer>RD</answer>",
    ];
    for (outcome, replies) in [
        ((Verdict::Right, 1.0), &right[..]),
        ((Verdict::Longer, 0.4), &["Answer: U → U → L → R → D"]),
        ((Verdict::Wrong, 0.0), &["2.", "<answer>−1</answer>", "RD\nAnswer: R"]),
        ((Verdict::Unreadable, 0.0), &unreadable),
    ] {
        replies.iter().for_each(|reply| assert_eq!(graded(WIN_IN_TWO, reply), outcome, "{reply}"));
    }
    assert_eq!(graded(WIN_IN_TWO, b"\xff\0 <answer>RD</answer>"), (Verdict::Right, 1.0));
    assert_eq!(graded("#####/#ORB#/#####", r"$\boxed{−1}$."), (Verdict::Right, 1.0));
}

#[test]
fn an_answer_that_is_only_thought_of_does_not_count() {
    for (start, end) in [
        ("<think>", "</think>"),
        ("<thinking>", "</thinking>"),
        ("[THINK]", "[/THINK]"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ] {
        for (reply, verdict) in [
            (format!("{start}<answer>RD</answer>? No.{end}L"), Verdict::Wrong),
            (format!("{start}<answer>L</answer> <think> [THINK]{end}RD"), Verdict::Right),
            (format!("<answer>L</answer>? No.{end}RD"), Verdict::Right),
            (format!("{start}<answer>RD</answer>, but"), Verdict::Unreadable),
        ] {
            assert_eq!(graded(WIN_IN_TWO, &reply).0, verdict, "{reply}");
        }
    }
}

#[test]
fn a_flood_of_marks_hides_no_answer() {
    for mark in [
        "<answer>",
        "</answer>",
        r"\boxed{",
        "{",
        "<think></think>",
        "<|",
        "[",
        "#",
        "*",
        "Answer:\n",
        "\n",
    ] {
        let reply = mark.repeat(100_000) + "\nAnswer: RD";
        assert_eq!(graded(WIN_IN_TWO, reply).0, Verdict::Right, "{mark}");
    }
}

#[test]
fn a_prompt_is_no_answer_to_itself() {
    let prompt = WIN_IN_TWO.parse::<Board>().unwrap().prompt();
    assert!(prompt.contains("\n#######\n#R...B#\n####O##\n#######\n"));
    assert_eq!(graded(WIN_IN_TWO, &prompt).0, Verdict::Unreadable);
    assert_eq!(graded(WIN_IN_TWO, prompt.replace(">MOVES<", ">RD<")).0, Verdict::Right);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn nothing_before_the_last_tags_changes_the_answer(
        before in r"(<answer>|</answer>|<think>L</think>|\\boxed\{|\}|\nAnswer:|\*|→|é|L| ){0,12}",
    ) {
        prop_assert_eq!(graded(WIN_IN_TWO, format!("{before}<answer>RD</answer>")).0, Verdict::Right);
        prop_assert_ne!(graded(WIN_IN_TWO, before).0, Verdict::Right);
    }
}
