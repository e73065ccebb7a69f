//! Whether JSON is a table, and where its records are. One object may hold them all, as pandas and
//! most services write it:
//!
//! ```text
//! {"version": 1, "data": [{"board": …}, {"board": null}]}     the items of data
//! {"id": {"0": 1, "1": 2}, "board": {"0": …, "1": null}}      the values of board
//! ```

use bstr::ByteSlice;

use super::head::{Head, LONGEST_HEAD, MOST_RECORDS, Start, Survey, any_has_board};
use super::holding::{Holding, in_json, open_brackets};
use super::json::{Framing, get, length, members, offset_in, parts, valid};
use super::records::{Syntax, Table};
use super::{Step, printed};
use crate::read::InputFormat;
use crate::read::text::line::{self, Line};
use crate::read::text::{Ending, Remedy};

/// The most bytes in an object that holds all the records, since it is looked at whole.
const LONGEST_OBJECT: usize = 32 << 20;
/// Boards are looked for no deeper than this, which keeps the time linear.
const DEEPEST: usize = 32;

/// Whether a table of JSON may start with this line, which may be the input's first.
pub fn may_start(format: Option<InputFormat>, line: &[u8], is_first: bool) -> bool {
    match (format, line::without_mark(line).trim_ascii()) {
        (None | Some(InputFormat::Json), [b'[' | b'{', ..] | [.., b'}']) => true,
        (None, line) if is_first => line == b"null" || valid(line).is_ok_and(|it| is_board(&it)),
        (format, _) => format == Some(InputFormat::Jsonl),
    }
}

/// Surveys the JSON from `at` on. An `Err` is a head that was decided without a survey.
pub fn survey(start: Start<'_>, at: usize) -> Result<Survey, Head> {
    let table = find_records(start, at)?;
    let is_by_line = table.syntax == Syntax::Json(Framing::Lines);
    let text = &start.text[table.start..start.text.len().min(table.start + LONGEST_HEAD)];
    let is_all = start.ending == Ending::End && text.len() < LONGEST_HEAD;
    let mut rest = if is_by_line && !is_all { &text[..line::whole_lines(text)] } else { text };
    let (mut records, mut columns) = (Vec::new(), Vec::new());
    let (mut is_broken, mut is_closed) = (false, false);
    while !rest.is_empty() && records.len() < MOST_RECORDS {
        let step = table.syntax.step(rest, &mut Vec::new());
        // An array that starts a later line gets a survey of its own.
        let has_next = || opens_array(&rest[1..]) && !opens_array(Line::first_of(&rest[1..]).text);
        is_closed = matches!(step, Step::Close) && !table.is_trusted && !has_next();
        is_broken = matches!(step, Step::Broken(_)) || (is_all && matches!(step, Step::Open(_)));
        let (Step::Blank(bytes) | Step::Record(_, bytes)) = step else { break };
        if let Step::Record(span, _) = step {
            records.push(valid(rest[span].trim_ascii()).ok());
        }
        rest = &rest[bytes..];
    }
    let wanted = start.wanted.names();
    records.iter().flatten().for_each(|record| tally(record, "", &wanted, &mut columns));
    let sound = records.iter().flatten().count();
    let objects = records.iter().flatten().filter(|record| record[0] == b'{').count();

    // What starts as JSON and breaks is damaged, unless it shows itself to be source code or text.
    let goes_on = is_closed && rest.contains(&b'#');
    let is_broken = is_broken || sound < records.len() || goes_on;
    let unquoted = bstr::concat(text.split_str("\"").step_by(2));
    // On a single line, a comment would hide the closing bracket.
    let has_comment = unquoted.contains_str("//") || unquoted.contains_str("# ");
    let is_python = text.iter().find(|byte| b"'\"".contains(byte)) == Some(&b'\'');
    let has_code = is_python || (has_comment && text.trim_ascii().contains(&b'\n'));
    let has_null = ["null", "None", "NaN"].iter().any(|word| text.contains_str(word));
    let is_code = (has_code || (goes_on && open_brackets(text) >= 0)) && !has_null;
    let inside = text.trim_start_with(|sign| "[]{\u{FEFF}".contains(sign) || sign.is_whitespace());
    let has_key = inside[..inside.len().min(32)].contains_str("\":");
    let starts_so = inside.starts_with(b"\"") || inside.starts_with(b"null") || opens_array(text);
    let is_meant = (starts_so || has_key) && !is_code && text.contains(&b'#');
    let is_regular = match is_by_line {
        true if columns.is_empty() && is_meant => text.contains_str("\":"),
        true => 10 * sound >= records.len() * if objects > 0 { 5 } else { 9 },
        false => !is_broken || is_meant,
    };

    let has_none = columns.is_empty() || !(any_has_board(&columns) || is_by_line);
    if (has_none && is_broken && is_meant) || (columns.is_empty() && start.format.is_some()) {
        columns.push(("board".to_owned(), Holding::Missing));
    }
    // Of Python, the whole head is looked at, however it arrives.
    let is_full = records.len() == MOST_RECORDS && !is_python;
    let head = &start.text[at..start.text.len().min(LONGEST_HEAD)];
    if is_python && !start.may_go_on() && printed::lacks_a_board(head) {
        let words = "a board is missing from this output of Python, which is no JSON";
        return Err(start.refusal(words, Remedy::Format, at));
    }
    let shows_board = (is_broken || !records.is_empty()) && start.text[at..].contains(&b'#');
    let is_regular = is_regular || start.format.is_some();
    Ok(Survey { table, columns, is_regular, is_full, shows_board })
}

