//! What a line gives to a board: all of it, or [excerpts](super::excerpt) from code or prose.

use bstr::ByteSlice;

use super::excerpt::excerpts;
use super::kind::{Kind, Part, Setting};
use super::spelling::{Content, Span, is_quote};

/// The parts of a line, of which there is at least one. Like [`Kind`], they never depend on the
/// lines around it.
pub enum Parts<'a> {
    One(Part<'a>),
    Several(Vec<Part<'a>>),
}

impl<'a> Parts<'a> {
    /// A strict reader takes no excerpts.
    #[inline]
    pub fn of(line: &'a [u8], strict: bool) -> Parts<'a> {
        let span = Span::content_of(line);
        let whole = Part { span, kind: Kind::of(span), setting: Setting::Alone, lead_start: 0 };
        let may_hold_excerpts = match whole.kind {
            Kind::Blank | Kind::Size(_) => false,
            Kind::Note => line.iter().any(|&byte| byte == b'#' || is_quote(byte)),
            Kind::Row { .. } | Kind::Whole { .. } => !is_bare(whole),
        };
        if strict || !may_hold_excerpts { Parts::One(whole) } else { Parts::within(whole) }
    }

    /// A line that looks like a row or a board as a whole is taken apart only if its excerpts make
    /// more sense than it does. Otherwise it is a damaged one.
    fn within(whole: Part<'a>) -> Parts<'a> {
        if whole.span.bytes() == b"#" {
            return Parts::One(Part { setting: Setting::Doubtful, ..whole });
        }
        let parts = excerpts(whole.span);
        let rows = parts.iter().filter(|part| matches!(part.kind, Kind::Row { .. }));
        let make_more_sense = match (whole.kind, &parts[..]) {
            (_, []) => false,
            (Kind::Note, _) => true,
            (_, [only]) if only.span.bytes() == whole.span.bytes() => false,
            (Kind::Row { .. }, _) => parts.iter().any(|part| part.span.is_walled()),
            _ => {
                rows.count() >= 3
                    || parts.iter().any(|part| matches!(part.kind, Kind::Whole { .. }))
            }
        };
        if make_more_sense { Parts::Several(parts) } else { Parts::One(whole) }
    }

    pub fn all(&self) -> &[Part<'a>] {
        match self {
            Parts::One(part) => std::slice::from_ref(part),
            Parts::Several(parts) => parts,
        }
    }

    pub fn first(&self) -> Part<'a> {
        self.all()[0]
    }
}

/// Whether the line has nothing but the cells of one row or board.
fn is_bare(Part { span, kind, .. }: Part<'_>) -> bool {
    let is_cells = |span: Span<'_>| {
        span.symbols().all(|(_, symbol)| symbol == '/' || Content::of(symbol).is_some())
    };
    if let Kind::Whole { size: Some(_), rows } = kind {
        return is_cells(rows);
    }
    // Unlike that of `# # R O B #`, the first `#` of `# #ROB#` starts a comment.
    let mut words = span.bytes().fields_with(char::is_whitespace);
    let is_comment = matches!(words.next(), Some(b"#" | b"##"))
        && words.next().is_none_or(|word| word.len() >= 3 && word[0] == b'#');
    let has_remark = span.bytes().last() != Some(&b'#');
    is_cells(span) && !is_comment && !has_remark && !span.bytes().iter().copied().any(is_quote)
}
