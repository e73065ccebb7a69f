//! One line to its tokens, in one pass from left to right. They never depend on the lines around
//! it, which is what lets a file be cut into chunks.
//!
//! ```text
//! check("3 5\n#####\n#ROB#\n#####", 1)  // not "#ORB#"
//!        size  row    row    row        a remark, which is never looked into
//! ```

use bstr::ByteSlice;

use super::cells;
use super::spelling::Span;
use super::token::{Declared, Kind, Setting, Token};
use super::words::{Mark, Marks};

/// Replaces `tokens` by those of the line.
pub fn lex(line: &[u8], tokens: &mut Vec<Token>) {
    tokens.clear();
    match obvious_token(line) {
        Some(token) => tokens.push(token),
        None => lex_in_full(line, tokens),
    }
}

/// Most lines are one token, which shows at a glance.
#[inline]
fn obvious_token(line: &[u8]) -> Option<Token> {
    let has_any = |bytes: &[u8]| line.iter().fold(false, |any, byte| any | bytes.contains(byte));
    let (text, start) = (line.trim_ascii(), line.len() - line.trim_ascii_start().len());
    let side = |digits: &[u8]| match *digits {
        [digit @ b'3'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => (digits == b"10").then_some(10),
    };
    let kind = match text {
        [] => Kind::Blank,
        [b'0'..=b'9', ..] => {
            let (rows, columns) = text.split_at(text.iter().position(|&byte| byte == b' ')?);
            let kind = Kind::Size(Declared { rows: side(rows)?, columns: side(&columns[1..])? });
            return Some(Token { kind, place: start..start + text.len() });
        }
        [b'#', _, .., b'#'] if text.len() == line.len() && !has_any(b"0") => {
            let is_bare = Span { line, start: 0, end: line.len() }.tally().cells == line.len();
            is_bare.then_some(Kind::Row(Setting::default()))?
        }
        [first, ..] if first.is_ascii_alphabetic() && !has_any(b"#\"'`<\\") => Kind::Note,
        [b'[' | b']' | b'{' | b'}'] | [b']' | b'}', b';' | b','] => Kind::Note,
        _ => return None,
    };
    Some(Token { kind, place: 0..line.len() })
}

pub(super) fn lex_in_full(line: &[u8], tokens: &mut Vec<Token>) {
    let mut lexer =
        Lexer { line, tokens, at: 0, seen: Seen::default(), stretch: Stretch::default() };
    while lexer.at < line.len() {
        match Mark::first_of(&line[lexer.at..]) {
            Some((mark, bytes)) => lexer.mark(mark, bytes),
            None => lexer.word(lexer.rest().first_word().1),
        }
    }
    lexer.finish();
}

pub fn tokens_of(line: &[u8]) -> Vec<Token> {
    let mut tokens = Vec::new();
    lex(line, &mut tokens);
    tokens
}

struct Lexer<'a> {
    line: &'a [u8],
    tokens: &'a mut Vec<Token>,
    at: usize,
    seen: Seen,
    stretch: Stretch,
}

/// What the line has held so far.
#[derive(Default)]
struct Seen {
    /// Anything but filler and comment marks.
    text: bool,
    /// A word with a letter.
    words: bool,
    any_word: bool,
    html: bool,
    rows: usize,
    /// The index of the last row or board, and what has come since.
    last: Option<usize>,
    word_since: bool,
    bracket_since: bool,
    /// The last mark, and where it ends.
    mark: Option<(Mark, usize)>,
    /// The quote that opened the string that has not ended yet.
    string: Option<u8>,
    string_starts_line: bool,
}

