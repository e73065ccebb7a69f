//! Any bytes are a claim for each line, each gets a verdict, and its reason is safe to print.

#![no_main]

use libfuzzer_sys::fuzz_target;
use marble_escape::internals::{ClaimLines, Decoding, Source};
use marble_escape::{Solver, Verdict};

fuzz_target!(|bytes: &[u8]| {
    let board = "#######/#R...B#/####O##/#######".parse().unwrap();
    // The first line keeps the bytes from being taken for an archive or UTF-16.
    let text = [b"-1\n", bytes, b"\n2 RD\n"].concat();
    for has_pairs in [false, true] {
        let (mut lines, mut claims) = (
            ClaimLines::new(Source::ready(&text[..], Decoding::ByMark).unwrap(), has_pairs),
            Vec::new(),
        );
        while let Some(claim) = lines.next_claim().unwrap() {
            claims.push(claim.to_vec());
        }
        assert!(has_pairs || claims.len() == text.iter().filter(|&&byte| byte == b'\n').count());

        let reviews = Solver::new().verify_each(&vec![board; claims.len()], &claims);
        assert_eq!(reviews.last().unwrap().verdict(), Verdict::Right);
        for review in reviews {
            let reason = review.to_string();
            assert!(
                reason.is_empty() == (review.verdict() == Verdict::Right)
                    && !reason.contains(char::is_control)
            );
        }
    }
});
