//! Rows, boards and sizes within a line of source code or prose.
//!
//! The line is cut into words, at blanks, quotes, brackets and escapes such as `\n`. Cells that
//! stand singly count as one word. The words that look like rows are kept:
//!
//! ```text
//! check("3 5\n#####\n#ROB#\n#####", 1)      ['#', 'R', 'O', 'B', '#'],      #ROB# <- here
//!        size  row    row    row              row                           row
//! ```

use bstr::ByteSlice;

use super::kind::{self, Declared, Kind, Part, Setting};
use super::spelling::{Content, Span, is_filler, is_quote};

pub fn excerpts(content: Span<'_>) -> Vec<Part<'_>> {
    let words = words(content);
    let mut groups = groups(&words);
    // Beside strings, or behind a first row, what looks like a row is part of a remark.
    if groups.iter().any(|group| is_quoted(span_of(group))) {
        groups.retain(|group| is_quoted(span_of(group)));
    } else {
        groups.truncate(1);
    }
    let has_words = |span: Span<'_>| span.symbols().any(|(_, symbol)| symbol.is_alphabetic());
    let mut parts = Vec::new();
    for group in groups {
        let all = span_of(group);
        let (before, after) =
            (Span { end: all.start, ..content }, Span { start: all.end, ..content });
        let is_board = group.len() >= 3 && is_framed(group);
        for &span in if is_board { group } else { std::slice::from_ref(&all) } {
            // It may be a heading, as in `### Title`, or a row that a sentence mentions.
            let is_in_prose = !is_board
                && !is_quoted(all)
                && (has_words(before) || (span.is_wall() && has_words(after)));
            let is_row =
                span.is_walled() && span.symbols().all(|(_, symbol)| Content::of(symbol).is_some());
            let setting = if is_row && !is_in_prose { Setting::Code } else { Setting::Doubtful };
            let kind = if kind::is_slashed_board(span) {
                Kind::Whole { size: None, rows: span }
            } else {
                Kind::Row { width: span.symbols().count() }
            };
            parts.push(Part { span, kind, setting, lead_start: 0 });
        }
    }
    add_garbled_rows(&words, &mut parts);
    parts.extend(words.windows(2).filter_map(|pair| size(pair[0], pair[1])));
    parts.sort_by_key(|part| part.span.start);
    for index in 1..parts.len() {
        parts[index].lead_start = parts[index - 1].span.end;
    }
    let rows: Vec<_> = parts.iter().map(|part| part.span).collect();
    if rows.len() >= 3 && is_framed(&rows) {
        parts[0].setting = Setting::StartOfBoard;
    }
    parts
}

fn words(content: Span<'_>) -> Vec<Span<'_>> {
    let ends_word = |c: char| is_filler(c) || "()[]{}<>`=:|+\\←→".contains(c);
    let mut words: Vec<Span<'_>> = Vec::new();
    let mut is_in_singles = false;
    for mut word in content.split(ends_word) {
        if word.line[..word.start].ends_with(b"\\") && matches!(word.bytes()[0], b'n' | b'r' | b't')
        {
            word = word.after(1);
        }
        let is_single = word.symbols().count() == 1;
        let is_cell = is_single && word.symbols().all(|(_, c)| Content::of(c).is_some());
        match words.last_mut() {
            Some(last) if is_single && is_in_singles && is_next_cell(*last, word) => {
                last.end = word.end
            }
            _ if word.bytes().is_empty() => {}
            _ => {
                is_in_singles = is_cell;
                words.push(word);
            }
        }
    }
    // Singles that are no cells belong to a row only between cells.
    for word in words.iter_mut().filter(|word| word.bytes().chars().any(is_filler)) {
        let last_cell = word.symbols().filter(|&(_, symbol)| Content::of(symbol).is_some()).last();
        word.end = last_cell.map_or(word.end, |(offset, _)| offset + 1);
    }
    words
}

/// Quotes stand between all cells of a row, as in `'#', 'R'`, or only round it, as in `'# R', '# B'`.
fn is_next_cell(row: Span<'_>, cell: Span<'_>) -> bool {
    let (gap, has_quote) =
        (row.until(cell), |span: Span<'_>| span.bytes().iter().copied().any(is_quote));
    gap.symbols().count() == 0 && (row.bytes().len() == 1 || has_quote(row) || !has_quote(gap))
}

fn looks_like_row(word: Span<'_>) -> bool {
    let cells = word.bytes().iter().take_while(|&&byte| Content::of(byte.into()).is_some()).count();
    let walled_start =
        word.part(0..word.bytes()[..cells].rfind_byte(b'#').map_or(0, |last| last + 1));
    word.is_walled()
        || (walled_start.is_walled() && !walled_start.is_wall())
        || (word.symbols().count() >= 3
            && kind::row_width(word).is_some()
            && word.bytes().find_byteset(b".RBO").is_some())
        || kind::is_slashed_board(word)
}

/// The runs of rows with nothing but blanks or arrows between them. Such a run is a board that has
/// lost its line ends, or one row of boards drawn side by side.
fn groups<'w, 'a>(words: &'w [Span<'a>]) -> Vec<&'w [Span<'a>]> {
    let mut groups: Vec<std::ops::Range<usize>> = Vec::new();
    for (index, &word) in words.iter().enumerate().filter(|&(_, &word)| looks_like_row(word)) {
        let joins = |group: &std::ops::Range<usize>| {
            let gap = words[group.end - 1].until(word);
            !gap.bytes().chars().any(|c| c.is_alphanumeric() || "\"'`[]{}#".contains(c))
        };
        match groups.last_mut() {
            Some(group) if joins(group) => group.end = index + 1,
            _ => groups.push(index..index + 1),
        }
    }
    groups.into_iter().map(|group| &words[group]).collect()
}

fn span_of<'a>(group: &[Span<'a>]) -> Span<'a> {
    Span { end: group[group.len() - 1].end, ..group[0] }
}

