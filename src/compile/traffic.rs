//! Turns obstacles' paths into timelines of the cells that they pass.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::bars::Timeline;
use crate::problem::{Cell, Direction, HORIZON, NEVER, Obstacle, Size, Then, Tick, Timetable};

/// What obstacles do to one cell.
#[derive(Default)]
pub(crate) struct Visits {
    /// When one is in it.
    pub present: Vec<Timeline>,
    /// For each orthogonal direction, the ticks at which one arrives from there.
    pub oncoming: [Vec<Timeline>; 4],
}

/// `None` for being present, or the side from which an obstacle arrives.
type Aspect = Option<Direction>;
type Ranges = FxHashMap<(usize, Aspect), Vec<Range<Tick>>>;

/// The visits of each cell that has any, by the cell's index.
pub(super) fn visits(obstacles: &[Obstacle], map: Size) -> FxHashMap<usize, Visits> {
    let mut visits = FxHashMap::<usize, Visits>::default();
    let mut file = |ranges: Ranges, since: Tick, period: Option<Tick>| {
        for ((index, aspect), ranges) in ranges {
            let cell = visits.entry(index).or_default();
            let timelines =
                aspect.map_or(&mut cell.present, |side| &mut cell.oncoming[side as usize]);
            timelines.push(Timeline { since, barred: Timetable::merged(ranges, period) });
        }
    };
    // Journeys that end share one timeline a cell. Laps keep one each, so that no common
    // multiple is ever written out.
    let mut one_offs = Ranges::default();
    for obstacle in obstacles {
        let stays = obstacle.stays();
        let lap = obstacle.ticks_per_cell.saturating_mul(stays.len() as u64);
        if obstacle.loops() && lap <= HORIZON {
            let mut ranges = Ranges::default();
            trace(obstacle, &stays, 0, map, &mut ranges);
            file(ranges, obstacle.tick, Some(lap));
            // The step that closes a lap first happens at its end, not when the obstacle appears.
            let mut ranges = Ranges::default();
            arrive(obstacle, stays[stays.len() - 1], stays[0], 0, map, &mut ranges);
            file(ranges, obstacle.tick + lap, Some(lap));
        } else {
            trace(obstacle, &stays, obstacle.tick, map, &mut one_offs);
        }
    }
    file(one_offs, 0, None);
    visits
}

fn trace(obstacle: &Obstacle, stays: &[Cell], mut tick: Tick, map: Size, ranges: &mut Ranges) {
    for (number, &corner) in stays.iter().enumerate() {
        let stays_for_ever = obstacle.then == Then::Stay && number + 1 == stays.len();
        let end = if stays_for_ever { NEVER } else { tick.saturating_add(obstacle.ticks_per_cell) };
        for index in covered(obstacle, corner, map) {
            ranges.entry((index, None)).or_default().push(tick..end);
        }
        if number > 0 {
            arrive(obstacle, stays[number - 1], corner, tick, map, ranges);
        }
        tick = end;
    }
}

fn arrive(obstacle: &Obstacle, from: Cell, to: Cell, tick: Tick, map: Size, ranges: &mut Ranges) {
    if let Some(side) = Direction::of_step(to.offset_to(from)) {
        for index in covered(obstacle, to, map) {
            ranges.entry((index, Some(side))).or_default().push(tick..tick.saturating_add(1));
        }
    }
}

/// The indices of the cells under an obstacle. What hangs over the edge is left out.
fn covered(obstacle: &Obstacle, corner: Cell, map: Size) -> impl Iterator<Item = usize> {
    let rows = obstacle.size.rows.min(map.rows - corner.row);
    let cols = obstacle.size.cols.min(map.cols - corner.col);
    Size { rows, cols }.covered_from(corner).map(move |cell| map.index(cell))
}