/// The part of the line since a string began, or since a spelt-out line end or a tag.
#[derive(Default)]
struct Stretch {
    /// Whether a quote or a line end began it, and not a string's end or the line's start.
    is_enclosed: bool,
    /// Whether a row or a board has come, behind which a remark may follow.
    has_cells: bool,
    first_word: Option<usize>,
    has_token: bool,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> Span<'a> {
        Span { line: self.line, start: self.at, end: self.line.len() }
    }

    fn push(&mut self, kind: Kind, span: Span<'_>) {
        self.tokens.push(Token { kind, place: span.start..span.end });
        (self.at, self.seen.text, self.stretch.has_token) = (span.end, true, true);
    }

    fn mark(&mut self, mark: Mark, bytes: usize) {
        let (start, byte) = (self.at, self.line[self.at]);
        let follows_name = start > 0 && self.line[start - 1].is_ascii_alphanumeric();
        let is_aside = byte == b'(' && !follows_name && !self.seen.bracket_since;
        if self.stretch.has_cells && (mark == Mark::Remark || is_aside) {
            return self.skip_remark();
        }
        if self.stretch.has_cells && self.skips_comment() {
            return;
        }
        self.at += bytes;
        match mark {
            Mark::Quote if self.line[..start].ends_with(b"\\") => {}
            Mark::Quote => self.quote(byte, start, follows_name),
            Mark::Break | Mark::Tag => {
                self.end_stretch(start);
                self.stretch = Stretch { is_enclosed: mark == Mark::Break, ..Stretch::default() };
                self.seen.html |= byte == b'<';
            }
            Mark::Open | Mark::Close => self.seen.bracket_since = true,
            _ => {}
        }
        let is_margin = matches!(mark, Mark::Blank | Mark::Comma | Mark::Star | Mark::Quote);
        self.seen.text |= byte == b'`' || !(is_margin || byte == b'/');
        self.seen.mark = Some((mark, self.at));
        if !matches!(mark, Mark::Blank | Mark::Star | Mark::Remark | Mark::Sign) {
            self.tokens.push(Token { kind: Kind::Mark(mark), place: start..self.at });
        }
    }

    fn quote(&mut self, quote: u8, start: usize, follows_name: bool) {
        // It may end a string from the lines above, or be an apostrophe.
        let follows_cells = self.seen.last.is_some_and(|last| self.tokens[last].place.end == start);
        if self.seen.string == Some(quote) {
            self.end_stretch(start);
            // A string that starts its line may be a garbled row, with a remark behind it.
            let has_cells = self.seen.last.is_some() || self.seen.string_starts_line;
            self.seen.bracket_since |= self.seen.last.is_none();
            (self.seen.string, self.stretch) = (None, Stretch { has_cells, ..Stretch::default() });
        } else if self.seen.string.is_none() && !follows_cells && !(quote == b'\'' && follows_name)
        {
            (self.seen.string, self.seen.string_starts_line) =
                (Some(quote), self.tokens.is_empty() && !self.seen.text);
            self.stretch = Stretch { is_enclosed: true, ..Stretch::default() };
        }
    }

    /// Words that stand where a row would are a note, unless they are a key.
    fn end_stretch(&mut self, end: usize) {
        if let Stretch { is_enclosed: true, has_token: false, first_word: Some(start), .. } =
            self.stretch
            && !self.rest().bytes().trim_ascii_start().starts_with(b":")
        {
            self.tokens.push(Token { kind: Kind::Note, place: start..end });
        }
    }

    /// Passes over a comment of C or HTML.
    fn skips_comment(&mut self) -> bool {
        let rest = self.rest().bytes();
        let ends = [("/*", "*/"), ("<!--", "-->")]
            .into_iter()
            .find(|(start, _)| rest.starts_with_str(start));
        let length = ends.map(|(_, end)| rest.find(end).map_or(rest.len(), |at| at + end.len()));
        length.map(|length| self.at += length).is_some()
    }

    /// A remark ends with its line, with its string, or where either spells out a line end.
    fn skip_remark(&mut self) {
        let string = self.seen.string;
        let ends_at = |at: usize| match Mark::first_of(&self.line[at..]) {
            Some((Mark::Break, _)) if self.line[at] == b'<' => {
                self.seen.html || self.line[at - 1] != b'#'
            }
            Some((Mark::Break, _)) => string.is_some(),
            _ => string == Some(self.line[at]) && self.line[at - 1] != b'\\',
        };
        self.at = (self.at..self.line.len()).find(|&at| ends_at(at)).unwrap_or(self.line.len());
    }

    fn word(&mut self, word: Span<'a>) {
        let opens_list = self.tokens.last().is_some_and(|last| last.kind == Kind::Mark(Mark::Open));
        if self.stretch.has_cells && cells::is_remark_mark(word) && !opens_list {
            return self.skip_remark();
        }
        if self.size(word).is_some() {
            return;
        }
        match cells::starting_with(word) {
            Some(cells) if self.cells(cells) => {}
            cells => self.other(cells.unwrap_or(word)),
        }
    }

    /// Takes a size, alone or with its board, where a line or a string starts or a board has ended.
    fn size(&mut self, word: Span<'a>) -> Option<()> {
        let (starts_line, is_first) = (!self.seen.text, self.stretch.first_word.is_none());
        word.bytes().first().filter(|first| first.is_ascii_digit() || starts_line)?;
        let (size, numbers) = leading_size(word, starts_line)?;
        let (gap, next) = numbers.behind().first_word();
        let board = cells::starting_with(next).filter(|&cells| {
            gap.are_among(Marks::FILLER)
                && (cells::is_slashed_board(cells) || cells::is_row(cells, false))
        });
        if let Some(board) = board.filter(|_| size.rows > 0 || size.columns > 0) {
            let board = with_garbled_rows(board, size.rows);
            let is_unfolded = !board.has(b'/') && board.words().nth(2).is_some();
            ((starts_line && ends_line(board)) || (size.is_possible() && is_unfolded)).then(|| {
                self.push_cells(Kind::Board(Some(size)), board);
            })
        } else {
            let margin = [Mark::Blank, Mark::Comma, Mark::Quote, Mark::Star];
            let is_line = starts_line && next.bytes().is_empty() && gap.are_among(&margin);
            let behind = numbers.behind().bytes().trim_ascii_start();
            let is_spelt_line = (starts_line || (is_first && self.is_at_start(word)))
                && !numbers.has(b',')
                && matches!(behind.first(), None | Some(b'"' | b'\'' | b'`' | b'\\' | b'<'));
            // `#3 5` may be the answer to case 3.
            if is_line && !matches!(word.bytes(), [b'#', _, ..]) {
                self.push(Kind::Size(size), numbers);
            } else if (is_line || is_spelt_line) && size.is_possible() {
                self.push(Kind::Announcement(size), numbers);
            } else {
                return None;
            }
            Some(())
        }
    }

    /// Whether the word directly follows a quote, a bracket, a tag or a spelt-out line end.
    fn is_at_start(&self, word: Span<'_>) -> bool {
        self.seen.mark.is_some_and(|(mark, end)| {
            end == word.start
                && matches!(mark, Mark::Quote | Mark::Break | Mark::Tag | Mark::Open)
                && (self.line[end - 1] != b'(' || self.seen.string.is_some())
        })
    }

    /// Takes cells if they are a board or a row.
    fn cells(&mut self, mut cells: Span<'a>) -> bool {
        let behind = cells.behind().bytes();
        // In Markdown, backticks are how a sentence mentions a row.
        let is_mention = self.line[..cells.start].ends_with(b"`") && behind.starts_with(b"`");
        let is_quoted = !is_mention
            && (self.is_at_start(cells)
                || matches!(Mark::first_of(behind), Some((Mark::Quote | Mark::Break, _))));
        if cells::is_slashed_board(cells) || cells::is_unfolded_board(cells, is_quoted) {
            cells.end -= usize::from(self.seen.words && cells.bytes().ends_with(b"#."));
            self.push_cells(Kind::Board(None), cells);
            return true;
        }
        let is_afterthought = self.seen.last.is_some_and(|last| {
            self.seen.word_since || matches!(self.tokens[last].kind, Kind::Board(_))
        });
        let is_alone =
            || self.stretch.first_word.is_none() && cells.behind().words().next().is_none();
        let tally = cells.tally();
        let is_faint = tally.cells < 3 && !cells.is_walled();
        if !cells::is_row(cells, is_quoted)
            || (!is_quoted && (is_afterthought || (is_faint && !is_alone())))
        {
            return false;
        }
        let is_doubtful = self.seen.words || !(tally.is_mostly_cells() || tally.symbols == 3);
        let mut setting =
            Setting { is_quoted, is_prose: !is_quoted && is_doubtful, ..Setting::default() };
        let (gap, next) = cells.behind().first_word();
        if !is_quoted && !next.bytes().is_empty() && cells::is_spaced(cells) {
            setting.may_hold_remark = gap.are_among(&[Mark::Blank]);
            let wide_gap = self.line[cells.start..=cells.end].find(b"#  # ");
            cells.end = wide_gap.filter(|&at| at > 0).map_or(cells.end, |at| cells.start + at + 1);
        }
        setting.has_word_beside = [self.seen.any_word, !is_quoted && !next.bytes().is_empty()];
        self.push_cells(Kind::Row(setting), cells);
        self.seen.rows += 1;
        if setting.may_hold_remark {
            self.skip_remark();
        } else if !is_quoted && !next.bytes().is_empty() && !ends_line(cells) {
            self.words_behind_row(gap, next, tally.is_wall());
        }
        true
    }

    /// Behind a wall, words may be a heading's. Behind any other row that starts its line, they
    /// are a remark.
    fn words_behind_row(&mut self, gap: Marks, word: Span<'_>, is_wall: bool) {
        let is_text = word.symbols().any(|(_, symbol)| symbol.is_alphabetic());
        let is_text = is_text || (!is_wall && word.bytes()[0].is_ascii_digit());
        if let Some(Token { kind: Kind::Row(setting), .. }) = self.tokens.last_mut()
            && is_text
            && !word.has(b'#')
            && !gap.has(Mark::Break)
        {
            (setting.has_words, setting.is_prose) = (true, setting.is_prose || is_wall);
            if !is_wall && !self.seen.words {
                self.skip_remark();
            }
        }
    }

    fn push_cells(&mut self, kind: Kind, cells: Span<'_>) {
        self.seen.last = Some(self.tokens.len());
        (self.seen.word_since, self.seen.bracket_since) = (false, false);
        self.stretch.has_cells = true;
        self.push(kind, cells);
    }

    fn other(&mut self, word: Span<'_>) {
        self.seen.words |= word.symbols().any(|(_, symbol)| symbol.is_alphabetic());
        self.stretch.first_word.get_or_insert(word.start);
        (self.seen.text, self.seen.any_word, self.seen.word_since) = (true, true, true);
        self.at = word.end;
    }

    fn finish(self) {
        let Seen { rows, words, text, .. } = self.seen;
        self.tokens.retain(|token| token.kind != Kind::Note || rows > 1);
        for token in self.tokens.iter_mut() {
            if let Kind::Row(setting) = &mut token.kind {
                setting.has_words |= words;
            }
        }
        if self.tokens.iter().all(|token| matches!(token.kind, Kind::Mark(_))) {
            let kind = if text { Kind::Note } else { Kind::Blank };
            self.tokens.clear();
            self.tokens.push(Token { kind, place: 0..self.line.len() });
        }
    }
}

