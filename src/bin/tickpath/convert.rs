//! `tickpath convert`

use std::io::Write;

use tickpath::formats::{Judge, write_scenario};

use crate::Finished;
use crate::args::ConvertArgs;
use crate::exit::Exit;
use crate::input::Source;

pub fn run(args: &ConvertArgs, out: &mut impl Write) -> Finished {
    let problem = Source::new(args.file.as_deref()).problem(&args.format)?;
    let legend = match args.format.judge {
        Some(Judge::Runner) => "A runner who must speed up, among cells that close for good.",
        Some(Judge::Robot) => "A robot that turns, or goes 1 to 3 cells. A tick is one command.",
        Some(Judge::Bridges) => "`.` land, `b` a bridge, `+` a cliff to build on, `#` a crossing.",
        _ => "A judge input.",
    };
    writeln!(out, "# {legend}\n# Cells are [row, column], counted from 0 at the top left.")?;
    write_scenario(&problem, out)?;
    Ok(Exit::Success)
}
