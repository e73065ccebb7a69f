//! Writes every board of a small size as a packed file.
//!
//! `cargo run --release --example every_board 5x5 > all.marbles`

use std::error::Error;

use marble_escape::{Board, Cell, PackedWriter, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let size: Size = std::env::args().nth(1).ok_or("give a size, such as 5x5")?.parse()?;
    let inside: Vec<Cell> = (1..size.rows() - 1)
        .flat_map(|row| (1..size.columns() - 1).flat_map(move |column| Cell::new(row, column)))
        .collect();
    if inside.len() > 20 {
        return Err("this size has too many boards".into());
    }
    let mut output = PackedWriter::new(std::io::stdout().lock());
    for pattern in 0..1u32 << inside.len() {
        let cells = |bit| (0..).zip(&inside).filter(move |(at, _)| pattern >> at & 1 == bit);
        let [floor, walls] = [0, 1].map(|bit| Vec::from_iter(cells(bit).map(|(_, &cell)| cell)));
        for (&red, &blue) in floor.iter().flat_map(|red| floor.iter().map(move |blue| (red, blue)))
        {
            // Pieces that share a cell are an error, and are left out.
            let board = |&hole| Board::new(size, walls.iter().copied(), red, blue, hole);
            floor.iter().flat_map(board).try_for_each(|board| output.write(&board))?;
        }
    }
    Ok(output.finish().map(drop)?)
}
