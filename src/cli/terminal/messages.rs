//! What goes to standard error. If that cannot be written, there is nobody to tell.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;

use crate::printable::{plural, printable};
use crate::read::text::{ParseError, Remedy};

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
/// How many characters of a line are shown on either side of the mark.
const CONTEXT: usize = 60;

static IS_QUIET: AtomicBool = AtomicBool::new(false);

/// With `-q` there are no warnings and no progress.
pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Ordering::Relaxed);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Ordering::Relaxed)
}

pub fn say(text: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

pub fn error(text: impl Display) {
    say(format_args!("{ERROR}error{ERROR:#}: {text}"));
}

pub fn warning(text: impl Display) {
    if !is_quiet() {
        say(format_args!("{WARNING}warning{WARNING:#}: {text}"));
    }
}

/// A path, safe to print.
pub fn name_of(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// `file:line:column: cause`, and the option that gets round it, if one does.
pub fn located(file: &str, error: &ParseError) -> String {
    let remedy = error.remedy().map_or("", |remedy| match remedy {
        Remedy::Quotes => "; for TSV, give --input-format tsv if quotes enclose fields, or tsv-unquoted if they are only letters",
        Remedy::Format => "; mend it, or give --input-format text to read only the boards",
        Remedy::Column => "; give the exact name with --column, or --input-format text to read all boards",
        Remedy::Encoding => "; name the file's encoding, as in --encoding euc-kr",
    });
    format!("{file}:{}:{}: {}{remedy}", error.line(), error.column(), error.reason())
}

/// The cause, and the line with a mark under the fault.
pub fn fault(file: &str, error: &ParseError) {
    let (before, after) = error.text_around();
    let start = before.char_indices().nth_back(CONTEXT).map_or(0, |(_, end, _)| end);
    let end = after.char_indices().nth(CONTEXT).map_or(after.len(), |(start, _, _)| start);
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    let left = format!("{}{}", ellipsis(start > 0), printable(&before[start..]));
    let line = format!("{left}{}{}", printable(&after[..end]), ellipsis(end < after.len()));

    let mark = AnnotationKind::Primary.span(left.len()..left.len());
    let snippet = Snippet::source(&line).line_start(error.line() as usize).annotation(mark);
    let report = [Level::ERROR.primary_title(located(file, error)).element(snippet)];
    say(Renderer::styled().render(&report));
}

/// How wide a picture may be on a stream with this terminal, if it has one.
pub fn width(terminal: Option<(terminal_size::Width, terminal_size::Height)>) -> usize {
    let columns = || std::env::var("COLUMNS").ok()?.parse().ok();
    terminal.map(|(width, _)| width.0.into()).or_else(columns).unwrap_or(80)
}

/// `1 tilt`, `2,000 tilts`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(number), plural(number))
}
