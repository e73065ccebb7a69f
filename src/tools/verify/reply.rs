//! Where a model's reply has marked its answer. Each search passes over the reply once.

use super::claim::Claim;
use super::markup::without_markup;
use crate::read::text::line;

/// How each kind of model starts its reasoning, and how it ends it.
const THOUGHTS: [(&str, &str); 4] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("[THINK]", "[/THINK]"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
];

/// The control tokens that are more than a name between bars, such as `<|end|>`.
const TOKENS: [&str; 10] = [
    "<|start|>assistant",
    "<|im_start|>assistant",
    "<start_of_turn>model",
    "<start_of_turn>",
    "<end_of_turn>",
    "<bos>",
    "<eos>",
    "<pad>",
    "<s>",
    "</s>",
];

/// The reply's marked answer as a claim. One that is no claim is left as it was written.
pub fn marked_answer(reply: &str) -> String {
    let said = without_tokens(&without_thoughts(reply));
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
    let (mut said, mut rest) = (String::new(), reply);
    let mut is_first_thought = true;
    while let Some(at) = rest.find(['<', '[']) {
        said.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some((_, end)) = THOUGHTS.iter().find(|(start, _)| rest.starts_with(start)) {
            rest = rest.split_once(end).map_or("", |(_, behind)| behind);
            is_first_thought = false;
        } else if is_first_thought
            && let Some(behind) = THOUGHTS.iter().find_map(|(_, end)| rest.strip_prefix(end))
        {
            (said, rest, is_first_thought) = (String::new(), behind, false);
        } else {
            said.push_str(&rest[..1]);
            rest = &rest[1..];
        }
    }
    said + rest
}

fn without_tokens(mut text: &str) -> String {
    let mut said = String::new();
    while let Some(at) = text.find('<') {
        let behind = behind_token(&text[at..]);
        let kept = if behind.is_some() { at } else { at + 1 };
        said.push_str(&text[..kept]);
        text = behind.unwrap_or(&text[kept..]);
    }
    said + text
}

/// What follows the token that the text starts with. Some models write wide bars, and `▁` for `_`.
fn behind_token(text: &str) -> Option<&str> {
    const BARS: [char; 2] = ['|', '｜'];
    let is_in_name = |character: char| character.is_alphanumeric() || "_▁".contains(character);
    TOKENS.iter().find_map(|token| text.strip_prefix(token)).or_else(|| {
        let name = text.strip_prefix('<')?.strip_prefix(BARS)?;
        name.trim_start_matches(is_in_name).strip_prefix(BARS)?.strip_prefix('>')
    })
}

/// The last tag need not be closed, since `</answer>` is a common stop sequence. But one that is
/// never closed and has prose behind it is only being spoken of.
fn in_tags(text: &str) -> Option<&str> {
    let (_, tags) = text.split_once("<answer>")?;
    tags.rsplit("<answer>").enumerate().find_map(|(later_tags, behind_start)| {
        match behind_start.split_once("</answer>") {
            Some((answer, _)) => Some(answer),
            None => (later_tags == 0 && !is_prose(behind_start)).then_some(behind_start),
        }
    })
}

/// An answer that was cut off, or that names two choices, still starts as a claim does.
fn is_prose(text: &str) -> bool {
    let first_word = text.split(|sign: char| !sign.is_alphanumeric()).find(|word| !word.is_empty());
    as_claim(text).is_none() && first_word.is_some_and(|word| as_claim(word).is_none())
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

/// The first line with words behind the label, and the lines directly below it that hold only moves.
fn behind_label(text: &str) -> Option<&str> {
    let mut line_starts = text.rmatch_indices(['\n', '\r']).map(|(at, _)| at + 1).chain([0]);
    let behind = line_starts.find_map(|start| without_label(&text[start..]))?;
    let mut has_begun = false;
    for (line, from_here) in line::lines(behind.as_bytes()) {
        let (above, rest) = behind.split_at(behind.len() - from_here.len());
        let line = &rest[..line.len()];
        let is_blank = without_markup(line).is_some_and(|words| words.is_empty());
        if has_begun && (line.trim().is_empty() || !(is_blank || holds_only_moves(line))) {
            return Some(above);
        }
        has_begun |= !is_blank;
    }
    Some(behind)
}

/// A label ends with a colon, or is a heading that has the line to itself.
fn without_label(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t', '#']).trim_start_matches(['*', '_']);
    let behind = ["answer", "final answer"].into_iter().find_map(|label| {
        let (start, behind) = line.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(behind)
    })?;
    behind.trim_start_matches(['*', '_', ' ']).strip_prefix([':', '\n', '\r'])
}

fn holds_only_moves(line: &str) -> bool {
    let mut claim = Claim::default();
    without_markup(line).is_some_and(|words| claim.read(words.as_bytes()).is_ok())
        && claim.count.is_none()
}