/// Whether the first and last rows are all wall, and some other is not.
fn is_framed(rows: &[Span<'_>]) -> bool {
    rows[0].is_wall() && rows[rows.len() - 1].is_wall() && !rows.iter().all(|row| row.is_wall())
}

fn is_quoted(span: Span<'_>) -> bool {
    let (before, after) = (&span.line[..span.start], &span.line[span.end..]);
    // In Markdown, that is how a sentence mentions a row.
    if before.ends_with(b"`") && after.starts_with(b"`") {
        return false;
    }
    matches!(before, [.., b'\\', b'n'] | [.., b'[' | b'{'])
        || before.last().is_some_and(|&byte| is_quote(byte))
        || after.first().is_some_and(|&byte| is_quote(byte) || byte == b'\\')
}

/// A string between two rows is one too, however little it looks it.
fn add_garbled_rows<'a>(words: &[Span<'a>], parts: &mut Vec<Part<'a>>) {
    for index in 1..parts.len() {
        let (previous, next) = (parts[index - 1], parts[index]);
        let first_behind = words.partition_point(|word| word.start < previous.span.end);
        if let (Kind::Row { .. }, Some(&span)) = (previous.kind, words.get(first_behind))
            && span.end <= next.span.start
            && is_quoted(span)
        {
            let kind = Kind::Row { width: span.symbols().count() };
            parts.push(Part { span, kind, setting: Setting::Doubtful, lead_start: 0 });
        }
    }
}

/// Two numbers that are the first line of a string. Others in code may mean anything.
fn size<'a>(first: Span<'a>, second: Span<'a>) -> Option<Part<'a>> {
    let size = Declared { rows: kind::lone_number(first)?, columns: kind::lone_number(second)? };
    let (before, after) = (&first.line[..first.start], first.line[second.end..].trim_ascii());
    let before = before.strip_suffix(b"(").unwrap_or(before);
    let is_first_line = before.last().is_some_and(|&byte| is_quote(byte))
        && first.until(second).bytes().trim_ascii().is_empty()
        && after.first().is_none_or(|&byte| is_quote(byte) || byte == b'\\');
    let span = Span { end: second.end, ..first };
    (is_first_line && size.is_possible()).then_some(Part {
        span,
        kind: Kind::Size(size),
        setting: Setting::Doubtful,
        lead_start: 0,
    })
}
