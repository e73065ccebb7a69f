//! Boards come out of gzip and zstd as they went in, however the members are cut and padded, and an
//! archive that does not end where a member does is refused.

#![no_main]

use std::io::{self, Read, Write};

use marble_escape::{Board, Input, PackedWriter};
use marble_escape_fuzz::Choices;
use marble_escape_fuzz::dice::{Dice, Outcome, all_but};

libfuzzer_sys::fuzz_target!(|choices: Choices| choices.with_dice(|dice| {
    let boards = &choices.boards[..1 + dice.below(2)];
    let (is_gzip, content) = (dice.below(2) == 0, content(boards, dice));
    let (mut archive, mut ends, mut rest) = (Vec::new(), Vec::new(), &content[..]);
    for members_left in (0..1 + dice.below(3)).rev() {
        // Only zstd may start with padding.
        if !is_gzip || !archive.is_empty() {
            pad(&mut archive, &mut ends, is_gzip, dice);
        }
        let length = if members_left == 0 { rest.len() } else { dice.below(rest.len() + 1) };
        archive.extend(member(rest.split_off(..length).unwrap(), is_gzip));
        ends.push(archive.len());
    }
    pad(&mut archive, &mut ends, is_gzip, dice);

    let whole = archive.len();
    match dice.below(3) {
        0 => {}
        // Fewer than four bytes do not show an archive.
        1 => archive.truncate(4 + dice.below(whole - 4)),
        _ => archive.extend(dice.pick::<&[u8]>(&[b"\n", b"\0\0x", b"\x1F", b"\x28\xB5\x2F"])),
    }
    let read = Outcome::from(Input::reader(Trickle(&archive, 1 + dice.below(200), false)));
    if archive.len() == whole {
        assert!(read.refusal.is_none() && read.boards == all_but(boards, None), "{read:?}");
    } else {
        assert!(read.refusal.is_some() || ends.contains(&archive.len()), "{read:?}");
        let is_its_own = |(read, own): (&Option<Board>, &Board)| read.is_none_or(|it| it == *own);
        assert!(read.boards.iter().zip(boards).all(is_its_own), "{read:?}");
    }
}));

/// The boards as text in UTF-8 or UTF-16, or packed.
fn content(boards: &[Board], dice: &mut Dice<'_>) -> Vec<u8> {
    let text: String = boards.iter().map(|board| format!("{board:#}\n")).collect();
    match dice.below(3) {
        0 => text.into_bytes(),
        1 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => {
            let mut writer = PackedWriter::new(Vec::new());
            boards.iter().for_each(|board| writer.write(board).unwrap());
            writer.finish().unwrap()
        }
    }
}

fn member(content: &[u8], is_gzip: bool) -> Vec<u8> {
    if !is_gzip {
        return zstd::bulk::compress(content, 1).unwrap();
    }
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    member.write_all(content).and_then(|()| member.finish()).unwrap()
}

/// Adds zeros to gzip, or to zstd a frame that is to be skipped, and notes where it may then end.
fn pad(archive: &mut Vec<u8>, ends: &mut Vec<usize>, is_gzip: bool, dice: &mut Dice<'_>) {
    let (start, zeros) = (archive.len(), dice.pick(&[0, 0, 1, 5, 200]));
    if !is_gzip && zeros > 0 {
        archive.extend([0x50 + dice.below(16) as u8, 0x2A, 0x4D, 0x18, zeros, 0, 0, 0]);
    }
    archive.resize(archive.len() + usize::from(zeros), 0);
    ends.extend(if is_gzip { start } else { archive.len() }..=archive.len());
}

/// Gives at most so many bytes at a time, and is interrupted before each read, as a pipe may be.
struct Trickle<'a>(&'a [u8], usize, bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Trickle(bytes, most, is_interrupted) = self;
        *is_interrupted ^= true;
        if *is_interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        bytes.take(*most as u64).read(buffer)
    }
}
