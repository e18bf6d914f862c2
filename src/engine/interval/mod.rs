//! A* over sets of ticks: exact on every problem, and at home with long waits and large costs.

mod coverage;
mod dense;
mod departures;
mod estimate;
mod queue;
mod search;
mod windows;

use super::{Budget, Search};
use crate::compile::Compiled;
use crate::problem::Cell;

/// How the interval engine would solve a problem.
pub(crate) enum Plan<'c> {
    /// Nothing changes with time, so each set of ticks is one number.
    Dense(dense::Plan<'c>),
    Windows,
}

impl<'c> Plan<'c> {
    pub fn new(compiled: &'c Compiled) -> Self {
        dense::Plan::new(compiled).map_or(Self::Windows, Self::Dense)
    }

    #[cfg(test)]
    pub fn name(&self) -> &'static str {
        if matches!(self, Self::Dense(_)) { "dense" } else { "windows" }
    }

    pub fn search(self, compiled: &Compiled, budget: &mut Budget) -> Search {
        match self {
            Self::Dense(plan) => dense::search(compiled, &plan, budget),
            Self::Windows => search::to_goal(compiled, budget),
        }
    }
}

/// The fastest route to the reachable cell that is the fewest orthogonal steps from a target.
pub(crate) fn closest(compiled: &Compiled, targets: &[Cell], budget: &mut Budget) -> Search {
    let size = compiled.world.size;
    budget.afford(4 * size.area())?;
    let distances = estimate::distances(size, targets);
    search::to_least(compiled, |cell| distances[size.index(cell)], budget)
}
