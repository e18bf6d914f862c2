//! Seeded square maps of floor, walls and doors, with a way from corner to corner.

use std::collections::VecDeque;

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Floor,
    Wall,
    /// Floor that joins two rooms or two cells of a maze.
    Door,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Open,
    /// A quarter of the cells are walls.
    Random,
    Rooms,
    Maze,
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::Open, Self::Random, Self::Rooms, Self::Maze];

    pub fn name(self) -> &'static str {
        ["open", "random", "rooms", "maze"][self as usize]
    }

    /// The first map of the seed on which a search covers most of the floor before the far corner.
    /// Corridors and doors are `width` cells wide.
    pub fn generate(self, side: usize, width: usize, random: &mut Rng) -> Vec<Ground> {
        loop {
            let map = match self {
                Self::Open => vec![Ground::Floor; side * side],
                Self::Random => scattered(side, random),
                Self::Rooms => rooms(side, width, random),
                Self::Maze => maze(side, width, random),
            };
            if share_before_goal(&map, side).is_some_and(|share| share >= 0.6) {
                return map;
            }
        }
    }
}

fn scattered(side: usize, random: &mut Rng) -> Vec<Ground> {
    let mut map: Vec<_> = (0..side * side)
        .map(|_| if random.u8(0..4) == 0 { Ground::Wall } else { Ground::Floor })
        .collect();
    (map[0], map[side * side - 1]) = (Ground::Floor, Ground::Floor);
    map
}

fn fill(
    map: &mut [Ground],
    side: usize,
    (row, col): (usize, usize),
    (rows, cols): (usize, usize),
    ground: Ground,
) {
    for row in row..(row + rows).min(side) {
        map[row * side..][col..(col + cols).min(side)].fill(ground);
    }
}

/// Square rooms; four walls in five have a door.
fn rooms(side: usize, width: usize, random: &mut Rng) -> Vec<Ground> {
    let pitch = if side < 50 { 4 } else { 21 };
    let mut map = vec![Ground::Floor; side * side];
    for wall in (pitch - 1..side - 1).step_by(pitch) {
        fill(&mut map, side, (wall, 0), (1, side), Ground::Wall);
        fill(&mut map, side, (0, wall), (side, 1), Ground::Wall);
    }
    for wall in (pitch - 1..side - 1).step_by(pitch) {
        for room in (0..side).step_by(pitch) {
            let [across, down] = [(); 2].map(|()| {
                (random.u8(0..5) > 0).then(|| (room + random.usize(0..pitch - width)).min(side - 1))
            });
            across
                .into_iter()
                .for_each(|at| fill(&mut map, side, (wall, at), (1, width), Ground::Door));
            down.into_iter()
                .for_each(|at| fill(&mut map, side, (at, wall), (width, 1), Ground::Door));
        }
    }
    map
}

/// A perfect maze by depth-first search: long corridors, and so the narrowest of waves.
fn maze(side: usize, width: usize, random: &mut Rng) -> Vec<Ground> {
    let (pitch, count) = (width + 1, (side + 1) / (width + 1));
    let mut map = vec![Ground::Wall; side * side];
    let mut path = vec![(0usize, 0usize)];
    while let Some(&(row, col)) = path.last() {
        fill(&mut map, side, (row * pitch, col * pitch), (width, width), Ground::Floor);
        let mut next = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        random.shuffle(&mut next);
        let unvisited = |&(row, col): &(usize, usize)| {
            row < count && col < count && map[(row * side + col) * pitch] == Ground::Wall
        };
        let Some((to_row, to_col)) = next.into_iter().find(unvisited) else {
            path.pop();
            continue;
        };
        let (top, left) = (row.min(to_row) * pitch, col.min(to_col) * pitch);
        let (corner, size) = if to_row == row {
            ((top, left + width), (width, 1))
        } else {
            ((top + width, left), (1, width))
        };
        fill(&mut map, side, corner, size, Ground::Door);
        path.push((to_row, to_col));
    }
    fill(&mut map, side, ((count - 1) * pitch, (count - 1) * pitch), (side, side), Ground::Floor);
    map
}

/// The share of the floor that a breadth-first search takes before it reaches the far corner.
fn share_before_goal(map: &[Ground], side: usize) -> Option<f64> {
    let mut open: Vec<bool> = map.iter().map(|&ground| ground != Ground::Wall).collect();
    let floor = open.iter().filter(|&&open| open).count();
    let mut queue = VecDeque::from([(0usize, 0usize)]);
    let mut taken = 0;
    while let Some((row, col)) = queue.pop_front() {
        if row >= side || col >= side || !std::mem::take(&mut open[row * side + col]) {
            continue;
        }
        taken += 1;
        if (row, col) == (side - 1, side - 1) {
            return Some(f64::from(taken) / floor as f64);
        }
        queue.extend([
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ]);
    }
    None
}

/// Shuts the far corner into a square a sixteenth of the side wide, behind a wall two cells thick.
pub fn block_goal(map: &mut [Ground], side: usize) {
    let corner = side - (side / 16).max(1) - 2;
    fill(map, side, (corner, corner), (2, side), Ground::Wall);
    fill(map, side, (corner, corner), (side, 2), Ground::Wall);
}
