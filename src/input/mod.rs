//! From a path or a reader to plain bytes: folders, mapping, decompression and encodings.

mod decode;
mod error;
mod folder;
mod live;
mod mapping;
mod source;
mod window;

pub use error::FileError;
#[cfg(feature = "cli")]
pub use folder::Member;
pub use folder::members;
pub use mapping::MayMap;
pub use source::{Source, Stored};
pub use window::Window;
