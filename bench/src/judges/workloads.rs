//! Seeded judge inputs.

use std::fmt::Write;

use fastrand::Rng;
use tickpath::formats::Judge;

use crate::layouts::{Ground, Layout, block_goal};

#[derive(Clone, Copy)]
pub struct Workload {
    pub judge: Judge,
    pub layout: Layout,
    pub side: usize,
    pub has_route: bool,
}

impl Workload {
    pub fn all(judge: Judge) -> impl Iterator<Item = Self> {
        let sides = [if judge == Judge::Bridges { 10 } else { 100 }, 1024, 2048, 4096];
        let all = sides.into_iter().flat_map(move |side| {
            Layout::ALL.into_iter().flat_map(move |layout| {
                [true, false].map(|has_route| Self { judge, layout, side, has_route })
            })
        });
        all.filter(Self::flat_can_run)
    }

    /// On an open map the runner has billions of states at side 4096: minutes for each search.
    pub fn flat_can_run(&self) -> bool {
        (self.judge, self.side, self.layout) != (Judge::Runner, 4096, Layout::Open)
    }

    /// Beyond these its hash tables take many gigabytes, and minutes to fill.
    pub fn peer_can_run(&self) -> bool {
        match (self.judge, self.layout, self.has_route) {
            (Judge::Runner, Layout::Open, false) => self.side < 1024,
            (Judge::Runner, ..) => self.side <= 1024,
            _ => self.side <= 2048,
        }
    }

    pub fn name(&self) -> String {
        format!(
            "{} {} {}{}",
            self.judge,
            self.side,
            self.layout.name(),
            if self.has_route { "" } else { ", blocked" }
        )
    }

    pub fn text(&self) -> String {
        let Self { judge, layout, side, .. } = *self;
        let random = &mut Rng::with_seed(side as u64 * 16 + layout as u64);
        // The runner cannot hold speed 1, so it gets stuck in corridors one cell wide.
        let ground = layout.generate(side, if judge == Judge::Runner { 3 } else { 1 }, random);
        let mut blocked = vec![Ground::Floor; side * side];
        if !self.has_route {
            block_goal(&mut blocked, side);
        }
        let mut text = match judge {
            Judge::Robot => format!("{side} {side}\n"),
            Judge::Runner => format!("{side}\n"),
            _ => format!("{side} 7\n"),
        };
        for (index, (&ground, &blocked)) in ground.iter().zip(&blocked).enumerate() {
            let value = self.value(ground, (index / side, index % side), random);
            let wall = usize::from(judge != Judge::Bridges);
            let separator = if (index + 1) % side == 0 { '\n' } else { ' ' };
            write!(text, "{}{separator}", if blocked == Ground::Wall { wall } else { value })
                .expect("a string takes all");
        }
        if judge == Judge::Robot {
            text += &format!("1 1 1\n{side} {side} 3\n");
        }
        text
    }

    fn value(&self, ground: Ground, (row, col): (usize, usize), random: &mut Rng) -> usize {
        let is_corner = row == col && (row == 0 || row == self.side - 1);
        match (self.judge, self.layout, ground) {
            (Judge::Runner, Layout::Random, Ground::Wall) => random.usize(1..=self.side),
            (Judge::Robot | Judge::Runner, _, ground) => usize::from(ground == Ground::Wall),
            (_, _, Ground::Wall) => 0,
            (_, Layout::Rooms, Ground::Door) => random.usize(2..=20),
            (_, Layout::Maze | Layout::Random, _) => {
                let may_be_bridge =
                    !is_corner && (self.layout == Layout::Random || ground == Ground::Door);
                if may_be_bridge && random.u8(0..10) == 0 { random.usize(2..=20) } else { 1 }
            }
            _ => 1,
        }
    }
}
