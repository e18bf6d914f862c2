//! The ways in which the mover changes cells.

use std::ops::{Range, RangeInclusive};

use super::bounds::Tick;
use super::geometry::{Direction, Offset};

/// One way of moving: a `[[moves]]` entry of a scenario file.
///
/// The default is a single orthogonal step of one tick.
#[derive(Clone, Debug)]
#[must_use]
pub struct Move {
    pub(crate) path: Path,
    pub(crate) distance: Distance,
    pub(crate) cut_corners: bool,
    pub(crate) ticks: Tick,
    pub(crate) ticks_per_cell: Tick,
    pub(crate) spends: Option<String>,
    pub(crate) from: Option<String>,
    pub(crate) to: Option<String>,
    pub(crate) occupies: Option<Vec<Range<Tick>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    Go(Vec<Direction>),
    Leap(Vec<Offset>),
}

/// How many cells a `go` move covers. A number or an inclusive range converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distance {
    /// From the first number of cells to the second, as the mover likes.
    Between(u32, u32),
    /// Any number of cells.
    Any,
    /// At least one cell, until a wall, a forbidden corner or the border stops it.
    Slide,
}

impl From<u32> for Distance {
    fn from(cells: u32) -> Self {
        Self::Between(cells, cells)
    }
}

impl From<RangeInclusive<u32>> for Distance {
    fn from(cells: RangeInclusive<u32>) -> Self {
        Self::Between(*cells.start(), *cells.end())
    }
}

impl Default for Move {
    fn default() -> Self {
        Self::go(Direction::ORTHOGONAL)
    }
}

impl Move {
    /// A single orthogonal step of one tick.
    pub fn new() -> Self {
        Self::default()
    }

    /// A move in a straight line, through every cell on the way, in one of these directions.
    pub fn go(directions: impl IntoIterator<Item = Direction>) -> Self {
        Self::along(Path::Go(directions.into_iter().collect()))
    }

    /// A single step to the cell at one of these `(rows, columns)` offsets, whatever the heading.
    pub fn leap(offsets: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let offsets = offsets.into_iter().map(|(rows, cols)| Offset::new(rows.into(), cols.into()));
        Self::along(Path::Leap(offsets.collect()))
    }

    /// The eight leaps of a knight in chess.
    pub fn knight() -> Self {
        Self::leap([(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)])
    }

    fn along(path: Path) -> Self {
        Self {
            path,
            distance: 1.into(),
            cut_corners: false,
            ticks: 1,
            ticks_per_cell: 0,
            spends: None,
            from: None,
            to: None,
            occupies: None,
        }
    }

    /// How far a `go` move goes: `3`, `1..=3`, [`Distance::Any`] or [`Distance::Slide`].
    pub fn distance(self, cells: impl Into<Distance>) -> Self {
        Self { distance: cells.into(), ..self }
    }

    /// With `true`, a diagonal step may pass a wall on either side.
    pub fn cut_corners(self, allowed: bool) -> Self {
        Self { cut_corners: allowed, ..self }
    }

    /// The fixed part of the duration. Zero is legal.
    pub fn ticks(self, ticks: Tick) -> Self {
        Self { ticks, ..self }
    }

    /// Added to the duration for each cell entered.
    pub fn ticks_per_cell(self, ticks: Tick) -> Self {
        Self { ticks_per_cell: ticks, ..self }
    }

    /// Each use takes one of this supply, before it departs.
    pub fn spends(self, supply: impl Into<String>) -> Self {
        Self { spends: Some(supply.into()), ..self }
    }

    /// The mode that the move needs.
    pub fn from_mode(self, mode: impl Into<String>) -> Self {
        Self { from: Some(mode.into()), ..self }
    }

    /// The mode in which the move leaves the mover.
    pub fn to_mode(self, mode: impl Into<String>) -> Self {
        Self { to: Some(mode.into()), ..self }
    }

    /// For the cell left and each cell entered, the ticks after departure at which it must be
    /// free. This replaces the usual tests, and needs one fixed distance.
    pub fn occupies(self, ticks: impl IntoIterator<Item = Range<Tick>>) -> Self {
        Self { occupies: Some(ticks.into_iter().collect()), ..self }
    }

    /// The least and the most steps that it takes.
    pub(crate) fn steps(&self) -> (u32, u32) {
        match (&self.path, self.distance) {
            (Path::Leap(_), _) => (1, 1),
            (_, Distance::Between(least, most)) => (least, most),
            (_, Distance::Any | Distance::Slide) => (1, u32::MAX),
        }
    }

    pub(crate) fn slides(&self) -> bool {
        matches!((&self.path, self.distance), (Path::Go(_), Distance::Slide))
    }
}
