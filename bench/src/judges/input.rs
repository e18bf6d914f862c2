//! A judge input as a hand-written program would hold it, and that program's fast reader.

use tickpath::formats::Judge;

/// A map with a border one cell wide, in reading order.
pub struct Grid<T> {
    pub cells: Vec<T>,
    /// The length of a row, with the border.
    pub width: usize,
}

impl<T: Copy> Grid<T> {
    fn read(
        numbers: &mut Numbers<'_>,
        rows: usize,
        cols: usize,
        border: T,
        value: impl Fn(usize) -> T,
    ) -> Self {
        let width = cols + 2;
        let mut cells = vec![border; width * (rows + 2)];
        for row in cells.chunks_exact_mut(width).skip(1).take(rows) {
            row[1..=cols].iter_mut().for_each(|cell| *cell = value(numbers.next()));
        }
        Self { cells, width }
    }

    /// North, east, south and west.
    pub fn steps(&self) -> [isize; 4] {
        [-(self.width as isize), 1, self.width as isize, -1]
    }

    pub fn first(&self) -> usize {
        self.width + 1
    }

    pub fn last(&self) -> usize {
        self.cells.len() - self.width - 2
    }
}

/// A cell and a heading.
pub type Pose = (usize, usize);

pub const ROBOT_WALL: u8 = 0xff;
pub const BRIDGES_BORDER: u8 = 0xff;

pub enum Input {
    Robot {
        grid: Grid<u8>,
        start: Pose,
        goal: Pose,
    },
    /// Each cell's last open tick. The border's is 0, and so is that of a cell that closes at 1.
    Runner(Grid<u16>),
    Bridges {
        grid: Grid<u8>,
        period: u32,
    },
}

impl Input {
    pub fn parse(judge: Judge, text: &[u8]) -> Self {
        let numbers = &mut Numbers { text, at: 0 };
        let side = numbers.next();
        match judge {
            Judge::Robot => {
                let cols = numbers.next();
                let grid =
                    Grid::read(numbers, side, cols, ROBOT_WALL, |cell| cell as u8 * ROBOT_WALL);
                let [start, goal] = [(); 2].map(|()| {
                    (numbers.next() * grid.width + numbers.next(), [1, 3, 2, 0][numbers.next() - 1])
                });
                Self::Robot { grid, start, goal }
            }
            Judge::Runner => Self::Runner(Grid::read(numbers, side, side, 0, |closes| {
                (closes as u16).wrapping_sub(1)
            })),
            _ => {
                let period = numbers.next() as u32;
                Self::Bridges {
                    grid: Grid::read(numbers, side, side, BRIDGES_BORDER, |cell| cell as u8),
                    period,
                }
            }
        }
    }
}

struct Numbers<'a> {
    text: &'a [u8],
    at: usize,
}

impl Numbers<'_> {
    #[inline]
    fn next(&mut self) -> usize {
        while self.text[self.at] < b'0' {
            self.at += 1;
        }
        let mut value = 0;
        while let digit @ b'0'.. = self.text[self.at] {
            value = value * 10 + usize::from(digit - b'0');
            self.at += 1;
        }
        self.at += 1;
        value
    }
}

/// Whether the runner may be in a cell at a tick after the first.
#[inline]
pub fn is_open(last_open: u16, tick: u32) -> bool {
    u32::from(last_open) >= tick.min(u16::MAX.into())
}

/// The arrival tick and the layer after a step of the bridges walker, if it is legal.
#[inline]
pub fn bridges_step(
    grid: &Grid<u8>,
    period: u32,
    from: usize,
    to: usize,
    tick: u32,
    built: bool,
) -> Option<(u32, bool)> {
    let cells = &grid.cells;
    let cliff = |step: usize| cells[to - step] == 0 || cells[to + step] == 0;
    match cells[to] {
        1 => Some((tick + 1, built)),
        BRIDGES_BORDER => None,
        _ if cells[from] != 1 => None,
        0 if built || (cliff(1) && cliff(grid.width)) => None,
        0 => Some(((tick + 1).next_multiple_of(period), true)),
        own => Some(((tick + 1).next_multiple_of(own.into()), built)),
    }
}
