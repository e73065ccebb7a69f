//! The Markdown and LaTeX that are forgiven round an answer.

/// A mark that starts with another comes before it.
const MARKS: &[(&str, Mark)] = &[
    ("```text\n", Mark::Blank),
    ("```plaintext\n", Mark::Blank),
    ("`", Mark::Blank),
    ("*", Mark::Blank),
    ("_", Mark::Blank),
    ("$", Mark::Blank),
    (r"\(", Mark::Blank),
    (r"\)", Mark::Blank),
    (r"\[", Mark::Blank),
    (r"\]", Mark::Blank),
    (r"\,", Mark::Blank),
    (r"\;", Mark::Blank),
    (r"\ ", Mark::Blank),
    (r"\text{", Mark::Open),
    (r"\textbf{", Mark::Open),
    (r"\texttt{", Mark::Open),
    (r"\mathrm{", Mark::Open),
    (r"\mathbf{", Mark::Open),
    (r"\boxed{", Mark::Open),
    ("}", Mark::Close),
    ("->", Mark::Arrow),
    ("-->", Mark::Arrow),
    ("=>", Mark::Arrow),
    ("→", Mark::Arrow),
    ("⇒", Mark::Arrow),
    ("⟶", Mark::Arrow),
    ("➔", Mark::Arrow),
    (r"\to", Mark::Arrow),
    (r"\rightarrow", Mark::Arrow),
    (r"\Rightarrow", Mark::Arrow),
    (r"\longrightarrow", Mark::Arrow),
];

#[derive(Clone, Copy)]
enum Mark {
    Blank,
    Open,
    Close,
    Arrow,
}

/// The words, one blank apart and without a last full stop.
///
/// `None` if braces do not match, or if an arrow is not between two words: it may be meant as a move.
pub fn without_markup(text: &str) -> Option<String> {
    let (mut plain, mut rest, mut open_braces) = (String::new(), text, 0usize);
    let (mut follows_word, mut follows_arrow) = (false, false);
    while let Some(character) = rest.chars().next() {
        let is_word = character.is_alphanumeric();
        let marks = if is_word || character.is_whitespace() { &[] } else { MARKS };
        let Some((spelling, mark)) = marks.iter().find(|(mark, _)| rest.starts_with(mark)) else {
            plain.push(if character == '−' { '-' } else { character });
            if !character.is_whitespace() {
                (follows_word, follows_arrow) = (is_word, follows_arrow && !is_word);
            }
            rest = &rest[character.len_utf8()..];
            continue;
        };
        match mark {
            Mark::Blank => {}
            Mark::Open => open_braces += 1,
            Mark::Close => open_braces = open_braces.checked_sub(1)?,
            Mark::Arrow if follows_word => (follows_word, follows_arrow) = (false, true),
            Mark::Arrow => return None,
        }
        plain.push(' ');
        rest = &rest[spelling.len()..];
    }
    let sentence = plain.trim_end();
    let words: Vec<_> = sentence.strip_suffix('.').unwrap_or(sentence).split_whitespace().collect();
    (open_braces == 0 && !follows_arrow).then(|| words.join(" "))
}