/// Notes what a value holds under its name, and what its members that matter hold under theirs.
fn tally(value: &[u8], name: &str, wanted: &[&str], columns: &mut Vec<(String, Holding)>) {
    let held = in_json(value);
    // A record that is a board stands for the board's column.
    let column = if name.is_empty() { "board" } else { name };
    match columns.iter().position(|(known, _)| known == column) {
        _ if name.is_empty() && held != Holding::Board => {}
        Some(index) => columns[index].1 = columns[index].1.max(held),
        None => columns.push((column.to_owned(), held)),
    }
    let is_wanted = wanted.iter().any(|wanted| wanted.starts_with(name));
    let matters = is_wanted || (held != Holding::Board && value.contains(&b'#'));
    if matters && name.matches('.').count() < DEEPEST && columns.len() < 2 * MOST_RECORDS {
        for (key, member) in members(value).take(MOST_RECORDS) {
            let path = format!("{name}.{:1}", key.to_str_lossy());
            tally(member, &path[usize::from(name.is_empty())..], wanted, columns);
        }
    }
}

/// The first value that is not `null` shows what sets the records apart.
fn find_records(start: Start<'_>, at: usize) -> Result<Table, Head> {
    let table = |framing, first| Table::new(Syntax::Json(framing), at..first, start.wanted);
    let within = |value: &[u8]| table(Framing::Within(value[0]), offset_in(start.text, value) + 1);
    let mut lines = line::lines(line::without_mark(&start.text[at..]).trim_ascii_start());
    let (line, first) = lines.find(|&(line, _)| line != b"null").unwrap_or_default();
    let is_array = first.starts_with(b"[") && !start.text[at..].starts_with(b"null");
    if start.format == Some(InputFormat::Jsonl) || !(is_array || first.starts_with(b"{")) {
        return Ok(table(Framing::Lines, at));
    }
    let window = &first[..first.len().min(if is_array { LONGEST_HEAD } else { LONGEST_OBJECT })];
    let is_cut = || valid(window).is_err_and(|error| error.is_eof());
    let (value, behind) = match length(window) {
        Ok(length) if valid(&first[..length]).is_ok() => first.split_at(length),
        _ if is_array => return Ok(within(first)),
        _ if window.len() == LONGEST_OBJECT && is_cut() => {
            let words = "the JSON object is longer than 32 MiB, so save its records as JSON Lines";
            return Err(start.refusal(words, Remedy::Format, at));
        }
        _ if start.ending != Ending::End && is_cut() => return Err(Head::Undecided),
        _ => return Ok(table(if line.len() > 1 { Framing::Lines } else { Framing::Values }, at)),
    };
    // An array of boards or of records is no record with numbered columns.
    let is_list = || parts(value).all(|item| b"n[{".contains(&item[0]) || is_board(item));
    if is_array && !is_board(value) && (!opens_array(behind) || is_list()) {
        return Ok(within(value));
    }
    let is_alone = behind[..behind.len().min(LONGEST_HEAD)].find_byteset("#[{").is_none();
    let may_go_on = start.ending != Ending::End && behind.len() < LONGEST_HEAD;
    let is_named = |name: &String| value.contains_str(name.rsplit('.').next().unwrap_or(name));
    let is_alone = is_alone && start.wanted.board.as_ref().is_none_or(is_named);
    match is_alone.then(|| records_in(value, start.wanted.board_name())).flatten() {
        Some(_) if may_go_on => Err(Head::Undecided),
        Some((records, is_bare)) => {
            let column = start.wanted.board.clone().filter(|_| !is_bare);
            Ok(Table { is_trusted: true, column, ..within(records) })
        }
        None if value == line.trim_ascii() => Ok(table(Framing::Lines, at)),
        None => Ok(table(Framing::Values, at)),
    }
}

/// The innermost array or object that has all the boards, and whether the board's name is on the
/// way to it. `None` if the value is a record itself.
fn records_in<'a>(value: &'a [u8], name: &str) -> Option<(&'a [u8], bool)> {
    if let Some(named) = get(value, name).filter(|named| boards_in(named, DEEPEST) > 0) {
        return records_in(named, name).map(|(records, _)| (records, true));
    }
    let inside = if is_board(value) { &[] } else { value };
    let mut holders = members(inside).filter(|(_, member)| boards_in(member, DEEPEST) > 0);
    // An array of one object may be only a page of the records.
    let is_wrapping =
        |only: &[u8]| value[0] == b'{' || (only[0] == b'{' && parts(value).count() == 1);
    match (holders.next()?, holders.next()) {
        // One board shows no records, but the outermost array round it does, or else a numbered key.
        ((key, only), None) if is_wrapping(only) || boards_in(only, DEEPEST) > 1 => {
            records_in(only, name).or(key.iter().all(u8::is_ascii_digit).then_some((value, false)))
        }
        _ => Some((value, false)),
    }
}

fn is_board(value: &[u8]) -> bool {
    in_json(value) == Holding::Board
}

/// None, one, or any greater number for several.
fn boards_in(value: &[u8], depth: usize) -> usize {
    let within = || parts(value).map(|part| boards_in(part, depth - 1)).filter(|&some| some > 0);
    match value.contains(&b'#') {
        true if is_board(value) => 1,
        true if depth > 0 => within().take(2).sum(),
        _ => 0,
    }
}

fn opens_array(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"[")
}
