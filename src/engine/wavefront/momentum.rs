//! The kernel for a mover that must speed up by one cell a tick until it changes direction.
//!
//! A state of speed above 1 has only one predecessor, so only launches at speed 1 need a visited
//! bit. The cells of a tile that launch together in one direction travel on as one word, a
//! cohort, which never splits or merges: only the offset from its home tile grows.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::board::{Board, Goals};
use super::frontier::{Batch, Frontier, Sender};
use super::lanes::{Lanes, across, ahead, entrants, occupied, reversed, stayers, turned};
use crate::compile::{Compiled, PoseId, Stride, Tiling};
use crate::engine::budget::bytes_of;
use crate::engine::{Budget, Search, Stop};
use crate::problem::{Cell, Direction, Tick};
use crate::route::{Action, Step};

pub(crate) struct Shape<'c> {
    start: PoseId,
    /// By direction, the strides of speed 1, 2, 3 and so on, as far as the map has room.
    runs: [Vec<&'c Stride>; 4],
}

impl<'c> Shape<'c> {
    pub fn of(compiled: &'c Compiled) -> Option<Self> {
        let table = &compiled.table;
        let &[start] = &table.starts[..] else { return None };
        let goes_on = table
            .poses
            .iter()
            .all(|pose| pose.is_final && pose.after_wait.is_none() && pose.turns.is_empty());
        if !goes_on || !compiled.world.is_plain() || compiled.stores.variety() > 1 {
            return None;
        }
        let mut runs: [Vec<&Stride>; 4] = Default::default();
        for (run, direction) in runs.iter_mut().zip(Direction::ORTHOGONAL) {
            let mut pose = start;
            while let Some(stride) =
                table.pose(pose).strides.iter().find(|stride| stride.direction == Some(direction))
            {
                let speed = run.len() as u32 + 1;
                if !stride.is_simple() || (stride.least, stride.most) != (speed, speed) {
                    return None;
                }
                run.push(stride);
                pose = stride.to;
            }
        }
        // Every pose must have its run's next stride, each other run's first, and nothing else.
        let has_only = |pose: PoseId, own: Option<(usize, usize)>| {
            let speed_in = |lane: usize| own.filter(|own| own.0 == lane).map_or(0, |own| own.1);
            let expected = (0..4).filter_map(|lane| runs[lane].get(speed_in(lane)));
            let strides = &table.pose(pose).strides;
            strides.len() == expected.clone().count()
                && expected.into_iter().all(|wanted| {
                    let key = |stride: &Stride| {
                        (stride.step, stride.least, stride.most, stride.to, stride.entry)
                    };
                    strides.iter().any(|stride| key(stride) == key(wanted))
                })
        };
        let fits = has_only(start, None)
            && (0..4).all(|lane| {
                (1..)
                    .zip(&runs[lane])
                    .all(|(speed, stride)| has_only(stride.to, Some((lane, speed))))
            });
        // A run must end only where the map does.
        let size = compiled.world.size;
        let extents = [size.rows, size.cols, size.rows, size.cols];
        let complete =
            (0..4).all(|lane| distance_after(runs[lane].len() + 1) >= extents[lane] as usize);
        (fits && complete).then_some(Self { start, runs })
    }
}

