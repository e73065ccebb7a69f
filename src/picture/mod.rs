//! Boards and games for people to look at.

#[cfg(feature = "cli")]
mod frames;
mod svg;

#[cfg(feature = "cli")]
pub use frames::frames;
#[cfg(feature = "cli")]
pub use svg::svg;
