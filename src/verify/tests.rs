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
        let mut lines =
            ClaimLines::new(crate::input::Source::ready(text, false).unwrap(), has_pairs);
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
