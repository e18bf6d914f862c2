//! Spreads hazards over tiles.

use super::tiles::{Mask, Tiling, neighbours_inside, spill};
use crate::problem::{Cell, NEVER, Tick};

/// A hazard part-way through its spreading.
#[derive(Clone)]
pub(crate) struct Spread {
    /// When `front` closes, or [`NEVER`] once the hazard has stopped.
    pub next_tick: Tick,
    every: Tick,
    offsets: [isize; 4],
    /// The cells that it can still spread into.
    fuel: Mask,
    front: Vec<(usize, u64)>,
    /// The next front while it is gathered: its words, and which tiles have one.
    gathered: Mask,
    touched: Vec<usize>,
}

impl Spread {
    pub fn new(
        tiling: &Tiling,
        sources: Vec<Cell>,
        mut fuel: Mask,
        tick: Tick,
        every: Tick,
    ) -> Self {
        let front: Vec<_> = sources.into_iter().map(|cell| tiling.locate(cell)).collect();
        front.iter().for_each(|&(tile, bit)| fuel[tile] &= !bit);
        let (offsets, gathered) = (tiling.neighbour_offsets(), tiling.empty());
        Self { next_tick: tick, every, offsets, fuel, front, gathered, touched: Vec::new() }
    }

    /// Reports the cells that close at `next_tick`, and moves on to the ring after them.
    pub fn advance(&mut self, mut close: impl FnMut(usize, u64)) {
        let Self { fuel, front, gathered, touched, offsets, .. } = self;
        touched.resize(5 * front.len() + 1, 0);
        let mut count = 0;
        let mut ignite = |tile: usize, bits: u64| {
            let caught = bits & fuel[tile];
            fuel[tile] ^= caught;
            touched[count] = tile;
            count += usize::from((caught != 0) & (gathered[tile] == 0));
            gathered[tile] |= caught;
        };
        for &(tile, bits) in &*front {
            close(tile, bits);
            ignite(tile, neighbours_inside(bits).into_iter().fold(0, |all, side| all | side));
            for (offset, spilled) in offsets.iter().zip(spill(bits)) {
                ignite(tile.wrapping_add_signed(*offset), spilled);
            }
        }
        front.clear();
        front.extend(
            touched[..count].iter().map(|&tile| (tile, std::mem::take(&mut gathered[tile]))),
        );
        self.next_tick =
            if front.is_empty() { NEVER } else { self.next_tick.saturating_add(self.every) };
    }
}
