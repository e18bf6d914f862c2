//! Which engine takes a problem. The choice never changes the answer, only the time.

use super::options::Engine;
use super::outcome::Unsupported;
use crate::compile::Compiled;
use crate::engine::wavefront;

pub(super) enum Choice<'c> {
    Reference,
    Wavefront(wavefront::Plan<'c>),
}

impl<'c> Choice<'c> {
    pub fn best(compiled: &'c Compiled) -> Self {
        wavefront::Plan::new(compiled).map_or(Self::Reference, Self::Wavefront)
    }

    pub fn of(engine: Engine, compiled: &'c Compiled) -> Result<Self, Unsupported> {
        match engine {
            Engine::Auto => Ok(Self::best(compiled)),
            Engine::Reference => Ok(Self::Reference),
            Engine::Wavefront => wavefront::Plan::new(compiled)
                .map(Self::Wavefront)
                .map_err(|why| Unsupported { engine, why }),
        }
    }

    pub fn engine(&self) -> Engine {
        match self {
            Self::Reference => Engine::Reference,
            Self::Wavefront(_) => Engine::Wavefront,
        }
    }
}
