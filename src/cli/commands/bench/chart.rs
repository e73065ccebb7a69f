//! A report as a bar chart in SVG.
//!
//! The bars are speeds: as times, the textbook engines would leave no room for the others. The
//! chart brings its own background, so it reads even on a page whose theme is not the system's.

use unicode_width::UnicodeWidthStr;

use super::report::{Report, Row};
use crate::cli::terminal::messages::counted;
use crate::printable::printable;
use crate::tools::svg::escaped;

// Lengths, in pixels.
const MARGIN: f64 = 16.0;
const LINE: f64 = 24.0;
const LONGEST_BAR: f64 = 360.0;
/// The font has a fixed width, so that the room for a text is known.
const LETTER: f64 = 7.9;

const STYLE: &str = "\
.panel{fill:#fff;stroke:#d1d9e0} text{fill:#1f2328} .note{fill:#59636e} \
.bar{fill:#54a3f5} .earlier{fill:#8c959f} .spread{stroke:#1f2328} \
@media (prefers-color-scheme:dark){\
.panel{fill:#0d1117;stroke:#3d444d} text{fill:#f0f6fc} .note{fill:#9198a1} \
.bar{fill:#2f7de1} .spread{stroke:#f0f6fc}}";

/// What has been drawn so far, and how much room it takes.
#[derive(Default)]
struct Canvas {
    shapes: String,
    width: f64,
    /// The baseline of the current line.
    y: f64,
}

pub fn chart(report: &Report) -> String {
    let rows = || report.rows().map(|(_, row)| row);
    let bars_start = rows().map(|row| width_of(&row.label())).fold(0.0, f64::max) + 2.0 * MARGIN;
    let earlier_speeds = rows().flat_map(|row| &row.earlier).map(|old| 1.0 / old.ns_per_board);
    let speeds = rows().map(|row| (1.0 + row.spread) / row.ns_per_board).chain(earlier_speeds);
    let scale = LONGEST_BAR / speeds.fold(0.0, f64::max);

    let title = format!("marble-escape {} on {}", report.version, report.cpu);
    let mut canvas = Canvas { y: MARGIN / 4.0, ..Canvas::default() };
    canvas.line(r#"font-weight="bold""#, &title);
    canvas.line(r#"class="note""#, "Millions of boards a second. A whisker shows the spread.");
    if report.is_compared() {
        canvas.line(r#"class="note""#, "A thin grey bar shows the earlier run.");
    }
    for table in &report.workloads {
        canvas.y += LINE / 2.0;
        let heading = format!("{}: {}", table.name, counted(table.boards as u64, "board"));
        canvas.line(r#"font-weight="bold""#, &heading);
        table.results.iter().for_each(|row| canvas.row(row, bars_start, scale));
    }
    let (width, height) = ((canvas.width + MARGIN).ceil(), canvas.y + MARGIN + 4.0);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="monospace" font-size="13">
<title>{}</title>
<style>{STYLE}</style>
<rect class="panel" width="{width}" height="{height}" rx="8"/>
{}</svg>
"#,
        as_text(&title),
        canvas.shapes
    )
}

impl Canvas {
    fn line(&mut self, attributes: &str, text: &str) {
        self.y += LINE;
        self.text(MARGIN, attributes, text);
    }

    fn text(&mut self, x: f64, attributes: &str, text: &str) {
        let (y, markup) = (self.y, as_text(text));
        self.shapes += &format!("<text x=\"{x:.1}\" y=\"{y}\" {attributes}>{markup}</text>\n");
        self.width = self.width.max(x + width_of(text));
    }

    /// `scale` is the length of a bar for one board a nanosecond.
    fn row(&mut self, row: &Row, start: f64, scale: f64) {
        self.line("", &row.label());
        let (top, length) = (self.y - 12.0, scale / row.ns_per_board);
        let bar = |class: &str, top: f64, length: f64, height: u8| {
            let length = length.max(1.0);
            format!(
                "<rect class=\"{class}\" x=\"{start:.1}\" y=\"{top}\" width=\"{length:.1}\" height=\"{height}\"/>\n"
            )
        };
        self.shapes += &bar("bar", top, length, 15);
        let [low, high] =
            [length / (1.0 + row.spread), length * (1.0 + row.spread)].map(|x| start + x);
        self.shapes += &format!(
            "<path class=\"spread\" d=\"M{low:.1} {y}v8m0-4H{high:.1}m0-4v8\" fill=\"none\"/>\n",
            y = top + 3.5
        );
        let mut figure = three_digits(1e3 / row.ns_per_board);
        if let Some(earlier) = &row.earlier {
            self.shapes += &bar("earlier", top + 16.0, scale / earlier.ns_per_board, 3);
            figure += &format!(", {}", earlier.change.word());
        }
        self.text(high + LETTER, "", &figure);
    }
}

fn three_digits(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 9.0) as usize)
}

fn width_of(text: &str) -> f64 {
    printable(text.as_bytes()).width() as f64 * LETTER
}

fn as_text(text: &str) -> String {
    escaped(&printable(text.as_bytes()))
}