/// Whether no word follows, but in a remark.
fn ends_line(cells: Span<'_>) -> bool {
    let (gap, next) = cells.behind().first_word();
    next.bytes().is_empty()
        || gap.has(Mark::Remark)
        || cells.until(next).has(b'(')
        || cells::is_remark_mark(next)
}

/// Behind a size, any word is a row until there are enough.
fn with_garbled_rows(mut board: Span<'_>, rows: usize) -> Span<'_> {
    while !board.has(b'/') && board.words().count() < rows.min(10) && !ends_line(board) {
        let (gap, word) = board.behind().first_word();
        if !gap.are_among(Marks::FILLER) || word.bytes()[0].is_ascii_digit() {
            break;
        }
        board = board.through(cells::starting_with(word).unwrap_or(word));
    }
    board
}

/// Two numbers with filler or an `x` between them, and at the start of a line perhaps `#` before.
fn leading_size(word: Span<'_>, starts_line: bool) -> Option<(Declared, Span<'_>)> {
    let hash = usize::from(starts_line && word.bytes()[0] == b'#');
    let mut symbols = Span { start: word.start + hash, ..word.behind() }.symbols().peekable();
    let mut end = word.start;
    let mut number = |may_follow_x: bool| {
        symbols.next_if(|&(_, symbol)| may_follow_x && matches!(symbol, 'x' | 'X' | '×'));
        let mut number = None;
        while let Some((at, digit)) =
            symbols.next_if(|&(at, c)| c.is_ascii_digit() && (number.is_none() || at == end))
        {
            // A number too large to hold becomes the largest that is.
            let so_far = number.unwrap_or(0usize).saturating_mul(10);
            (number, end) = (Some(so_far.saturating_add(digit as usize - 48)), at + 1);
        }
        number
    };
    let size = Declared { rows: number(false)?, columns: number(true)? };
    Some((size, Span { end, ..word }))
}
