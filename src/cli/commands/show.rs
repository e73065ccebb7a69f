use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use crate::cli::files::Enough;
use crate::cli::options::values::{self, Moves};
use crate::cli::options::{Common, Interpreting};
use crate::cli::output::Output;
use crate::cli::status::Status;
use crate::cli::terminal::frames::frames;
use crate::cli::terminal::messages;
use crate::cli::terminal::messages::counted;
use crate::engine::{Limit, Solver};
use crate::puzzle::{Board, Tilt};
use crate::tools::svg::svg;
use crate::tools::verify::Outcome;

#[derive(Args)]
#[command(after_help = "Example:\n  marble-escape show boards.txt --board 3 --svg solution.svg")]
pub struct Options {
    /// A file or folder of boards; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    interpreting: Interpreting,
    /// Which board of the file, from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::positive)]
    board: u64,
    /// Play these tilts instead, such as LDRD; status 1 unless they win
    #[arg(long, value_name = "TILTS", value_parser = values::moves)]
    play: Option<Moves>,
    /// Also write an animation of the marbles rolling
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// How many tilts a solution may take
    #[arg(long, value_name = "N|none", default_value = "none")]
    max_tilts: Limit,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let (mut count, mut last, inputs) = (0, None, std::slice::from_ref(&options.file));
    let files = options.interpreting.files(inputs, common)?;
    files.apart_from_picture(options.svg.as_deref())?.each(|file, board| {
        count += 1;
        if count < options.board {
            return Ok(());
        }
        last = Some(board.map_err(|error| messages::fault(file, &error)));
        Err(Enough.into())
    })?;
    let name = messages::name_of(&options.file);
    let board = match last {
        Some(Ok(board)) => board,
        Some(Err(())) => return Ok(Status::Wanting),
        None if count == 0 => bail!("{name}: there is no board to show"),
        None => bail!(
            "--board {}: {name} has {}, so give 1 to {count}",
            options.board,
            counted(count, "board")
        ),
    };

    let (tilts, ending, status) = match &options.play {
        Some(Moves(tilts)) => {
            let (ending, status) = how_it_ends(&board, tilts, options.max_tilts);
            (tilts.clone(), ending, status)
        }
        None => {
            let (tilts, ending) = solution(&board, options.max_tilts);
            (tilts, ending, Status::Fine)
        }
    };
    let output = common.open_output(inputs)?;
    if let Some(path) = &options.svg {
        let animation = Output::open(Some(path), inputs)?;
        animation.conclude(&svg(&board, &tilts), status)?;
        if path == "-" && common.output.is_none() {
            return Ok(status);
        }
    }
    let width = messages::width(terminal_size::terminal_size_of(std::io::stdout()));
    output.conclude(&format!("{}{ending}\n", frames(&board, &tilts, width)), status)
}

fn solution(board: &Board, limit: Limit) -> (Vec<Tilt>, String) {
    match (Solver::new().with_limit(limit).solve(board), limit) {
        (Some(solution), _) => (
            solution.tilts().to_vec(),
            format!("Won in {}: {solution}", counted(solution.tilts().len() as u64, "tilt")),
        ),
        (None, Limit::Tilts(tilts)) => {
            (Vec::new(), format!("No solution within {}.", counted(tilts.into(), "tilt")))
        }
        (None, Limit::None) => (Vec::new(), "No solution.".to_owned()),
    }
}

fn how_it_ends(board: &Board, tilts: &[Tilt], limit: Limit) -> (String, Status) {
    let outcome = Outcome::of(board, tilts);
    match outcome {
        Outcome::WinsOn(tilt) | Outcome::GoesOnAfter(tilt) if tilt > limit.tilts().into() => {
            (format!("Not won: {outcome}, which is over the limit."), Status::Wanting)
        }
        Outcome::WinsOn(_) => (format!("Won: {outcome}."), Status::Fine),
        Outcome::GoesOnAfter(_) => (format!("Won, but {outcome}."), Status::Fine),
        Outcome::BlueDropsOn(_) => (format!("Lost: {outcome}."), Status::Wanting),
        Outcome::BothDropOn(_) => (format!("Lost: {outcome}, and so does red."), Status::Wanting),
        Outcome::NotWonAfter(_) => (format!("Not won: {outcome}."), Status::Wanting),
    }
}
