use proptest::prelude::*;

use super::*;
use crate::simd::InstructionSet;
use crate::testing::{any_board, seeded};

fn cells_of(text: &str) -> Vec<u8> {
    let number = |letter| ".#RBO".find(letter).unwrap_or(9) as u8;
    text.replace('/', "").chars().map(number).collect()
}

#[test]
fn the_error_names_the_rule_and_the_cell() {
    let size = Size::new(3, 6).unwrap();
    for (text, error) in [
        ("######/#ROBx#/######", BoardError::UnknownCell(Cell::at(1, 4))),
        ("######/#ROBR#/######", BoardError::SecondPiece(Cell::at(1, 4))),
        ("######/#ROB../######", BoardError::OnBorder(Cell::at(1, 5))),
        ("######/#R.B.#/######", BoardError::NoHole),
        ("######/#.OB.#/######", BoardError::GameOver),
        ("#####/#ROB#/#####", BoardError::CellCount(size)),
    ] {
        assert_eq!(Board::from_cells(size, &cells_of(text)), Err(error));
    }
    let tall: Board = "###/#R#/#O#/#B#/###".parse().unwrap();
    assert_eq!(tall.append_cells(size, &mut Vec::new()), Err(BoardError::LargerThan(size)));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn cells_are_the_text_padded_with_walls(board in any_board(), rows in 3..=10usize, columns in 3..=10usize) {
        let size = Size::new(rows.max(board.rows()), columns.max(board.columns())).unwrap();
        let text = board.to_string();
        let rows = text.split('/').chain(std::iter::repeat("")).take(size.rows());
        let padded: Vec<_> = rows.map(|row| format!("{row:#<0$}", size.columns())).collect();

        let mut cells = Vec::new();
        board.append_cells(size, &mut cells).unwrap();
        prop_assert_eq!(&cells, &cells_of(&padded.concat()));
        prop_assert_eq!(Board::from_cells(size, &cells).ok(), padded.join("/").parse().ok());
    }

    #[test]
    fn both_readers_agree(board in any_board(), changes in prop::collection::vec((0..100usize, 0..7u8), 0..3)) {
        let (size, mut cells) = (board.size(), cells_of(&board.to_string()));
        for (offset, content) in changes {
            cells[offset % size.cells()] = content;
        }
        let expected = Contents::one_by_one(size, &cells).ok().filter(|_| size.columns() >= 5);
        for instructions in InstructionSet::available() {
            prop_assert_eq!(Contents::at_once(size, &cells, instructions), expected);
        }
    }

    #[test]
    fn cells_follow_the_game_and_stay_when_it_is_over(board in any_board(), tilts in prop::collection::vec(0..4usize, 12)) {
        let (size, mut cells, mut position) = (board.size(), cells_of(&board.to_string()), board.start());
        for tilt in tilts.into_iter().map(|rank| Tilt::ALL[rank]) {
            position = board.tilt(position, tilt);
            prop_assert_eq!(tilt_cells(size, &mut cells, tilt), Ok(position));

            let mut expected = cells_of(&board.to_string().replace(['R', 'B'], "."));
            position.red().inspect(|&cell| expected[offset(size, cell)] = RED);
            position.blue().inspect(|&cell| expected[offset(size, cell)] = BLUE);
            prop_assert_eq!(&cells, &expected);
        }
    }
}
