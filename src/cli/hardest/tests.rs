use std::collections::{HashMap, HashSet};

use super::*;
use crate::engine::bfs;
use crate::puzzle::{Maze, Size, Symmetry, inner};

fn prove(size: Size, shard: Shard) -> Findings {
    Proof::new(size, shard).unwrap().run(Effort {
        threads: NonZeroUsize::new(2).unwrap(),
        must_stop: &|| false,
        report: &mut |_| {},
    })
}

#[test]
fn the_proof_agrees_with_one_that_prunes_nothing() {
    let mut distances = Distances::new();
    for size in Size::playable().filter(|size| size.inner_cells() <= 16) {
        // For the floor that is joined to a hole, however it is turned, the longest solution.
        let mut record = |longest: &mut HashMap<_, u16>, maze: Maze| {
            let parts = [proof::flood(1 << maze.hole, maze.open), 1 << maze.hole];
            let symmetries =
                Symmetry::ALL.into_iter().filter(|symmetry| symmetry.size(size) == size);
            let key = symmetries.map(|symmetry| parts.map(|part| symmetry.mask(size, part))).min();
            let entry = longest.entry(key).or_default();
            *entry = distances.search(maze).longest().max(*entry);
        };
        let (mut all, mut pruned, patterns) =
            (HashMap::new(), HashMap::new(), 1 << size.inner_cells());
        for open in (0..patterns).map(|cells| size.spread(cells)) {
            inner::bits(open).for_each(|hole| record(&mut all, Maze { size, open, hole }));
        }
        proof::for_each_maze(size, 0..patterns.into(), |maze| record(&mut pruned, maze));
        assert!(all == pruned, "{size}");

        let longest = all.into_values().max();
        let best = prove(size, Shard::WHOLE).best.unwrap();
        assert_eq!(
            (Some(best.tilts), bfs::solve(&best.board, u16::MAX).map(|tilts| tilts.len() as u16)),
            (longest, longest),
            "{size}"
        );
    }
}

#[test]
fn shards_cover_every_pattern_once() {
    for bits in 3..=16 {
        let images: HashSet<_> =
            (0..1 << bits).map(|number| proof::scrambled(number, bits)).collect();
        assert_eq!(images, (0..1 << bits).collect());
    }
    let shards: Vec<_> =
        (1..=7).map(|number| prove(Size::new(5, 7).unwrap(), Shard { number, of: 7 })).collect();
    assert_eq!(shards.iter().map(|shard| shard.layouts).sum::<u64>(), 1 << 15);
    assert_eq!(shards.iter().filter_map(|shard| Some(shard.best?.tilts)).max(), Some(15));
    assert!(Proof::new(Size::LARGEST, Shard { number: 1, of: 1 << 24 }).is_ok());
    assert!(Proof::new(Size::LARGEST, Shard { number: 1, of: (1 << 24) - 1 }).is_err());
}

#[test]
fn the_climb_finds_a_proven_maximum_on_any_number_of_threads() {
    let climb = |count| {
        let effort = Effort {
            threads: NonZeroUsize::new(count).unwrap(),
            must_stop: &|| false,
            report: &mut |_| {},
        };
        climb_for_longest(Size::new(6, 7).unwrap(), 1, 300_001, effort)
    };
    let findings = climb(1);
    assert_eq!((findings.best.unwrap().tilts, findings.layouts), (26, 300_001));
    assert_eq!(climb(3), findings);
}
