//! `tickpath solve`

use std::io::Write;

use tickpath::Outcome;
use tickpath::formats::write_outcome;

use crate::args::SolveArgs;
use crate::exit::{Exit, warn};
use crate::input::Source;
use crate::{Finished, table};

pub fn run(args: &SolveArgs, out: &mut impl Write) -> Finished {
    let problem = Source::new(args.file.as_deref()).problem(&args.format)?;
    let outcome = args.search.run(&problem, &args.search.options().closest(args.closest))?;
    if args.closest && matches!(&outcome, Outcome::Unreachable(why) if why.closest().is_none()) {
        warn("there is no closest route: no start is free, or its search reached a limit");
    }
    match &outcome {
        _ if args.json => write_outcome(&outcome, out)?,
        Outcome::Found(route) => table::write(out, &problem, route, args.format.judge)?,
        Outcome::Unreachable(why) => {
            writeln!(out, "No route: {why}.")?;
            if let Some(closest) = why.closest() {
                writeln!(out, "This is as close as the mover can get.")?;
                table::write(out, &problem, closest, args.format.judge)?;
            }
        }
        Outcome::GaveUp(limit) => writeln!(out, "Gave up: {limit}. A route may still exist.")?,
    }
    Ok(match outcome {
        Outcome::Found(_) => Exit::Success,
        Outcome::Unreachable(_) => Exit::No,
        Outcome::GaveUp(_) => Exit::GaveUp,
    })
}
