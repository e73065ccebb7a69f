//! From a path or a reader to plain bytes: folders, mapping, decompression and encodings.

#[cfg(feature = "compression")]
mod archive;
mod decode;
mod folder;
mod live;
mod mapping;
mod opened;
mod stored;
mod window;

#[cfg(feature = "cli")]
pub use decode::decoded;
pub use decode::{Decoding, encoding};
#[cfg(feature = "cli")]
pub use folder::files_below;
pub use folder::{ListedFile, list_files};
pub use mapping::MayMap;
pub use opened::Source;
pub use stored::Stored;
pub use window::Window;

pub type Bytes<'a> = Box<dyn std::io::Read + Send + 'a>;