/// The cells covered in so many ticks from a launch.
fn distance_after(ticks: usize) -> usize {
    ticks * (ticks + 1) / 2
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Cohort {
    bits: u64,
    home: u32,
}

/// Cohorts in order of their launch.
#[derive(Default)]
struct Cohorts {
    list: Vec<Cohort>,
    /// Where the cohorts of each tick end.
    ends: Vec<usize>,
}

impl Cohorts {
    fn launched_at(&self, age: usize) -> &[Cohort] {
        &self.list[age.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[age]]
    }
}

/// The runs in one direction.
#[derive(Default)]
struct Runs {
    /// Every cohort that made its first step, for finding the way back.
    log: Cohorts,
    /// Those still going, oldest first, and for each group the ticks that it has gone and its size.
    alive: Vec<Cohort>,
    groups: Vec<(usize, usize)>,
}

pub(super) fn search(
    compiled: &Compiled,
    shape: &Shape<'_>,
    level: Level,
    budget: &mut Budget,
) -> Search {
    budget.afford(compiled.world.tiling.len() * (size_of::<Lanes>() + 32))?;
    let mut runs: [Runs; 4] = Default::default();
    let arrival = dispatch!(level, simd => sweep(simd, compiled, &mut runs, budget))?;
    Ok(arrival.map(|(tick, at)| trace_back(compiled, shape, &runs, tick, at)))
}

#[inline(always)]
fn sweep<S: Simd>(
    simd: S,
    compiled: &Compiled,
    runs: &mut [Runs; 4],
    budget: &mut Budget,
) -> Result<Option<(Tick, Cell)>, Stop> {
    let tiling = &compiled.world.tiling;
    let offsets = tiling.neighbour_offsets();
    let goals = Goals::new(compiled);
    let mut board = Board::new(compiled);
    let mut launched = vec![Lanes::default(); tiling.len()];
    // The cells from which every direction has been launched.
    let mut exhausted = tiling.empty();
    // By the direction of the move that landed.
    let mut landings = Frontier::<Lanes>::new(tiling.len());
    let mut batch = Batch::new();
    let mut fresh: [Vec<Cohort>; 4] = Default::default();
    for (tile, bit) in compiled.starts.iter().map(|&start| tiling.locate(start)) {
        landings.sender(1).to(tile, true).add(u64x4::splat(simd, bit));
    }

    let mut tick = compiled.start_tick;
    loop {
        landings.take(&mut batch);
        let work = batch.len() + runs.iter().map(|runs| runs.alive.len()).sum::<usize>();
        if work == 0 {
            return Ok(None);
        }
        let held = |runs: &Runs| {
            bytes_of(&runs.log.list) + bytes_of(&runs.log.ends) + bytes_of(&runs.alive)
        };
        budget.spend(tick, work, || bytes_of(&launched) + runs.iter().map(held).sum::<usize>())?;
        board.advance(tick);
        let free = &board.free[..];

        let mut counts = [0; 4];
        fresh
            .iter_mut()
            .for_each(|fresh| fresh.resize(fresh.len().max(batch.len()), Cohort::default()));
        for (tile, landed) in batch.drain() {
            let landed = landed.load(simd) & free[tile];
            if goals.in_tile(tile) != 0 {
                let hits = <[u64; 4]>::from(landed).into_iter().fold(0, |all, lane| all | lane)
                    & goals.in_tile(tile);
                if hits != 0 {
                    return Ok(Some((tick, tiling.cell(tile, hits.trailing_zeros()))));
                }
            }
            let new = (turned(landed) | reversed(landed)) & !launched[tile].load(simd);
            launched[tile].add(new);
            exhausted[tile] = launched[tile].0.into_iter().fold(u64::MAX, |all, lane| all & lane);

            // Most launches in a crowded world die on their first step: drop those here.
            let beyond = u64x4::simd_from(
                simd,
                offsets.map(|offset| free[tile.wrapping_add_signed(offset)]),
            );
            let stepped =
                (ahead(new) & stayers(simd) & free[tile]) | (across(new) & entrants(simd) & beyond);
            let (going, bits) = (occupied(stepped), <[u64; 4]>::from(new));
            for lane in 0..4 {
                fresh[lane][counts[lane]] = Cohort { bits: bits[lane], home: tile as u32 };
                counts[lane] += (going >> lane & 1) as usize;
            }
        }

        for (lane, runs) in runs.iter_mut().enumerate() {
            runs.launch(&fresh[lane][..counts[lane]]);
        }
        let mut next = landings.sender(2 * runs.iter().map(|runs| runs.alive.len()).sum::<usize>());
        runs[0].advance::<0>(tiling, free, &exhausted, &mut next);
        runs[1].advance::<1>(tiling, free, &exhausted, &mut next);
        runs[2].advance::<2>(tiling, free, &exhausted, &mut next);
        runs[3].advance::<3>(tiling, free, &exhausted, &mut next);
        tick += 1;
    }
}

impl Runs {
    #[inline(always)]
    fn launch(&mut self, cohorts: &[Cohort]) {
        self.log.list.extend_from_slice(cohorts);
        self.log.ends.push(self.log.list.len());
        self.alive.extend_from_slice(cohorts);
        self.groups.push((0, cohorts.len()));
    }

    /// Makes every living cohort's next move, and drops those that lose all their cells.
    #[inline(always)]
    fn advance<const LANE: usize>(
        &mut self,
        tiling: &Tiling,
        free: &[u64],
        exhausted: &[u64],
        next: &mut Sender<'_, Lanes>,
    ) {
        let onward = tiling.neighbour_offsets()[LANE];
        let alive = &mut self.alive[..];
        let (mut read, mut kept) = (0, 0);
        for (age, count) in &mut self.groups {
            let (first, last) = (distance_after(*age), distance_after(*age + 1));
            let kept_before = kept;
            for index in read..read + *count {
                let Cohort { mut bits, home } = alive[index];
                // The window at `offset` spans the tiles `near` and `far`.
                let mut near = (home as usize).wrapping_add_signed(onward * (first / 8) as isize);
                let mut offset = first;
                loop {
                    let far = near.wrapping_add_signed(onward);
                    let tiles = [free[near], free.get(far).copied().unwrap_or(0)];
                    let end = last.min(offset | 7);
                    if tiles[0] & tiles[1] != u64::MAX {
                        bits = (offset..=end)
                            .fold(bits, |bits, offset| bits & window::<LANE>(tiles, offset % 8));
                    }
                    if end == last || bits == 0 {
                        break;
                    }
                    (near, offset) = (far, end + 1);
                }
                if bits == 0 {
                    continue;
                }
                alive[kept] = Cohort { bits, home };
                kept += 1;
                for (tile, part) in [near, near.wrapping_add_signed(onward)]
                    .into_iter()
                    .zip(split::<LANE>(bits, last % 8))
                {
                    let useful = part & !exhausted[tile];
                    next.to(tile, useful != 0).0[LANE] |= useful;
                }
            }
            read += *count;
            (*age, *count) = (*age + 1, kept - kept_before);
        }
        self.alive.truncate(kept);
        self.groups.retain(|&(_, count)| count > 0);
    }
}

/// The cells of a tile that are still in it after going `shift` cells in the lane's direction.
#[inline(always)]
fn staying<const LANE: usize>(shift: usize) -> u64 {
    const EACH_COLUMN: u64 = 0x0101_0101_0101_0101;
    match LANE {
        0 => EACH_COLUMN * (0xff << shift & 0xff),
        1 => u64::MAX >> (8 * shift),
        2 => EACH_COLUMN * (0xff >> shift),
        _ => u64::MAX << (8 * shift),
    }
}

/// How far to rotate left a cell that stays in its tile, and one that passes into the next.
#[inline(always)]
fn rotations<const LANE: usize>(shift: usize) -> [u32; 2] {
    let shift = shift as u32;
    match LANE {
        0 => [64 - shift, 8 - shift],
        1 => [8 * shift; 2],
        2 => [shift, 56 + shift],
        _ => [64 - 8 * shift; 2],
    }
}

/// Moves a word `shift` cells on: its parts in its own tile and in the next.
#[inline(always)]
fn split<const LANE: usize>(bits: u64, shift: usize) -> [u64; 2] {
    let (stays, [near, far]) = (staying::<LANE>(shift), rotations::<LANE>(shift));
    [(bits & stays).rotate_left(near), (bits & !stays).rotate_left(far)]
}

/// The inverse of [`split`]: what each cell of the first tile sees `shift` cells on.
#[inline(always)]
fn window<const LANE: usize>(tiles: [u64; 2], shift: usize) -> u64 {
    let (stays, [near, far]) = (staying::<LANE>(shift), rotations::<LANE>(shift));
    (tiles[0].rotate_right(near) & stays) | (tiles[1].rotate_right(far) & !stays)
}

/// Finds, run by run, a launch that leads to the cell. It reads each tick's log once.
fn trace_back(
    compiled: &Compiled,
    shape: &Shape<'_>,
    runs: &[Runs; 4],
    mut tick: Tick,
    mut at: Cell,
) -> Vec<Step> {
    let world = &compiled.world;
    let mut steps = Vec::with_capacity((tick - compiled.start_tick) as usize + 1);
    // The direction of the run that follows, which this one may not have.
    let mut following = None;
    let mut ticks = 0;
    while tick > compiled.start_tick {
        ticks += 1;
        let launch = tick - ticks as u64;
        let origin = |lane: usize| {
            let step = Direction::ORTHOGONAL[lane].offset();
            let from = at.shifted(step.times(-(distance_after(ticks) as i64)));
            let (tile, bit) = world.size.contains(from).then(|| world.tiling.locate(from))?;
            let cohorts = runs[lane].log.launched_at((launch - compiled.start_tick) as usize);
            let is_clear = |age: usize| {
                let cells = (distance_after(age)..=distance_after(age + 1))
                    .map(|offset| from.shifted(step.times(offset as i64)));
                cells
                    .into_iter()
                    .all(|cell| world.fits(cell) && world.closes_at(cell) > launch + age as u64)
            };
            let launched =
                cohorts.iter().any(|cohort| cohort.home as usize == tile && cohort.bits & bit != 0);
            (launched && (0..ticks).all(is_clear)).then_some((lane, from))
        };
        let Some((lane, from)) = (0..4).filter(|&lane| Some(lane) != following).find_map(origin)
        else {
            continue;
        };
        for stride in shape.runs[lane][..ticks].iter().rev() {
            let before = at.shifted(stride.step.times(-i64::from(stride.most)));
            steps.push(compiled.move_step(stride, tick, before, at));
            (tick, at) = (tick - 1, before);
        }
        debug_assert_eq!(at, from);
        (following, ticks) = (Some(lane), 0);
    }
    steps.push(compiled.step(Action::Start, tick, at, shape.start));
    steps.reverse();
    steps
}
