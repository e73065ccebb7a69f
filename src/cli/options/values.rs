//! Parsers for the options' values. Each error says what is allowed; clap names the option.

use std::num::NonZeroUsize;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::hardest::Shard;
use crate::engine::Engine;
use crate::puzzle::{Size, Tilt};
use crate::read::InputFormat;
use crate::tools::generate::Distinct;

type Parsed<T> = Result<T, String>;

const MOST_THREADS: usize = 1024;

pub fn threads(text: &str) -> Parsed<NonZeroUsize> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MOST_THREADS);
    threads.ok_or(format!("give a number from 1 to {MOST_THREADS}"))
}

pub fn positive(text: &str) -> Parsed<u64> {
    text.parse().ok().filter(|&number| number > 0).ok_or("give a whole number from 1 up".into())
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a number of seconds over 0, such as 2 or 0.5".into())
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.iter().map(|engine| engine.name()))
        .try_map(|name| name.parse::<Engine>())
}

pub fn input_format() -> impl TypedValueParser<Value = InputFormat> {
    PossibleValuesParser::new(InputFormat::NAMES).try_map(|name| name.parse::<InputFormat>())
}

pub fn distinct() -> impl TypedValueParser<Value = Distinct> {
    PossibleValuesParser::new(["boards", "layouts"]).try_map(|name| name.parse::<Distinct>())
}

/// The lengths of solutions in a range. None is 0, or near `u16::MAX`.
pub fn tilts(text: &str) -> Parsed<RangeInclusive<u16>> {
    let (start, end) = range(text, usize::MAX)?.into_inner();
    let [start, end] = [start.max(1), end].map(|tilts| tilts.try_into().unwrap_or(u16::MAX));
    if end == 0 {
        Err("a solution takes at least 1 tilt; --unsolvable is for boards with none".into())
    } else {
        Ok(start..=end)
    }
}

/// Boards that are counted from 1, as a range that counts from 0 and leaves out its end.
pub fn boards(text: &str) -> Parsed<Range<u64>> {
    let (first, last) = range(text, usize::MAX)?.into_inner();
    if last == 0 || (first == 0 && !text.starts_with("..")) {
        return Err("boards are counted from 1".into());
    }
    Ok(first.max(1) as u64 - 1..if last == usize::MAX { u64::MAX } else { last as u64 })
}

pub fn percent(text: &str) -> Parsed<RangeInclusive<usize>> {
    range(text, 100)
}

fn range(text: &str, most: usize) -> Parsed<RangeInclusive<usize>> {
    let (start, end) = text.split_once("..").unwrap_or((text, text));
    let number = |text: &str, default| if text.is_empty() { Ok(default) } else { text.parse() };
    match (number(start, 0), number(end, most)) {
        (Ok(start), Ok(end)) if start.max(end) > most => {
            Err(format!("the numbers go up to {most}"))
        }
        (Ok(start), Ok(end)) if start > end => {
            Err("the range is empty: in A..B, A must be at most B".into())
        }
        (Ok(start), Ok(end)) if !matches!(text, "" | "..") => Ok(start..=end),
        _ => Err("give N, A..B (both ends included), A.. or ..B".into()),
    }
}

/// `None` for any.
#[derive(Clone, Copy)]
pub struct SizeOrAny(pub Option<Size>);

pub fn size_or_any(text: &str) -> Parsed<SizeOrAny> {
    match text {
        "any" => Ok(SizeOrAny(None)),
        _ => text.parse().map(Some).map(SizeOrAny).map_err(|error| format!("{error}; or any")),
    }
}

pub fn shard(text: &str) -> Parsed<Shard> {
    let shard = text.split_once('/').and_then(|(number, of)| {
        Some(Shard { number: number.parse().ok()?, of: of.parse().ok()? })
    });
    shard
        .filter(|shard| (1..=shard.of).contains(&shard.number))
        .ok_or("give I/N with I from 1 to N, such as 2/8".into())
}

#[derive(Clone)]
pub struct Moves(pub Vec<Tilt>);

pub fn moves(text: &str) -> Parsed<Moves> {
    Tilt::parse_all(text)
        .map(Moves)
        .map_err(|_| "the tilts are D, L, R and U, or their names".into())
}
