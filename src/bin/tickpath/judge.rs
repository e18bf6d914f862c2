//! `tickpath judge`

use std::io::Write;

use tickpath::Outcome;

use crate::Finished;
use crate::args::JudgeArgs;
use crate::exit::{Exit, Failure};
use crate::input::{Source, judge_reader};

pub fn run(args: &JudgeArgs, out: &mut impl Write) -> Finished {
    let reader = judge_reader(args.problem, args.bridges_are_cliffs)?.strict(args.strict);
    let problem = Source::new(args.file.as_deref()).judge_input(reader)?;
    let outcome = args.search.run(&problem, &args.search.options())?;
    if let Outcome::GaveUp(limit) = outcome {
        return Err(Failure::Said(Exit::GaveUp, format!("gave up: {limit}")));
    }
    args.problem.answer(&outcome).iter().try_for_each(|answer| writeln!(out, "{answer}"))?;
    Ok(Exit::Success)
}
