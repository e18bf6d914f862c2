//! Breadth-first search on bitboards: a motion is a shift and an AND, for 64 cells at once.
//!
//! Four kernels are tuned for a shape of motion table in a world where the earliest arrival is
//! all that counts. The general kernel takes the rest.

mod board;
mod dead_ends;
mod frontier;
mod general;
mod headed;
mod lanes;
mod momentum;
mod rays;
mod stamp;
mod walker;

use fearless_simd::Level;

use super::{Budget, Search};
use crate::compile::Compiled;

/// How the wavefront would solve a problem.
pub(crate) enum Plan<'c> {
    Headed(headed::Shape<'c>),
    Momentum(momentum::Shape<'c>),
    Walker(Box<walker::Plan<'c>>),
    Rays(rays::Shape<'c>),
    General(general::Plan),
}

impl<'c> Plan<'c> {
    /// Or why the wavefront does not suit it.
    pub fn new(compiled: &'c Compiled) -> Result<Self, &'static str> {
        if let Some(shape) = headed::Shape::of(compiled) {
            Ok(Self::Headed(shape))
        } else if let Some(shape) = momentum::Shape::of(compiled) {
            Ok(Self::Momentum(shape))
        } else if let Some(plan) = walker::Plan::new(compiled) {
            Ok(Self::Walker(Box::new(plan)))
        } else if let Some(shape) = rays::Shape::of(compiled) {
            Ok(Self::Rays(shape))
        } else {
            general::Plan::new(compiled).map(Self::General)
        }
    }

    /// Whether a kernel is made for this shape of problem.
    pub fn is_tuned(&self) -> bool {
        !matches!(self, Self::General(_))
    }

    #[cfg(test)]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Headed(_) => "headed",
            Self::Momentum(_) => "momentum",
            Self::Walker(_) => "walker",
            Self::Rays(_) => "rays",
            Self::General(_) => "general",
        }
    }

    pub fn search(self, compiled: &Compiled, level: Level, budget: &mut Budget) -> Search {
        match self {
            Self::Headed(shape) => headed::search(compiled, &shape, level, budget),
            Self::Momentum(shape) => momentum::search(compiled, &shape, level, budget),
            Self::Walker(plan) => walker::search(compiled, &plan, budget),
            Self::Rays(shape) => rays::search(compiled, &shape, level, budget),
            Self::General(plan) => general::search(compiled, &plan, budget),
        }
    }
}
