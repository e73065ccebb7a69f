//! Any bytes are a claim for each line, or a model's reply, and get a verdict that is safe to print.

#![no_main]

use std::sync::LazyLock;

use bstr::ByteSlice;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use marble_escape::internals::{ClaimLines, Decoding, Source};
use marble_escape::{Board, Grading, Review, Solver, Verdict};
use marble_escape_fuzz::{Text, lot, mutate_text};

/// Its only shortest solution is `RD`.
static BOARD: LazyLock<Board> =
    LazyLock::new(|| "#######/#R...B#/####O##/#######".parse().unwrap());

/// What claims and replies are made of, with `~` between.
const PHRASES: &str = "2~-1~ RD~left, ~\n~<answer>~</answer>~<think>~</think>~[THINK]~[/THINK]~\
                       <|end|>~\\boxed{~\\text{~}~**~Answer:~ → ";

fuzz_target!(|text: Text<'_>| {
    match lot(text.0, 3) {
        0 => no_line_shifts_the_next(text.0, false),
        1 => no_line_shifts_the_next(text.0, true),
        _ => only_the_marked_answer_counts(text.0),
    }
});

fuzz_mutator!(|text: &mut [u8], length: usize, room: usize, seed: u32| {
    mutate_text(text, length, room.min(512), seed, |_, dice| {
        let phrases: Vec<_> = PHRASES.split('~').collect();
        [(); 3].map(|()| dice.pick(&phrases)).concat().into_bytes()
    })
});

fn no_line_shifts_the_next(lines: &[u8], has_pairs: bool) {
    // The first line keeps the bytes from being taken for an archive or UTF-16.
    let file = [b"-1\n", lines, b"\n2 RD\n"].concat();
    let source = Source::ready(&file[..], Decoding::ByMark).unwrap();
    let (mut lines, mut claims) = (ClaimLines::new(source, has_pairs), Vec::new());
    while let Some(claim) = lines.next_claim().unwrap() {
        claims.push(claim.to_vec());
    }
    assert!(has_pairs || claims.len() == file.find_iter("\n").count());
    let last = &claims[claims.len().saturating_sub(8)..];
    assert_eq!(verdicts(last, Grading::new()).pop(), Some(Verdict::Right));
}

fn only_the_marked_answer_counts(reply: &[u8]) {
    let plain = verdicts(&[reply.to_vec()], Grading::new())[0];
    let marked = [reply, b"<answer>L</answer>"].concat();
    let thought = [b"<think>", reply, b"</think>RD"].concat();
    let [as_reply, marked, thought] =
        verdicts(&[reply.to_vec(), marked, thought], Grading::new().extract())[..]
    else {
        panic!("each reply gets one verdict");
    };
    assert!(plain == Verdict::Unreadable || as_reply == plain, "a claim is a reply too");
    let may_think_on = ["<think", "[THINK]", "analysis"].iter().any(|it| reply.contains_str(it));
    assert!(marked == Verdict::Wrong || may_think_on, "the last answer counts");
    assert!(thought == Verdict::Right || reply.contains_str("</think>"), "no thought counts");
}

fn verdicts(claims: &[Vec<u8>], grading: Grading) -> Vec<Verdict> {
    let reviews = Solver::new().grade_each(&vec![*BOARD; claims.len()], claims, grading);
    for review in &reviews {
        let (reason, is_right) = (review.to_string(), review.verdict() == Verdict::Right);
        assert!(reason.is_empty() == is_right && !reason.contains(char::is_control));
        assert!((0.0..=1.0).contains(&review.score()) && (review.score() == 1.0) == is_right);
    }
    reviews.iter().map(Review::verdict).collect()
}
