//! Turns obstacles' paths into timelines of the cells that they pass.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::bars::Timeline;
use crate::problem::{Cell, Direction, NEVER, Obstacle, Offset, Size, Then, Tick, Timetable};

/// What obstacles do to one cell.
#[derive(Default)]
pub(crate) struct Visits {
    /// When one is in it.
    pub present: Vec<Timeline>,
    /// For each orthogonal direction, the ticks at which one arrives from there.
    pub oncoming: [Vec<Timeline>; 4],
}

/// Is told of work done, and can end it.
pub(crate) type Pulse<'a, E> = &'a mut dyn FnMut(usize) -> Result<(), E>;

/// `None` for being present, or the side from which an obstacle arrives.
type Aspect = Option<Direction>;
type Ranges = FxHashMap<(usize, Aspect), Vec<Range<Tick>>>;

/// The visits of each cell that has any, by the cell's index.
pub(super) fn visits<E>(
    obstacles: &[Obstacle],
    map: Size,
    may_go_on: Pulse<'_, E>,
) -> Result<FxHashMap<usize, Visits>, E> {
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
        if obstacle.loops() {
            let lap = obstacle.ticks_per_cell * stays.len() as u64;
            let mut ranges = Ranges::default();
            trace(obstacle, &stays, 0, map, &mut ranges, may_go_on)?;
            file(ranges, obstacle.tick, Some(lap));
            // The step that closes a lap first happens at its end, not when the obstacle appears.
            let mut ranges = Ranges::default();
            arrive(obstacle, stays[stays.len() - 1], stays[0], 0, map, &mut ranges);
            file(ranges, obstacle.tick + lap, Some(lap));
        } else {
            trace(obstacle, &stays, obstacle.tick, map, &mut one_offs, may_go_on)?;
        }
    }
    file(one_offs, 0, None);
    Ok(visits)
}

/// A step changes only the obstacle's front and back edges, so only those are visited.
fn trace<E>(
    obstacle: &Obstacle,
    stays: &[Cell],
    first: Tick,
    map: Size,
    ranges: &mut Ranges,
    may_go_on: Pulse<'_, E>,
) -> Result<(), E> {
    let tick_of = |stay: usize| first + obstacle.ticks_per_cell * stay as u64;
    let begin = |ranges: &mut Ranges, index: usize, tick: Tick| {
        ranges.entry((index, None)).or_default().push(tick..NEVER)
    };
    let end = |ranges: &mut Ranges, index: usize, tick: Tick| {
        if let Some(open) = ranges.get_mut(&(index, None)).and_then(|ranges| ranges.last_mut()) {
            open.end = tick;
        }
    };
    on_map(stays[0], obstacle.size, map).for_each(|index| begin(ranges, index, first));
    for (stay, pair) in (1..).zip(stays.windows(2)) {
        may_go_on(obstacle.size.rows.max(obstacle.size.cols) as usize)?;
        newly_covered(obstacle, pair[1], pair[0], map)
            .for_each(|index| end(ranges, index, tick_of(stay)));
        newly_covered(obstacle, pair[0], pair[1], map)
            .for_each(|index| begin(ranges, index, tick_of(stay)));
        arrive(obstacle, pair[0], pair[1], tick_of(stay), map, ranges);
    }
    if obstacle.then != Then::Stay {
        on_map(stays[stays.len() - 1], obstacle.size, map)
            .for_each(|index| end(ranges, index, tick_of(stays.len())));
    }
    Ok(())
}

/// A mover can swap only out of a cell that was free the tick before: one of the front edge.
fn arrive(obstacle: &Obstacle, from: Cell, to: Cell, tick: Tick, map: Size, ranges: &mut Ranges) {
    let side = Direction::of_step(to.offset_to(from));
    for index in newly_covered(obstacle, from, to, map) {
        ranges.entry((index, side)).or_default().push(tick..tick + 1);
    }
}

/// The cells that an obstacle covers after a step, or a pause, and did not before.
fn newly_covered(
    obstacle: &Obstacle,
    from: Cell,
    to: Cell,
    map: Size,
) -> impl Iterator<Item = usize> {
    let Size { rows, cols } = obstacle.size;
    let (inset, size) = match Direction::of_step(from.offset_to(to)) {
        Some(Direction::North) => ((0, 0), Size { rows: 1, cols }),
        Some(Direction::South) => ((rows - 1, 0), Size { rows: 1, cols }),
        Some(Direction::West) => ((0, 0), Size { rows, cols: 1 }),
        Some(Direction::East) => ((0, cols - 1), Size { rows, cols: 1 }),
        _ => ((0, 0), Size { rows: 0, cols: 0 }),
    };
    on_map(to.shifted(Offset::new(inset.0.into(), inset.1.into())), size, map)
}

/// The indices of a rectangle's cells. What hangs over the edge is left out.
fn on_map(corner: Cell, size: Size, map: Size) -> impl Iterator<Item = usize> {
    let rows = size.rows.min(map.rows.saturating_sub(corner.row));
    let cols = size.cols.min(map.cols.saturating_sub(corner.col));
    Size { rows, cols }.covered_from(corner).map(move |cell| map.index(cell))
}

/// Roughly the memory that [`visits`] takes for one obstacle.
pub(super) fn bytes_for(obstacle: &Obstacle, map: Size) -> u64 {
    let (rows, cols) =
        (u64::from(obstacle.size.rows.min(map.rows)), u64::from(obstacle.size.cols.min(map.cols)));
    let entries = obstacle.most_stays().saturating_mul(rows.max(cols)).saturating_add(rows * cols);
    let cells = entries.min(map.area() as u64);
    entries.saturating_mul(64).saturating_add(512 * cells)
}
