//! The public entry: options, the choice of engine, and the outcome.

mod choice;
mod diagnosis;
mod options;
mod outcome;

use std::convert::Infallible;
use std::time::{Duration, Instant};

use fearless_simd::Level;

use crate::compile::Compiled;
use crate::engine::cutoff::Flood;
use crate::engine::{Search, Stop, interval, reference};
use crate::problem::Problem;
use crate::route::Route;
use choice::Choice;
pub use options::{Engine, Options};
pub use outcome::{Limit, NoRoute, Outcome, Report, Unsupported};

/// Finds a fastest route, with the default [`Options`].
///
/// The same problem always gives the same route.
pub fn solve(problem: &Problem) -> Outcome {
    let Ok(report) = Job::new(problem, &Options::new())
        .run(|compiled| Ok::<_, Infallible>(Choice::best(compiled)));
    report.outcome
}

/// Finds a fastest route, within limits or with a chosen engine.
///
/// ```
/// use std::time::Duration;
/// use tickpath::{Engine, Options, Problem};
///
/// let problem = Problem::builder("S..G".parse()?).build()?;
/// let options = Options::new().engine(Engine::Reference).timeout(Duration::from_secs(5));
/// assert_eq!(tickpath::solve_with(&problem, &options)?.outcome.ticks(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Only if a chosen engine cannot do the job; never with [`Engine::Auto`].
pub fn solve_with(problem: &Problem, options: &Options) -> Result<Report, Unsupported> {
    Job::new(problem, options).run(|compiled| Choice::of(options.engine, compiled))
}

struct Job<'a> {
    problem: &'a Problem,
    options: &'a Options,
    begun: Instant,
}

impl<'a> Job<'a> {
    fn new(problem: &'a Problem, options: &'a Options) -> Self {
        Self { problem, options, begun: Instant::now() }
    }

    fn run<E>(&self, choose: impl FnOnce(&Compiled) -> Result<Choice<'_>, E>) -> Result<Report, E> {
        let (problem, budget) = (&self.problem.0, &mut self.options.budget(self.begun));
        let affordable = budget.afford(Compiled::bytes_for(problem));
        match affordable
            .and_then(|()| Compiled::new(problem, &mut |work| budget.spend(0, work, || 0)))
        {
            Ok(compiled) => Ok(self.report(&compiled, choose(&compiled)?)),
            Err(stop) => Ok(Report {
                outcome: Outcome::GaveUp(self.options.limit_behind(stop)),
                engine: self.options.engine,
                preparation: self.begun.elapsed(),
                search: Duration::ZERO,
            }),
        }
    }

    fn report(&self, compiled: &Compiled, choice: Choice<'_>) -> Report {
        let mut engine = choice.engine();
        let preparation = self.begun.elapsed();
        let mut flood = Flood::new(compiled);
        // The reference engine gets no help, so that it checks these proofs too.
        let is_hopeless =
            engine != Engine::Reference && diagnosis::is_hopeless(compiled, &mut flood);
        let mut found = if is_hopeless { Ok(None) } else { self.search(compiled, choice) };
        if (self.options.engine, engine, &found)
            == (Engine::Auto, Engine::Wavefront, &Err(Stop::Memory))
        {
            // Bitboards span the map; the interval engine holds only what it explores.
            (engine, found) = (
                Engine::Interval,
                self.search(compiled, Choice::Interval(interval::Plan::Windows)),
            );
        }
        let outcome = match found {
            Ok(Some(steps)) => Outcome::Found(Route::with_waits_joined(steps)),
            Ok(None) => Outcome::Unreachable(NoRoute {
                reason: diagnosis::explain(&self.problem.0, compiled, flood),
                closest: self.options.closest.then(|| self.closest(compiled)).flatten(),
            }),
            Err(stop) => Outcome::GaveUp(self.options.limit_behind(stop)),
        };
        Report { outcome, engine, preparation, search: self.begun.elapsed() - preparation }
    }

    fn search(&self, compiled: &Compiled, choice: Choice<'_>) -> Search {
        let budget = &mut self.options.budget(self.begun);
        match choice {
            Choice::Reference => reference::search(&self.problem.0, budget),
            Choice::Wavefront(plan) => plan.search(compiled, Level::new(), budget),
            Choice::Interval(plan) => plan.search(compiled, budget),
        }
    }

    fn closest(&self, compiled: &Compiled) -> Option<Route> {
        let targets = self.problem.0.goal.at.cells(self.problem.map());
        let found = interval::closest(compiled, &targets, &mut self.options.budget(self.begun));
        found.ok()?.map(Route::with_waits_joined)
    }
}
