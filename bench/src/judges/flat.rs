//! The searches that a good contest programmer writes: flat arrays, a border instead of bounds
//! tests, and the answer only, with no route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::input::{Grid, Input, Pose, ROBOT_WALL, bridges_step, is_open};

pub fn solve(input: &Input) -> Option<u64> {
    match input {
        Input::Robot { grid, start, goal } => robot(grid, *start, *goal),
        Input::Runner(grid) => runner(grid),
        Input::Bridges { grid, period } => bridges(grid, *period),
    }
}

/// Breadth first. One byte a cell holds both the wall and a visited bit for each heading.
fn robot(grid: &Grid<u8>, start: Pose, goal: Pose) -> Option<u64> {
    let steps = grid.steps();
    let mut cells = grid.cells.clone();
    cells[start.0] = 1 << start.1;
    let (mut now, mut next) = (vec![(start.0 * 4 + start.1) as u32], Vec::new());
    let mut commands = 0;
    while !now.is_empty() {
        for &state in &now {
            let (cell, heading) = (state as usize / 4, state as usize % 4);
            if (cell, heading) == goal {
                return Some(commands);
            }
            let mut visit = |cells: &mut [u8], cell: usize, heading: usize| {
                if cells[cell] & 1 << heading == 0 {
                    cells[cell] |= 1 << heading;
                    next.push((cell * 4 + heading) as u32);
                }
            };
            let mut ahead = cell;
            for _ in 0..3 {
                ahead = ahead.wrapping_add_signed(steps[heading]);
                if cells[ahead] == ROBOT_WALL {
                    break;
                }
                visit(&mut cells, ahead, heading);
            }
            visit(&mut cells, cell, (heading + 1) % 4);
            visit(&mut cells, cell, (heading + 3) % 4);
        }
        std::mem::swap(&mut now, &mut next);
        next.clear();
        commands += 1;
    }
    None
}

/// Breadth first. A faster state has one predecessor, so only speed 1 needs visited bits.
fn runner(grid: &Grid<u16>) -> Option<u64> {
    let (steps, cells, goal) = (grid.steps(), &grid.cells, grid.last() as u32);
    let mut launched = vec![0u8; cells.len()];
    // A cell, a direction (4 for none) and a speed.
    let (mut now, mut next) = (vec![(grid.first() as u32, 4u16, 0u16)], Vec::new());
    let mut tick = 0;
    while !now.is_empty() {
        for &(cell, direction, speed) in &now {
            if cell == goal {
                return Some(tick.into());
            }
            let cell = cell as usize;
            let mut fresh = 0xf & !(1 << direction) & !launched[cell];
            launched[cell] |= fresh;
            while fresh != 0 {
                let turn = fresh.trailing_zeros() as usize;
                fresh &= fresh - 1;
                let to = cell.wrapping_add_signed(steps[turn]);
                if is_open(cells[to], tick + 1) {
                    next.push((to as u32, turn as u16, 1));
                }
            }
            let Some(&step) = steps.get(usize::from(direction)) else { continue };
            let ahead = |far: u16| cell.wrapping_add_signed(step * far as isize);
            if (1..speed + 1).all(|far| is_open(cells[ahead(far)], tick))
                && is_open(cells[ahead(speed + 1)], tick + 1)
            {
                next.push((ahead(speed + 1) as u32, direction, speed + 1));
            }
        }
        std::mem::swap(&mut now, &mut next);
        next.clear();
        tick += 1;
    }
    None
}

/// Dijkstra in two layers, before and after building. The first layer prunes the second.
fn bridges(grid: &Grid<u8>, period: u32) -> Option<u64> {
    let (steps, goal) = (grid.steps(), grid.last());
    let mut best = vec![[u32::MAX; 2]; grid.cells.len()];
    best[grid.first()][0] = 0;
    let mut heap = BinaryHeap::from([Reverse(grid.first() as u64 * 2)]);
    while let Some(Reverse(key)) = heap.pop() {
        let (tick, cell, built) = ((key >> 32) as u32, key as u32 as usize / 2, key & 1 == 1);
        if cell == goal {
            return Some(tick.into());
        }
        if best[cell][usize::from(built)] < tick || (built && best[cell][0] <= tick) {
            continue;
        }
        for to in steps.map(|step| cell.wrapping_add_signed(step)) {
            let Some((arrival, built)) = bridges_step(grid, period, cell, to, tick, built) else {
                continue;
            };
            if arrival < best[to][0].min(best[to][usize::from(built)]) {
                best[to][usize::from(built)] = arrival;
                heap.push(Reverse(u64::from(arrival) << 32 | (to as u64 * 2 + u64::from(built))));
            }
        }
    }
    None
}
