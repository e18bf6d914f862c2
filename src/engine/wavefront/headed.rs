//! The kernel for four headings, quarter turns and short moves ahead, all of one tick.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::board::{Board, Goals};
use super::frontier::{Batch, Frontier};
use super::lanes::{Lanes, across, ahead, entrants, occupied, only, stayers, turned};
use crate::compile::{Compiled, PoseId, Stride};
use crate::engine::{Budget, Search};
use crate::problem::{Cell, Direction, Tick};
use crate::route::{Action, Step};

/// By heading, the pose and its one stride.
pub(crate) struct Shape<'c> {
    poses: [PoseId; 4],
    strides: [&'c Stride; 4],
}

impl<'c> Shape<'c> {
    pub fn of(compiled: &'c Compiled) -> Option<Self> {
        let table = &compiled.table;
        if table.poses.len() != 4 || !compiled.world.is_plain() || compiled.stores.variety() > 1 {
            return None;
        }
        let facing = |heading| table.poses.iter().position(|pose| pose.facing == Some(heading));
        let poses = Direction::ORTHOGONAL.map(facing);
        let poses = [poses[0]?, poses[1]?, poses[2]?, poses[3]?].map(|pose| pose as PoseId);
        let stride = |heading: usize| {
            let pose = table.pose(poses[heading]);
            let [stride] = &pose.strides[..] else { return None };
            let ticks = |quarters: usize| {
                let turn =
                    pose.turns.iter().find(|turn| turn.to == poses[(heading + quarters) % 4]);
                turn.map(|turn| turn.ticks)
            };
            // A slow about-turn is no better than two quarter turns, and waiting never helps.
            let fits = stride.is_simple()
                && stride.to == poses[heading]
                && stride.least == 1
                && stride.most <= 8
                && (ticks(1), ticks(3)) == (Some(1), Some(1))
                && ticks(2).is_none_or(|ticks| ticks >= 2);
            fits.then_some(stride)
        };
        Some(Self { poses, strides: [stride(0)?, stride(1)?, stride(2)?, stride(3)?] })
    }

    /// The strides differ only where the map is too small for the longest.
    fn reach(&self) -> u32 {
        self.strides.iter().map(|stride| stride.most).max().unwrap_or(1)
    }
}

/// When each state of a tile was reached, as two bit planes: 0 for not yet, else 1 + tick mod 3.
///
/// That is enough to find the way back, so the search keeps no log.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Stamps([Lanes; 2]);

fn stamp_of(tick: Tick) -> [bool; 2] {
    [tick % 3 != 1, !tick.is_multiple_of(3)]
}

pub(super) fn search(
    compiled: &Compiled,
    shape: &Shape<'_>,
    level: Level,
    budget: &mut Budget,
) -> Search {
    let tiles = compiled.world.tiling.len();
    budget.afford(tiles * (size_of::<Stamps>() + 32))?;
    let mut stamps = vec![Stamps::default(); tiles];
    let arrival = dispatch!(level, simd => sweep(simd, compiled, shape, &mut stamps, budget))?;
    Ok(arrival.map(|arrival| trace_back(compiled, shape, &stamps, arrival)))
}

struct Arrival {
    tick: Tick,
    at: Cell,
    heading: usize,
}

