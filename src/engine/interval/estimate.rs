//! Lower bounds on what is left of a route.

use crate::compile::{Compiled, Stride};
use crate::problem::{Cell, Offset, Size, Tick};

/// The ticks to the goal's bounding box at the mover's best pace. It is consistent, so the
/// labels of one state leave the queue in the order of their ticks.
pub(super) struct Estimate {
    corners: [Cell; 2],
    /// Ticks for so many cells, counted in orthogonal steps and in king's moves.
    paces: [(Tick, u64); 2],
}

impl Estimate {
    pub const NONE: Self = Self { corners: [Cell::new(0, 0); 2], paces: [(0, 1); 2] };

    pub fn new(compiled: &Compiled) -> Self {
        let Compiled { world, table, goals, .. } = compiled;
        // With long rays the bound is next to nothing, and its order would have them cross cells
        // again and again.
        let is_of_use = world.portal_ends.is_empty() && !table.has_long_rays();
        let (Some(first), Some(last), true) = (goals.first(), goals.last(), is_of_use) else {
            return Self::NONE;
        };
        let cols = goals.iter().map(|goal| goal.col);
        let corners = [
            Cell::new(first.row, cols.clone().min().unwrap_or(0)),
            Cell::new(last.row, cols.max().unwrap_or(0)),
        ];
        let best_pace = |length: fn(Offset) -> u64| {
            // The cap keeps the products small, and only weakens the bound.
            let pace = |stride: &Stride| {
                let ticks = stride
                    .ticks
                    .saturating_add(stride.ticks_per_cell.saturating_mul(stride.most.into()));
                (ticks.min(1 << 32), length(stride.step) * u64::from(stride.most))
            };
            let paces = table.strides().map(pace).filter(|&(_, cells)| cells > 0);
            paces.min_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1))).unwrap_or((0, 1))
        };
        Self { corners, paces: [best_pace(Offset::taxicab), best_pace(Offset::span)] }
    }

    #[inline]
    pub fn from(&self, at: Cell) -> Tick {
        let [first, last] = self.corners;
        let gap = at.offset_to(Cell::new(
            at.row.clamp(first.row, last.row),
            at.col.clamp(first.col, last.col),
        ));
        let ticks = |cells: u64, (ticks, length): (Tick, u64)| (cells * ticks).div_ceil(length);
        ticks(gap.taxicab(), self.paces[0]).max(ticks(gap.span(), self.paces[1]))
    }
}

/// For each cell, the orthogonal steps to the nearest target, through walls.
pub(super) fn distances(size: Size, targets: &[Cell]) -> Vec<u32> {
    let cols = size.cols as usize;
    let mut distances = vec![u32::MAX / 2; size.area()];
    targets.iter().for_each(|&target| distances[size.index(target)] = 0);
    // One pass takes the ways from above and the left. Reversing the map gives the other two.
    for _ in 0..2 {
        for index in 0..distances.len() {
            let before = [index.checked_sub(cols), (index % cols > 0).then(|| index - 1)];
            distances[index] = before
                .into_iter()
                .flatten()
                .fold(distances[index], |best, other| best.min(distances[other] + 1));
        }
        distances.reverse();
    }
    distances
}
