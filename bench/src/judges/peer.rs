//! The three problems on the `pathfinding` crate, with packed states and admissible estimates.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant};

use pathfinding::prelude::{astar, bfs, dijkstra};

use super::input::{Grid, Input, Pose, ROBOT_WALL, bridges_step, is_open};
use crate::measure::median;

/// The time of the faster algorithm, and its name.
pub fn best_time(input: &Input, expected: Option<u64>) -> (Duration, &'static str) {
    let blind = if matches!(input, Input::Bridges { .. }) { "Dijkstra" } else { "BFS" };
    // Without a route A* expands the same states as the blind search, at a higher price.
    let algorithms = if expected.is_some() { &[true, false][..] } else { &[false] };
    let mut best = (Duration::from_secs(3600), blind);
    for &guided in algorithms {
        let (time, answer) = median(|| {
            let race = Race {
                deadline: Instant::now() + best.0,
                expanded: Cell::new(0),
                lost: Cell::new(false),
            };
            let answer = match input {
                Input::Robot { grid, start, goal } => robot(grid, *start, *goal, guided, &race),
                Input::Runner(grid) => runner(grid, guided, &race),
                Input::Bridges { grid, period } => bridges(grid, *period, guided, &race),
            };
            (!race.lost.get()).then_some(answer)
        });
        if let Some(answer) = answer {
            assert_eq!(answer, expected, "`pathfinding` disagrees with the flat-array search");
            best = best.min((time, if guided { "A*" } else { blind }));
        }
    }
    best
}

/// Ends a search, by calling any state the goal, once it is slower than the best so far.
struct Race {
    deadline: Instant,
    expanded: Cell<u32>,
    lost: Cell<bool>,
}

impl Race {
    fn is_lost(&self) -> bool {
        self.expanded.set(self.expanded.get().wrapping_add(1));
        if self.expanded.get().is_multiple_of(4096) && Instant::now() > self.deadline {
            self.lost.set(true);
        }
        self.lost.get()
    }
}

/// The rows and the columns between two cells.
fn gaps(width: usize, a: usize, b: usize) -> [u32; 2] {
    [(a / width).abs_diff(b / width) as u32, (a % width).abs_diff(b % width) as u32]
}

fn robot(grid: &Grid<u8>, start: Pose, goal: Pose, guided: bool, race: &Race) -> Option<u64> {
    let steps = grid.steps();
    let pack = |(cell, heading): Pose| (cell * 4 + heading) as u32;
    let next = |&state: &u32| {
        let (cell, heading) = (state as usize / 4, state as usize % 4);
        let ahead = (1..4).map(move |far| cell.wrapping_add_signed(steps[heading] * far));
        let moves = ahead
            .take_while(|&cell| grid.cells[cell] != ROBOT_WALL)
            .map(move |cell| (cell, heading));
        moves.chain([(cell, (heading + 1) % 4), (cell, (heading + 3) % 4)]).map(pack)
    };
    let done = |&state: &u32| state == pack(goal) || race.is_lost();
    if !guided {
        return bfs(&pack(start), next, done).map(|path| path.len() as u64 - 1);
    }
    let estimate = |&state: &u32| {
        let [rows, cols] = gaps(grid.width, state as usize / 4, goal.0);
        let must_turn = if state % 2 == 0 { cols > 0 } else { rows > 0 };
        rows.div_ceil(3) + cols.div_ceil(3) + u32::from(must_turn)
    };
    astar(&pack(start), |state| next(state).map(|state| (state, 1)), estimate, done)
        .map(|(_, cost)| cost.into())
}

/// A state with its arrival tick, which is no part of its identity.
///
/// The crate does not tell `successors` the cost so far, and keeps the first copy of a state when
/// it finds a cheaper way there. So comparing two copies leaves the earlier tick in both.
#[derive(Clone)]
struct Timed<S>(S, Cell<u32>);

impl<S: PartialEq> PartialEq for Timed<S> {
    fn eq(&self, other: &Self) -> bool {
        let same = self.0 == other.0;
        if same {
            self.1.set(self.1.get().min(other.1.get()));
            other.1.set(self.1.get());
        }
        same
    }
}

impl<S: Eq> Eq for Timed<S> {}

impl<S: Hash> Hash for Timed<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

fn runner(grid: &Grid<u16>, guided: bool, race: &Race) -> Option<u64> {
    type State = Timed<(u32, u8, u8)>;
    let (steps, goal) = (grid.steps(), grid.last());
    let next = |state: &State| {
        let ((cell, direction, speed), tick) = (state.0, state.1.get());
        (0..4).filter_map(move |way: u8| {
            let speed = if way == direction { speed + 1 } else { 1 };
            let ahead = |far: u8| {
                (cell as usize).wrapping_add_signed(steps[usize::from(way)] * isize::from(far))
            };
            let clear = (1..speed).all(|far| is_open(grid.cells[ahead(far)], tick))
                && is_open(grid.cells[ahead(speed)], tick + 1);
            clear.then(|| Timed((ahead(speed) as u32, way, speed), Cell::new(tick + 1)))
        })
    };
    let start = Timed((grid.first() as u32, 4, 0), Cell::new(0));
    let done = |state: &State| state.0.0 as usize == goal || race.is_lost();
    if !guided {
        return bfs(&start, next, done).map(|path| path.len() as u64 - 1);
    }
    // The ticks to cover each gap at full acceleration, from the speed that the runner has that way.
    let estimate = |&Timed((cell, direction, speed), _): &State| {
        let ticks = |(gap, way): (u32, u8)| {
            let speed = if way == direction { f64::from(speed) } else { 0.0 } + 0.5;
            ((speed * speed + 2.0 * f64::from(gap)).sqrt() - speed).ceil() as u32
        };
        gaps(grid.width, cell as usize, goal).into_iter().zip([2, 1]).map(ticks).sum::<u32>()
    };
    astar(&start, |state| next(state).map(|state| (state, 1)), estimate, done)
        .map(|(_, cost)| cost.into())
}

/// Breadth-first search would need the tick in the state, for up to 232,792,560 phases.
fn bridges(grid: &Grid<u8>, period: u32, guided: bool, race: &Race) -> Option<u64> {
    type State = Timed<u32>;
    let goal = grid.last();
    let next = |state: &State| {
        let (cell, built, tick) = (state.0 as usize / 2, state.0 % 2 == 1, state.1.get());
        grid.steps().into_iter().filter_map(move |step| {
            let to = cell.wrapping_add_signed(step);
            let (arrival, built) = bridges_step(grid, period, cell, to, tick, built)?;
            Some((Timed(to as u32 * 2 + u32::from(built), Cell::new(arrival)), arrival - tick))
        })
    };
    let start = Timed(grid.first() as u32 * 2, Cell::new(0));
    let done = |state: &State| state.0 as usize / 2 == goal || race.is_lost();
    let estimate = |state: &State| gaps(grid.width, state.0 as usize / 2, goal).into_iter().sum();
    let found =
        if guided { astar(&start, next, estimate, done) } else { dijkstra(&start, next, done) };
    found.map(|(_, cost)| cost.into())
}
