//! Files that are not text. Those that people keep boards in are named, with the way out.

use super::error::Cause;

/// Why a file with this first line is not text, and where that shows.
pub fn cause(line: &[u8]) -> Option<(Cause, usize)> {
    let (format, advice) = match line {
        [b'P', b'A', b'R', b'1', 0x15, ..] => (
            "Parquet",
            "convert it with `duckdb -c \"COPY 'FILE.parquet' TO 'FILE.csv'\"`, or give its column to the Python package",
        ),
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => {
            ("bzip2", "unpack it with `bzip2 -dc FILE | marble-escape`")
        }
        [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => {
            ("xz", "unpack it with `xz -dc FILE | marble-escape`")
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            ("zip", "unpack it with `unzip FILE`, or save a spreadsheet (.xlsx) as CSV")
        }
        _ => return memchr::memchr(0, line).map(|offset| (Cause::Binary, offset)),
    };
    Some((Cause::Packed { format, advice }, 0))
}
