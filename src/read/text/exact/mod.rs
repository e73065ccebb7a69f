//! The fast path: a board whose bytes, but for its inner cells, are those of an earlier board.
//!
//! Within a file, the boards of one size are nearly always spelt alike. So the bytes of a board that
//! the grammar has read are kept as a [`Template`](template::Template), and the next board is one
//! comparison with it. Its inner rows are then loaded eight bytes each, and become bit masks:
//!
//! ```text
//! text        "#R.#..O.B#",      open      11011111   not #
//! template    "#????????#",      pieces    10000101   not # and not .
//! ```
//!
//! Whatever differs is left to [the grammar](super::grammar), so this path has no rules and no messages.

mod forms;
mod learning;
mod run;
mod template;

pub use forms::{standard_board, standard_template};
pub use run::Templates;
pub use template::HEAD_BYTES;
