//! A game as a looping animation. It is SMIL, which needs no script and plays inside `<img>`, on
//! an opaque panel that looks the same on light and dark pages.

use crate::engine::Solution;
use crate::puzzle::{Board, Cell, Position, Tilt};

/// The side of a cell, in pixels.
const CELL: usize = 40;
const MARBLE_RADIUS: usize = 15;
const CAPTION_HEIGHT: usize = 36;

// Durations, in milliseconds.
const ROLL_ONE_CELL: usize = 110;
const DROP: usize = 100;
const AFTER_TILT: usize = 450;
const AT_EITHER_END: usize = 1000;

const WALL: &str = "#475569";
const FLOOR: &str = "#f1ece1";
const HOLE: &str = "#111827";
const RED: &str = "#e5484d";
const BLUE: &str = "#2f7de1";

/// A tilt, and when it starts.
struct Step {
    start: usize,
    from: Position,
    to: Position,
}

impl Board {
    /// A still picture, as a whole SVG file.
    pub fn to_svg(&self) -> String {
        svg(self, &[])
    }

    /// The marbles rolling through `tilts`, as a whole SVG file in your own words.
    ///
    /// `caption(0)` is shown at the start, and `caption(n)` during the `n`th tilt. With no tilts the
    /// picture is still, and has no caption. The title and the captions are plain text, never markup.
    ///
    /// ```
    /// use marble_escape::{Board, Tilt};
    ///
    /// let board: Board = "#####/#ROB#/#####".parse()?;
    /// let captions = ["départ", "à droite ->"];
    /// let svg = board.to_captioned_svg(&[Tilt::Right], "R & B", |tilt| captions[tilt].to_owned());
    ///
    /// assert!(svg.contains("<title>R &amp; B</title>") && svg.contains(">à droite -&gt;<"));
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn to_captioned_svg(
        &self,
        tilts: &[Tilt],
        title: &str,
        caption: impl Fn(usize) -> String,
    ) -> String {
        captioned_svg(self, tilts, title, &caption)
    }
}

impl Solution {
    /// The marbles rolling, as a whole SVG file. It loops, needs no script, and plays in `<img>`.
    pub fn to_svg(&self) -> String {
        svg(self.board(), self.tilts())
    }
}

/// The whole SVG file, in English. With no tilts it is still, and has no caption.
pub fn svg(board: &Board, tilts: &[Tilt]) -> String {
    let played = board.play(tilts.iter().copied()).count();
    captioned_svg(board, tilts, &format!("The marble puzzle {board}"), &|number| match number {
        0 => "start".to_owned(),
        _ => format!("{number}/{played} {}", tilts[number - 1].word()),
    })
}

fn captioned_svg(
    board: &Board,
    tilts: &[Tilt],
    title: &str,
    caption: &dyn Fn(usize) -> String,
) -> String {
    let (title, (steps, duration)) = (escaped(title), schedule(board, tilts));
    let (width, height) = (
        board.columns() * CELL,
        board.rows() * CELL + usize::from(!steps.is_empty()) * CAPTION_HEIGHT,
    );
    let (hole_x, hole_y) = centre(board.hole());
    let floor: String = (0..board.rows())
        .flat_map(|row| (0..board.columns()).map(move |column| (row, column)))
        .filter(|&(row, column)| !board.is_wall(row, column))
        .map(|(row, column)| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", column * CELL, row * CELL))
        .collect();
    let red = marble(board, Position::red, RED, 'R', &steps, duration);
    let blue = marble(board, Position::blue, BLUE, 'B', &steps, duration);
    let (captions, caption_x, caption_y) =
        (captions(&steps, caption, duration), width / 2, height - CAPTION_HEIGHT * 5 / 6);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="16" font-weight="bold" text-anchor="middle">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="12" fill="{WALL}"/>
<path d="{floor}" fill="{FLOOR}"/>
<circle cx="{hole_x}" cy="{hole_y}" r="17" fill="{HOLE}"/>
{red}{blue}<g transform="translate({caption_x} {caption_y})" fill="#fff">
{captions}</g>
</svg>
"##
    )
}

