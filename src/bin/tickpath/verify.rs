//! `tickpath verify`

use std::io::Write;

use tickpath::formats::{Judge, read_route};

use crate::Finished;
use crate::args::VerifyArgs;
use crate::exit::{Exit, Failure};
use crate::input::Source;

pub fn run(args: &VerifyArgs, out: &mut impl Write) -> Finished {
    let (file, route) = (Source::new(args.file.as_deref()), Source::new(Some(&args.route)));
    if file.is_stdin() && route.is_stdin() {
        return Err(Failure::bad_input(
            "the problem and the route cannot both come from standard input",
        ));
    }
    let problem = file.problem(&args.format)?;
    let route = route.read(|input| read_route(input))?;
    let Err(violation) = tickpath::verify(&problem, &route) else {
        writeln!(out, "The route is legal, and meets the goal at tick {}.", route.ticks())?;
        return Ok(Exit::Success);
    };
    let step = route.steps().get(violation.step());
    let which =
        step.map(|step| format!(" ({} at {}, tick {})", step.action(), step.at(), step.tick()));
    writeln!(
        out,
        "Step {}{} is illegal: {}.",
        violation.step(),
        which.unwrap_or_default(),
        violation.rule()
    )?;
    if args.format.judge == Some(Judge::Robot) {
        writeln!(out, "Cells are [row, column] from 0, as in the JSON; the input counts from 1.")?;
    }
    Ok(Exit::No)
}
