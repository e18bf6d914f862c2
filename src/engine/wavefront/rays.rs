//! The kernel for a mover that goes any distance along a row or a column in one tick.
//!
//! Reaching one cell of a stretch of floor reaches all of it a tick later, so each stretch is
//! swept once, and the time does not depend on the reach.

use super::board::Goals;
use super::frontier::{Batch, Frontier};
use super::stamp::stamp_of;
use crate::compile::{Compiled, Stride, neighbours_inside, spill};
use crate::engine::{Budget, Search};
use crate::problem::{Cell, Tick};
use crate::route::{Action, Step};

/// By direction, the one stride.
pub(crate) struct Shape<'c>([&'c Stride; 4]);

impl<'c> Shape<'c> {
    pub fn of(compiled: &'c Compiled) -> Option<Self> {
        let world = &compiled.world;
        let [Some(north), Some(east), Some(south), Some(west)] = compiled.compass_strides()? else {
            return None;
        };
        let crosses = |stride: &Stride, extent: u32| stride.least == 1 && stride.most == extent - 1;
        let fits = [north, south].iter().all(|stride| crosses(stride, world.size.rows))
            && [east, west].iter().all(|stride| crosses(stride, world.size.cols))
            && world.is_plain()
            && !world.ever_closes()
            && compiled.stores.variety() == 1;
        fits.then_some(Self([north, east, south, west]))
    }
}

#[derive(Clone, Copy)]
struct Tile {
    /// The floor whose stretch has not been swept: vertically, and horizontally.
    unswept: [u64; 2],
    stamps: [u64; 2],
}

pub(super) fn search(compiled: &Compiled, shape: &Shape<'_>, budget: &mut Budget) -> Search {
    let tiling = compiled.world.tiling;
    budget.afford(tiling.len() * (size_of::<Tile>() + 32))?;
    let mut tiles: Vec<Tile> = compiled
        .world
        .floor()
        .iter()
        .map(|&floor| Tile { unswept: [floor; 2], stamps: [0; 2] })
        .collect();
    let (goals, offsets) = (Goals::new(compiled), tiling.neighbour_offsets());
    let (mut frontier, mut batch) = (Frontier::<u64>::new(tiling.len()), Batch::new());
    for (tile, bit) in compiled.starts.iter().map(|&start| tiling.locate(start)) {
        *frontier.sender(1).to(tile) |= bit;
    }

    let mut tick = compiled.start_tick;
    while !frontier.is_empty() {
        frontier.take(&mut batch);
        budget.spend(tick, batch.len(), || 0)?;
        for (tile, &mut new) in batch.iter_mut() {
            for (plane, set) in tiles[tile].stamps.iter_mut().zip(stamp_of(tick)) {
                *plane |= if set { new } else { 0 };
            }
            if new & goals.in_tile(tile) != 0 {
                let goal = tiling.cell(tile, (new & goals.in_tile(tile)).trailing_zeros());
                return Ok(Some(trace_back(compiled, shape, &tiles, tick, goal)));
            }
        }
        let mut next = frontier.sender(tiling.len());
        // Sweeps the stretches of one tile that hold a seed, and returns their cells.
        let mut sweep = |tile: usize, axis: usize, seeds: u64| {
            let Tile { unswept, stamps } = &mut tiles[tile];
            let swept = stretches(seeds, unswept[axis], axis);
            unswept[axis] ^= swept;
            let new = swept & !(stamps[0] | stamps[1]);
            if new != 0 {
                *next.to(tile) |= new;
            }
            swept
        };
        for (first, new) in batch.drain() {
            for axis in 0..2 {
                let swept = sweep(first, axis, new);
                for side in [axis, axis + 2] {
                    let (mut tile, mut seeds) = (first, spill(swept)[side]);
                    while seeds != 0 {
                        tile = tile.wrapping_add_signed(offsets[side]);
                        seeds = spill(sweep(tile, axis, seeds))[side];
                    }
                }
            }
        }
        tick += 1;
    }
    Ok(None)
}

/// The runs of `floor` along an axis that hold a seed. The reach doubles in each round.
#[inline(always)]
fn stretches(seeds: u64, floor: u64, axis: usize) -> u64 {
    let (step, lower, higher) = if axis == 0 { (1, 0, 2) } else { (8, 3, 1) };
    let (mut down, mut up) = (seeds & floor, seeds & floor);
    let inside = neighbours_inside(u64::MAX);
    let (mut open_down, mut open_up) = (floor & inside[lower], floor & inside[higher]);
    for shift in [step, 2 * step, 4 * step] {
        down |= down >> shift & open_down;
        up |= up << shift & open_up;
        open_down &= open_down >> shift;
        open_up &= open_up << shift;
    }
    down | up
}

/// The cells of a stretch are reached within a tick of each other, so a stamp tells the tick.
fn trace_back(
    compiled: &Compiled,
    shape: &Shape<'_>,
    tiles: &[Tile],
    last: Tick,
    mut at: Cell,
) -> Vec<Step> {
    let world = &compiled.world;
    let mut steps = Vec::new();
    for tick in (compiled.start_tick + 1..last + 1).rev() {
        let came_from = |&cell: &Cell| {
            let (tile, bit) = world.tiling.locate(cell);
            [tiles[tile].stamps[0] & bit != 0, tiles[tile].stamps[1] & bit != 0]
                == stamp_of(tick - 1)
        };
        let origin = shape.0.iter().find_map(|&stride| {
            let behind = (1..).map(|cells| at.shifted(stride.step.times(-cells)));
            Some((stride, behind.take_while(|&cell| world.fits(cell)).find(came_from)?))
        });
        let (stride, from) =
            origin.expect("a cell is reached from one that was reached a tick before");
        steps.push(compiled.thrifty_move_step(stride, tick, at));
        at = from;
    }
    steps.push(compiled.step(Action::Start, compiled.start_tick, at, 0));
    steps.reverse();
    steps
}