/// The steps, and how long the whole loop takes.
fn schedule(board: &Board, tilts: &[Tilt]) -> (Vec<Step>, usize) {
    let (mut steps, mut from, mut time) = (Vec::new(), board.start(), AT_EITHER_END);
    for to in board.play(tilts.iter().copied()) {
        let step = Step { start: time, from, to };
        let [red, blue] = [Position::red, Position::blue].map(|marble| step.roll(board, marble).2);
        (time, from) = (red.max(blue) + AFTER_TILT, to);
        steps.push(step);
    }
    (steps, time + AT_EITHER_END)
}

impl Step {
    /// From where to where a marble rolls, and when it arrives. Both roll at one speed, so they
    /// never overlap.
    fn roll(&self, board: &Board, marble: fn(Position) -> Option<Cell>) -> (Cell, Cell, usize) {
        let [from, to] =
            [self.from, self.to].map(|position| marble(position).unwrap_or(board.hole()));
        (from, to, self.start + from.distance(to) * ROLL_ONE_CELL)
    }
}

fn marble(
    board: &Board,
    marble: fn(Position) -> Option<Cell>,
    colour: &str,
    letter: char,
    steps: &[Step],
    duration: usize,
) -> String {
    let point = |cell| format!("{} {}", centre(cell).0, centre(cell).1);
    let start = point(marble(board.start()).unwrap_or(board.hole()));
    let (mut points, mut scales) = (vec![(0, start.clone())], vec![(0, "1".to_owned())]);
    for step in steps {
        let (from, to, arrival) = step.roll(board, marble);
        if from != to {
            points.extend([(step.start, point(from)), (arrival, point(to))]);
        }
        if marble(step.to).is_none() {
            scales.extend([(arrival, "1".to_owned()), (arrival + DROP, "0".to_owned())]);
        }
    }
    let [rolling, dropping] = [("translate", points), ("scale", scales)].map(|(kind, keys)| {
        if steps.is_empty() { String::new() } else { transform(kind, keys, duration) }
    });
    format!(
        r##"<g transform="translate({start})">{rolling}<g>{dropping}<circle r="{MARBLE_RADIUS}" fill="{colour}"/><text y="6" fill="#fff">{letter}</text></g></g>
"##
    )
}

/// One caption for the start and one for each tilt, each visible in its turn.
fn captions(steps: &[Step], caption: &dyn Fn(usize) -> String, duration: usize) -> String {
    if steps.is_empty() {
        return String::new();
    }
    let changes = || steps.iter().map(|step| step.start);
    let spans = [0].into_iter().chain(changes()).zip(changes().chain([duration]));
    spans
        .enumerate()
        .map(|(number, (start, end))| {
            let caption = escaped(&caption(number));
            let timing = timing(&[(0, "0"), (start, "1"), (end, "0")], duration);
            let at_rest = u8::from(start == 0);
            format!("<text opacity=\"{at_rest}\">{caption}<animate attributeName=\"opacity\" calcMode=\"discrete\" {timing}/></text>\n")
        })
        .collect()
}

/// XML has no way to write most control characters, so they become blanks.
pub fn escaped(text: &str) -> String {
    let is_unwritable = |symbol: char| symbol < ' ' || matches!(symbol, '\u{FFFE}' | '\u{FFFF}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_unwritable, " ")
}

/// Moves evenly from each value to the next, and keeps the last one to the end of the loop.
fn transform(kind: &str, mut keys: Vec<(usize, String)>, duration: usize) -> String {
    keys.extend(keys.last().map(|(_, value)| (duration, value.clone())));
    format!(
        r#"<animateTransform attributeName="transform" type="{kind}" {}/>"#,
        timing(&keys, duration)
    )
}

fn timing(keys: &[(usize, impl AsRef<str>)], duration: usize) -> String {
    let times: Vec<_> =
        keys.iter().map(|&(time, _)| format!("{:.5}", time as f64 / duration as f64)).collect();
    let values: Vec<_> = keys.iter().map(|(_, value)| value.as_ref()).collect();
    let (times, values) = (times.join(";"), values.join(";"));
    format!(r#"keyTimes="{times}" values="{values}" dur="{duration}ms" repeatCount="indefinite""#)
}

fn centre(cell: Cell) -> (usize, usize) {
    (cell.column() * CELL + CELL / 2, cell.row() * CELL + CELL / 2)
}
