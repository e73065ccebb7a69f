//! Where a model's reply has marked its answer. Each search passes over the reply once.

use super::claim::Claim;
use super::markup::without_markup;

/// The reply's marked answer as a claim. One that is no claim is left as it was written.
pub fn marked_answer(reply: &str) -> String {
    let said = without_thoughts(reply);
    let marked = in_tags(&said).or_else(|| in_box(&said)).or_else(|| behind_label(&said));
    let marked = marked.unwrap_or(&said).trim();
    as_claim(marked).unwrap_or_else(|| marked.to_owned())
}

fn as_claim(text: &str) -> Option<String> {
    without_markup(text).filter(|claim| Claim::default().read(claim.as_bytes()).is_ok())
}

/// A thought that is never closed runs to the end. One that is closed before any is opened began in
/// the prompt, where some chat templates put the `<think>`.
fn without_thoughts(reply: &str) -> String {
    const OPEN: &str = "<think>";
    const CLOSE: &str = "</think>";
    let before_first = reply.find(OPEN).unwrap_or(reply.len());
    let mut rest = reply[..before_first].find(CLOSE).map_or(reply, |at| &reply[at + CLOSE.len()..]);
    let mut said = String::new();
    while let Some((before, thought)) = rest.split_once(OPEN) {
        said.push_str(before);
        rest = thought.split_once(CLOSE).map_or("", |(_, behind)| behind);
    }
    said + rest
}

fn in_tags(text: &str) -> Option<&str> {
    let (before_last_end, _) = text.rsplit_once("</answer>")?;
    let (_, behind_start) = before_last_end.rsplit_once("<answer>")?;
    behind_start.split("</answer>").next()
}

/// A box that is still open where the next one starts is not the last, or is never closed.
fn in_box(text: &str) -> Option<&str> {
    let (_, boxes) = text.split_once(r"\boxed{")?;
    boxes.rsplit(r"\boxed{").find_map(|behind_start| {
        let mut depth = 1;
        let end = behind_start.bytes().position(|byte| {
            depth += isize::from(byte == b'{') - isize::from(byte == b'}');
            depth == 0
        });
        Some(&behind_start[..end?])
    })
}

/// The first line with words behind the label, and the lines below it that hold only moves.
fn behind_label(text: &str) -> Option<&str> {
    let mut line_starts = text.rmatch_indices(['\n', '\r']).map(|(at, _)| at + 1).chain([0]);
    let behind = line_starts.find_map(|start| without_label(&text[start..]))?;
    let (mut end, mut has_begun) = (0, false);
    for line in behind.split_inclusive(['\n', '\r']) {
        let is_blank = without_markup(line).is_some_and(|words| words.is_empty());
        if has_begun && !is_blank && !holds_only_moves(line) {
            break;
        }
        (end, has_begun) = (end + line.len(), has_begun || !is_blank);
    }
    Some(&behind[..end])
}

fn without_label(line: &str) -> Option<&str> {
    const BOLD: [char; 2] = ['*', '_'];
    let line = line.trim_start_matches([' ', '\t']).trim_start_matches(BOLD);
    let behind = ["answer", "final answer"].into_iter().find_map(|label| {
        let (start, behind) = line.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(behind)
    })?;
    behind.trim_start_matches(BOLD).strip_prefix(':')
}

fn holds_only_moves(line: &str) -> bool {
    let mut claim = Claim::default();
    without_markup(line).is_some_and(|words| claim.read(words.as_bytes()).is_ok())
        && claim.count.is_none()
}
