//! Solves one board, and prints where each tilt takes the marbles.

use marble_escape::{Board, Cell, ParseError, Solver};

fn main() -> Result<(), ParseError> {
    let board: Board = "
        #######
        #R...B#
        ####O##
        #######"
        .parse()?;

    let Some(solution) = Solver::new().solve(&board) else {
        println!("no solution within 10 tilts");
        return Ok(());
    };
    for (tilt, position) in solution.tilts().iter().zip(solution.positions()) {
        println!("{tilt}: red {}, blue {}", place(position.red()), place(position.blue()));
    }
    Ok(())
}

fn place(marble: Option<Cell>) -> String {
    marble.map_or("drops".to_owned(), |cell| {
        format!("at row {}, column {}", cell.row(), cell.column())
    })
}
