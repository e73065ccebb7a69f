//! A game as frames side by side, for a terminal. Colour adds nothing that the letters do not say.

use anstyle::{AnsiColor, Style};

use crate::puzzle::{Board, Cell, Position, Tilt};

const WALL: Style = Style::new().dimmed();
const RED: Style = AnsiColor::BrightRed.on_default().bold();
const BLUE: Style = AnsiColor::BrightBlue.on_default().bold();
const HOLE: Style = AnsiColor::Yellow.on_default().bold();
const TILT: Style = Style::new().bold();

/// The width of the gap before a frame, which holds the tilt that leads to it.
const GAP: usize = " -L-> ".len();
const WIDEST_CAPTION: usize = "99 right".len();

/// The start and the position after each tilt, wrapped to `width` columns.
pub fn frames(board: &Board, tilts: &[Tilt], width: usize) -> String {
    let after_tilts = tilts.iter().copied().map(Some).zip(board.play(tilts.iter().copied()));
    let frames: Vec<_> =
        [(None, board.start())].into_iter().chain(after_tilts).enumerate().collect();
    let drawn_width = 2 * board.columns() - 1;
    let frame_width = drawn_width.max(WIDEST_CAPTION);
    let side_by_side = (width / (GAP + frame_width)).max(1);
    // The start has no tilt before it, but keeps the gap if other frames go below it.
    let start_gap = if frames.len() > side_by_side { GAP } else { 0 };

    let mut text = String::new();
    for strip in frames.chunks(side_by_side) {
        let mut lines = vec![String::new(); 1 + board.rows()];
        for &(number, (tilt, position)) in strip {
            let gap = " ".repeat(if tilt.is_some() { GAP } else { start_gap });
            let caption =
                tilt.map_or("start".to_owned(), |tilt| format!("{number} {}", tilt.word()));
            lines[0] += &format!("{gap}{caption:frame_width$}");
            for (row, line) in lines[1..].iter_mut().enumerate() {
                match tilt {
                    Some(tilt) if row == board.rows() / 2 => {
                        *line += &format!(" -{TILT}{tilt}{TILT:#}-> ")
                    }
                    _ => *line += &gap,
                }
                *line += &draw_row(board, position, row);
                *line += &" ".repeat(frame_width - drawn_width);
            }
        }
        text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
        text.push('\n');
    }
    text
}

fn draw_row(board: &Board, position: Position, row: usize) -> String {
    let cells = (0..board.columns()).map(|column| {
        let (style, letter) = match Cell::at(row, column) {
            cell if Some(cell) == position.red() => (RED, 'R'),
            cell if Some(cell) == position.blue() => (BLUE, 'B'),
            cell if cell == board.hole() => (HOLE, 'O'),
            _ if board.is_wall(row, column) => (WALL, '#'),
            _ => (Style::new(), '.'),
        };
        format!("{style}{letter}{style:#}")
    });
    cells.collect::<Vec<_>>().join(" ")
}
