//! Things that follow a path.

use super::bounds::Tick;
use super::geometry::{Cell, Size};

/// Something that follows a path and must not be met: an `[[obstacles]]` entry.
#[derive(Clone, Debug)]
#[must_use]
pub struct Obstacle {
    pub(crate) path: Vec<Cell>,
    pub(crate) ticks_per_cell: Tick,
    pub(crate) tick: Tick,
    pub(crate) size: Size,
    pub(crate) then: Then,
}

/// What an obstacle does at the end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Then {
    /// It stays on the last cell for ever.
    #[default]
    Stay,
    /// It is gone after its time on the last cell.
    Vanish,
    /// It retraces the path to and fro, each end counting once.
    Reverse,
    /// It goes on from the last cell to the first, round and round.
    Repeat,
}

impl Obstacle {
    /// Neighbours in the path share a row or a column, and the cells between them are filled in.
    /// A repeated cell is a pause.
    pub fn along(path: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let path = path.into_iter().map(Into::into).collect();
        Self { path, ticks_per_cell: 1, tick: 0, size: Size::ONE, then: Then::Stay }
    }

    /// How long it spends on each cell; 1 by default.
    pub fn ticks_per_cell(self, ticks: Tick) -> Self {
        Self { ticks_per_cell: ticks, ..self }
    }

    /// When it appears on the first cell; 0 by default.
    pub fn tick(self, tick: Tick) -> Self {
        Self { tick, ..self }
    }

    /// The cells that it covers. The path is that of the top-left one.
    pub fn size(self, rows: u32, cols: u32) -> Self {
        Self { size: Size { rows, cols }, ..self }
    }

    /// What it does at the end of its path.
    pub fn then(self, then: Then) -> Self {
        Self { then, ..self }
    }

    pub(crate) fn loops(&self) -> bool {
        matches!(self.then, Then::Reverse | Then::Repeat)
    }

    /// No fewer than [`Self::stays`] lists, found without listing them.
    pub(crate) fn most_stays(&self) -> u64 {
        let one_way: u64 =
            self.path.windows(2).map(|pair| pair[0].offset_to(pair[1]).span().max(1)).sum();
        one_way * if self.loops() { 2 } else { 1 } + 1
    }

    /// The top-left cell for each stay of `ticks_per_cell`: the whole journey, or one lap.
    pub(crate) fn stays(&self) -> Vec<Cell> {
        let mut stays = vec![self.path[0]];
        let extend = |stays: &mut Vec<Cell>, from: Cell, to: Cell| {
            let leg = from.offset_to(to);
            let steps = 1..=leg.span().max(1) as i64;
            stays.extend(steps.map(|step| from.shifted(leg.signum().times(step))));
        };
        for pair in self.path.windows(2) {
            extend(&mut stays, pair[0], pair[1]);
        }
        let (first, last) = (stays[0], stays[stays.len() - 1]);
        match self.then {
            Then::Reverse => stays.extend(stays.clone().iter().rev().skip(1)),
            Then::Repeat if first != last => extend(&mut stays, last, first),
            _ => {}
        }
        if self.loops() && stays.len() > 1 {
            // The return to the first cell opens the next lap.
            stays.pop();
        }
        stays
    }
}