#[inline(always)]
fn sweep<S: Simd>(
    simd: S,
    compiled: &Compiled,
    shape: &Shape<'_>,
    stamps: &mut [Stamps],
    budget: &mut Budget,
) -> Result<Option<Arrival>, crate::engine::Stop> {
    let Compiled { world, table, .. } = compiled;
    let (tiling, reach) = (&world.tiling, shape.reach());
    let offsets = tiling.neighbour_offsets();
    let goals = Goals::new(compiled);
    let mut board = Board::new(compiled);
    let mut frontier = Frontier::<Lanes>::new(tiling.len());
    let mut batch = Batch::new();
    for (tile, bit) in compiled.starts.iter().map(|&start| tiling.locate(start)) {
        let lanes = shape.poses.map(|pose| if table.starts.contains(&pose) { bit } else { 0 });
        frontier.sender(1).to(tile, true).add::<S>(lanes.simd_into(simd));
    }

    let mut tick = compiled.start_tick;
    while !frontier.is_empty() {
        frontier.take(&mut batch);
        budget.spend(tick, batch.len(), || 0)?;
        board.advance(tick);
        let free = &board.free[..stamps.len()];
        let stamp = stamp_of(tick).map(|set| u64x4::splat(simd, u64::from(set).wrapping_neg()));
        let mut next = frontier.sender(5 * batch.len());
        for (tile, sent) in batch.drain() {
            let here = u64x4::splat(simd, free[tile]);
            let [low, high] = &mut stamps[tile].0;
            let unseen = here & !(low.load(simd) | high.load(simd));
            let new = sent.load(simd) & unseen;
            low.add(new & stamp[0]);
            high.add(new & stamp[1]);
            if goals.in_tile(tile) != 0 {
                let hits: [u64; 4] = (new & goals.in_tile(tile)).into();
                if let Some(heading) =
                    (0..4).find(|&lane| hits[lane] != 0 && table.pose(shape.poses[lane]).is_final)
                {
                    return Ok(Some(Arrival {
                        tick,
                        at: tiling.cell(tile, hits[heading].trailing_zeros()),
                        heading,
                    }));
                }
            }

            let neighbours = offsets.map(|offset| tile.wrapping_add_signed(offset));
            let beyond = u64x4::simd_from(simd, neighbours.map(|neighbour| free[neighbour]));
            let (open_here, open_beyond) = (here & stayers(simd), beyond & stayers(simd));
            let doorstep = beyond & entrants(simd);
            let (mut inside, mut outside) = (new, u64x4::splat(simd, 0));
            for _ in 0..reach {
                outside |= (ahead(outside) & open_beyond) | (across(inside) & doorstep);
                inside |= ahead(inside) & open_here;
            }
            let inside = (inside | turned(new)) & unseen & !new;
            next.to(tile, occupied(inside) != 0).add(inside);
            let leaving = occupied(outside);
            for (lane, neighbour) in neighbours.into_iter().enumerate() {
                next.to(neighbour, leaving >> lane & 1 == 1).add(only(outside, lane));
            }
        }
        tick += 1;
    }
    Ok(None)
}

/// A state one turn away was reached within a tick of this one, if at all, so its stamp tells
/// its tick. Failing a turn, so were the cells behind, up to the one that the move came from.
fn trace_back(
    compiled: &Compiled,
    shape: &Shape<'_>,
    stamps: &[Stamps],
    arrival: Arrival,
) -> Vec<Step> {
    let Arrival { mut tick, mut at, mut heading } = arrival;
    let mut steps = Vec::with_capacity((tick - compiled.start_tick) as usize + 1);
    while tick > compiled.start_tick {
        let wanted = stamp_of(tick - 1);
        let came_from = |cell: Cell, heading: usize| {
            let (tile, bit) = compiled.world.tiling.locate(cell);
            [0, 1].map(|plane| stamps[tile].0[plane].0[heading] & bit != 0) == wanted
        };
        if let Some(before) =
            [1, 3].map(|turn| (heading + turn) % 4).into_iter().find(|&other| came_from(at, other))
        {
            steps.push(compiled.step(Action::Turn, tick, at, shape.poses[heading]));
            heading = before;
        } else {
            let stride = shape.strides[heading];
            let back = stride.step.times(-1);
            let mut from = at.shifted(back);
            while !came_from(from, heading) {
                from = from.shifted(back);
            }
            steps.push(compiled.move_step(stride, tick, from, at));
            at = from;
        }
        tick -= 1;
    }
    steps.push(compiled.step(Action::Start, tick, at, shape.poses[heading]));
    steps.reverse();
    steps
}
