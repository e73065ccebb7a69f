//! The groups `parse`, `tables`, `solve` and `bulk`, each over the four workloads.
//! `docs/benchmarks.md` says how to run and compare them.

use std::fs::File;
use std::hint::black_box;
use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput};
use marble_escape::internals::{
    AnswerLines, BATCH, Contender, Ending, Found, InstructionSet, MayMap, Pipeline, Reader,
    Reading, SlideTables, Source, Workload, lanes_for,
};
use marble_escape::{Board, FileError, Solver};

/// Far more distinct boards than a branch predictor can learn.
const BOARDS: usize = 20_000;
/// A file for `bulk` holds them this many times, so that it has enough chunks for all threads.
const COPIES: usize = 25;

struct Input {
    name: &'static str,
    text: Vec<u8>,
    boards: Vec<Board>,
}

static INPUTS: LazyLock<[Input; 4]> = LazyLock::new(|| {
    Workload::ALL.map(|workload| {
        let text = workload.text(BOARDS);
        Input {
            name: workload.name(),
            boards: marble_escape::boards(&text).flatten().collect(),
            text,
        }
    })
});

fn group<'a>(
    criterion: &'a mut Criterion,
    name: &str,
    boards: usize,
) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(boards as u64)).sampling_mode(SamplingMode::Flat);
    group
}

fn parse(criterion: &mut Criterion) {
    let mut group = group(criterion, "parse", BOARDS);
    for fast in InstructionSet::allowed().map(Some).chain([None]) {
        for Input { name, text, .. } in &*INPUTS {
            let id = BenchmarkId::new(
                fast.map_or("plain".to_owned(), |set| format!("fast-{set}")),
                name,
            );
            let mut found = Found::default();
            group.bench_function(id, |bencher| {
                bencher.iter(|| {
                    let (mut reader, mut rest) = (Reader::new(fast, false), black_box(&text[..]));
                    while !rest.is_empty() {
                        found.clear();
                        reader.read(&mut rest, black_box(&mut found), BATCH).unwrap();
                    }
                    reader.end_chunk(Ending::End, &mut found);
                });
            });
        }
    }
}

fn tables(criterion: &mut Criterion) {
    let mut group = group(criterion, "tables", BOARDS);
    for Input { name, boards, .. } in &*INPUTS {
        let mut slides = SlideTables::default();
        group.bench_function(BenchmarkId::new("bitboard", name), |bencher| {
            bencher.iter(|| boards.iter().for_each(|board| black_box(&mut slides).build(board)));
        });
        for set in InstructionSet::allowed() {
            let Some(mut lanes) = lanes_for(set) else { continue };
            group.bench_function(BenchmarkId::new(format!("lanes-{set}"), name), |bencher| {
                bencher.iter(|| black_box(&mut lanes).build_tables(boards));
            });
        }
    }
}

fn solve(criterion: &mut Criterion) {
    let mut group = group(criterion, "solve", BOARDS);
    for mut contender in Contender::all() {
        for Input { name, boards, .. } in &*INPUTS {
            group.bench_function(BenchmarkId::new(contender.to_string(), name), |bencher| {
                bencher.iter(|| contender.solver.fewest_tilts_each(black_box(boards)));
            });
        }
    }
}

fn bulk(criterion: &mut Criterion) {
    let mut group = group(criterion, "bulk", BOARDS * COPIES);
    for Input { name, text, .. } in &*INPUTS {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(&text.repeat(COPIES)).unwrap();
        for (way, may_map) in [("mapped", Some(may_map())), ("streamed", None)] {
            for (cores, threads) in [("one-thread", 1), ("all-threads", 0)] {
                let pipeline = Pipeline {
                    faults_kept: 0,
                    ..Pipeline::new(Solver::new().with_threads(threads))
                };
                group.bench_function(BenchmarkId::new(format!("{way}-{cores}"), name), |bencher| {
                    bencher.iter(|| {
                        solve_to_nowhere(
                            &pipeline,
                            Source::file(File::open(&file).unwrap(), may_map, false).unwrap(),
                        )
                    });
                });
            }
        }
    }
}

#[allow(unsafe_code)]
fn may_map() -> MayMap {
    // SAFETY: the files are the benchmark's own, and are not changed once they are written.
    unsafe { MayMap::promise() }
}

fn solve_to_nowhere(pipeline: &Pipeline, source: Source<'_>) {
    let outcome = pipeline.run(
        source,
        Reading::default(),
        |solved, text| AnswerLines::Count.write(solved, text),
        |chunk| {
            black_box(chunk.digest).clear();
            Ok::<(), FileError>(())
        },
    );
    assert_eq!(outcome.unwrap().boards, (BOARDS * COPIES) as u64);
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for group in [parse, tables, solve, bulk] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
