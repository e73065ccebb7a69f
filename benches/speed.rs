//! The groups `parse`, `templates`, `packed`, `tables`, `solve` and `bulk`.
//! `docs/benchmarks.md` says how to run and compare them.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{Bencher, BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput};
use marble_escape::internals::{
    AnswerLines, BATCH, Contender, Ending, Event, Found, InstructionSet, PackedReader, Pipeline,
    Reader, SlideTables, Templates, Workload, lanes_for,
};
use marble_escape::{Board, FileError, Input, PackedWriter, Solver};

/// Far more distinct boards than a branch predictor can learn.
const BOARDS: usize = 20_000;
/// A file for `bulk` holds them this many times, so that it has enough chunks for all threads.
const COPIES: usize = 25;

struct Sample {
    name: &'static str,
    text: Vec<u8>,
    boards: Vec<Board>,
}

static SAMPLES: LazyLock<[Sample; 4]> = LazyLock::new(|| {
    Workload::ALL.map(|workload| {
        let text = workload.text(BOARDS);
        Sample {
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
        for Sample { name, text, .. } in &*SAMPLES {
            let id = BenchmarkId::new(
                fast.map_or("plain".to_owned(), |set| format!("fast-{set}")),
                name,
            );
            group.bench_function(id, |bencher| time_reading(bencher, text, fast));
        }
    }
}

/// The `full` boards in spellings that are read by templates, and by the grammar alone.
fn templates(criterion: &mut Criterion) {
    let mut group = group(criterion, "templates", BOARDS);
    let clean = String::from_utf8(Workload::Full.text(BOARDS)).unwrap();
    let spellings = [
        ("lower-case", clean.to_lowercase()),
        ("indented", clean.replace('\n', "\n    ")),
        ("no-sizes", clean.replace("10 10", "")),
        (
            "spaced",
            clean
                .replace('#', "# ")
                .replace('.', ". ")
                .replace('R', "R ")
                .replace('B', "B ")
                .replace('O', "O "),
        ),
    ];
    for (name, text) in spellings {
        for (reader, fast) in [("template", Some(InstructionSet::chosen())), ("grammar", None)] {
            group.bench_function(BenchmarkId::new(reader, name), |bencher| {
                time_reading(bencher, text.as_bytes(), fast)
            });
        }
    }
}

fn time_reading(bencher: &mut Bencher<'_>, text: &[u8], fast: Option<InstructionSet>) {
    let (mut found, mut templates) = (Found::default(), fast.map(|set| Templates::new(set, false)));
    bencher.iter(|| {
        let (mut reader, mut rest) = (Reader::new(false), black_box(text));
        while !rest.is_empty() {
            found.clear();
            reader.read(&mut rest, black_box(&mut found), BATCH, templates.as_mut()).unwrap();
        }
        reader.end_chunk(Ending::End, &mut found);
    });
}

fn pack(boards: &[Board]) -> Vec<u8> {
    let mut writer = PackedWriter::new(Vec::new());
    boards.iter().for_each(|board| writer.write(board).unwrap());
    writer.finish().unwrap()
}

fn packed(criterion: &mut Criterion) {
    let mut group = group(criterion, "packed", BOARDS);
    for Sample { name, boards, .. } in &*SAMPLES {
        group.bench_function(BenchmarkId::new("write", name), |bencher| {
            bencher.iter(|| pack(black_box(boards)))
        });
        let (bytes, mut read) = (pack(boards), Vec::new());
        for set in InstructionSet::allowed() {
            group.bench_function(BenchmarkId::new(format!("read-{set}"), name), |bencher| {
                bencher.iter(|| {
                    let (mut reader, mut rest) = (PackedReader::default(), black_box(&bytes[..]));
                    while !rest.is_empty() {
                        read.clear();
                        reader.read(&mut rest, black_box(&mut read), set).unwrap();
                    }
                });
            });
        }
    }
}

fn tables(criterion: &mut Criterion) {
    let mut group = group(criterion, "tables", BOARDS);
    for Sample { name, boards, .. } in &*SAMPLES {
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
        for Sample { name, boards, .. } in &*SAMPLES {
            group.bench_function(BenchmarkId::new(contender.to_string(), name), |bencher| {
                bencher.iter(|| contender.solver.fewest_tilts_each(black_box(boards)));
            });
        }
    }
}

fn bulk(criterion: &mut Criterion) {
    let mut group = group(criterion, "bulk", BOARDS * COPIES);
    for Sample { name, text, boards } in &*SAMPLES {
        for (way, bytes, is_mapped) in
            [("mapped", text, true), ("streamed", text, false), ("packed", &pack(boards), true)]
        {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(&bytes.repeat(COPIES)).unwrap();
            for (cores, threads) in [("one-thread", 1), ("all-threads", 0)] {
                let pipeline = Pipeline {
                    faults_kept: 0,
                    ..Pipeline::new(Solver::new().with_threads(threads))
                };
                group.bench_function(BenchmarkId::new(format!("{way}-{cores}"), name), |bencher| {
                    bencher.iter(|| {
                        solve_to_nowhere(
                            &pipeline,
                            if is_mapped { mapped(file.path()) } else { Input::path(&file) },
                        )
                    });
                });
            }
        }
    }
}

#[allow(unsafe_code)]
fn mapped(path: &Path) -> Input<'static> {
    // SAFETY: the files are the benchmark's own, and are not changed once they are written.
    unsafe { Input::mapped(path) }
}

fn solve_to_nowhere(pipeline: &Pipeline, input: Input<'_>) {
    let outcome = pipeline.solve(
        input,
        |_, solved, text| AnswerLines::Count.write(solved, text),
        |_, event| {
            match event {
                Event::Chunk(chunk) => black_box(chunk.digest).clear(),
                Event::End(summary) => assert_eq!(summary.boards, (BOARDS * COPIES) as u64),
            }
            Ok::<(), FileError>(())
        },
    );
    outcome.unwrap();
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for group in [parse, templates, packed, tables, solve, bulk] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
