use std::io::{Seek, Write};

use super::block::{BLOCK_BYTES, HEADER_BYTES};
use super::*;
use crate::puzzle::Board;
use crate::simd::InstructionSet;
use crate::tools::generate::Workload;
use crate::{FileError, Input, PackedWriter};

fn packed(boards: &[Board]) -> Vec<u8> {
    let mut writer = PackedWriter::new(Vec::new());
    boards.iter().for_each(|board| writer.write(board).unwrap());
    writer.finish().unwrap()
}

fn read(bytes: &[u8]) -> (Vec<Board>, Option<FileError>) {
    let mut boards = Vec::new();
    let failure = Input::reader(bytes)
        .boards()
        .find_map(|board| board.map(|board| boards.push(board.unwrap())).err());
    (boards, failure)
}

#[test]
fn boards_come_back_from_joined_files_of_any_length() {
    let boards = Workload::Mixed.boards(2049);
    let parts = [0, 1, 1023, 1024, 1025, 2048, 0].map(|count| &boards[..count]);
    let (read, failure) = read(&parts.map(packed).concat());
    assert!(read == parts.concat() && failure.is_none());
    for instructions in InstructionSet::available() {
        let mut read = Vec::new();
        PackedReader::default().read(&mut &packed(&boards)[..], &mut read, instructions).unwrap();
        assert_eq!(read, boards[..1024]);
    }
}

#[test]
fn any_cut_or_flipped_bit_is_refused_and_changes_no_board() {
    let boards = Workload::Mixed.boards(1030);
    let whole = packed(&boards);
    for at in (0..whole.len()).filter(|at| !(40..BLOCK_BYTES - 20).contains(at) || at % 499 == 0) {
        let flipped =
            (0..8).map(|bit| [&whole[..at], &[whole[at] ^ 1 << bit], &whole[at + 1..]].concat());
        for changed in flipped.chain([whole[..at.max(1)].to_vec()]) {
            let (read, failure) = read(&changed);
            assert!(failure.is_some() && boards.starts_with(&read), "at {at}");
        }
    }
}

#[test]
fn a_right_checksum_is_not_enough() {
    let message = |change: fn(&mut Vec<u8>)| {
        let mut bytes = packed(&Workload::Full.boards(3));
        bytes.truncate(bytes.len() - 4);
        change(&mut bytes);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let (boards, failure) = read(&bytes);
        assert_eq!(boards, []);
        failure.unwrap().to_string()
    };
    assert!(
        message(|bytes| bytes[HEADER_BYTES + 20] = bytes[HEADER_BYTES + 21])
            .contains("a board is impossible")
    );
    assert!(message(|bytes| bytes[12] = 1).contains("a block is missing"));
    assert!(message(|bytes| bytes[8] = 5).contains("version 5, which needs a later"));
}

#[test]
fn seeking_stops_at_the_block_that_has_the_board() {
    let (boards, counts) = (Workload::Mixed.boards(7000), [7000, 0, 2048, 5, 3100]);
    let mut file = tempfile::tempfile().unwrap();
    counts.iter().for_each(|&count| file.write_all(&packed(&boards[..count])).unwrap());
    let blocks =
        counts.iter().flat_map(|count| vec![1024; count / 1024].into_iter().chain([count % 1024]));
    for most in (0..13_000).step_by(256).flat_map(|most| [most, most + 255]) {
        let (mut passed, mut bytes) = (0, 0);
        for count in blocks
            .clone()
            .scan(0, |sum, count| Some((*sum += count, *sum, count)))
            .take_while(|&(_, sum, _)| sum <= most)
            .map(|(.., count)| count)
        {
            (passed, bytes) = (passed + count as u64, bytes + 24 + 12 * count as u64);
        }
        let sought =
            PackedReader::seek(&file, most as u64).unwrap().map_or(0, |(_, boards)| boards);
        assert_eq!((sought, file.stream_position().unwrap()), (passed, bytes), "{most}");
    }
}
