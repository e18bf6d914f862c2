//! One tile in four directions at once: north, east, south and west, side by side.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::compile::{neighbours_inside, spill};

/// Four words in memory, aligned for one vector access.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes(pub [u64; 4]);

impl Lanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        self.0.simd_into(simd)
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, bits: u64x4<S>) {
        self.0 = (self.load(bits.simd) | bits).into();
    }
}

/// Moves each lane one cell ahead, within its tile. The result must be masked by [`stayers`].
#[inline(always)]
pub(super) fn ahead<S: Simd>(bits: u64x4<S>) -> u64x4<S> {
    let vector = |lanes: [u64; 4]| -> u64x4<S> { lanes.simd_into(bits.simd) };
    bits << vector([0, 8, 1, 0]) >> vector([1, 0, 0, 8])
}

/// Moves each lane one cell ahead, into the next tile. The result must be masked by [`entrants`].
#[inline(always)]
pub(super) fn across<S: Simd>(bits: u64x4<S>) -> u64x4<S> {
    let vector = |lanes: [u64; 4]| -> u64x4<S> { lanes.simd_into(bits.simd) };
    bits << vector([7, 0, 0, 56]) >> vector([0, 56, 7, 0])
}

/// The cells that a step from within the tile can reach.
#[inline(always)]
pub(super) fn stayers<S: Simd>(simd: S) -> u64x4<S> {
    neighbours_inside(u64::MAX).simd_into(simd)
}

/// The cells that a step from the tile behind can reach.
#[inline(always)]
pub(super) fn entrants<S: Simd>(simd: S) -> u64x4<S> {
    spill(u64::MAX).simd_into(simd)
}

/// What a quarter turn either way gives.
#[inline(always)]
pub(super) fn turned<S: Simd>(bits: u64x4<S>) -> u64x4<S> {
    bits.slide::<1>(bits) | bits.slide::<3>(bits)
}

/// What an about-turn gives.
#[inline(always)]
pub(super) fn reversed<S: Simd>(bits: u64x4<S>) -> u64x4<S> {
    bits.slide::<2>(bits)
}

/// A bit for each lane that is not empty.
#[inline(always)]
pub(super) fn occupied<S: Simd>(bits: u64x4<S>) -> u64 {
    bits.simd_eq(u64x4::splat(bits.simd, 0)).to_bitmask() ^ 0xf
}

/// Keeps one lane.
#[inline(always)]
pub(super) fn only<S: Simd>(bits: u64x4<S>, lane: usize) -> u64x4<S> {
    let mask: [u64; 4] = std::array::from_fn(|other| if other == lane { u64::MAX } else { 0 });
    bits & u64x4::simd_from(bits.simd, mask)
}
