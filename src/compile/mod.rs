//! Turns a problem into what the tuned engines see: a world and a motion table.

mod bars;
mod erosion;
mod hazards;
mod inventory;
mod kinds;
mod masks;
mod motions;
mod passage;
mod tiles;
mod traffic;
mod world;

use std::sync::Arc;

use crate::problem::{Cell, Definition, Direction, Tick};
use crate::route::{Action, Names, Step};
pub(crate) use bars::{Bar, Test};
pub(crate) use hazards::Spread;
pub(crate) use inventory::{Change, Pack, Packs, Stores};
pub(crate) use kinds::Kind;
pub(crate) use motions::{MotionTable, Pose, PoseId, Stride};
pub(crate) use passage::Landing;
pub(crate) use tiles::{Mask, Tiling, each_bit, neighbours_inside, spill};
pub(crate) use world::World;

pub(crate) struct Compiled {
    pub world: World,
    pub table: MotionTable,
    pub stores: Stores,
    pub start_tick: Tick,
    /// The start cells that are free at the start, in reading order.
    pub starts: Vec<Cell>,
    /// The goal cells on which the mover fits, in reading order.
    pub goals: Vec<Cell>,
    /// The goal cell must remain free for ever.
    pub must_stay: bool,
    /// Per pose, the names of a step that spends nothing.
    pose_names: Vec<Option<Arc<Names>>>,
}

impl Compiled {
    /// Roughly the memory that compiling takes beyond a few bytes a cell. Obstacles and hazards
    /// can ask for far more than their text suggests.
    pub fn bytes_for(problem: &Definition) -> usize {
        let (map, hazards) = (problem.map.size, problem.hazards.len() as u64);
        let spreading = map.area() as u64 * (hazards.min(1) * 8 + hazards / 2);
        let obstacles = problem.obstacles.iter().map(|obstacle| traffic::bytes_for(obstacle, map));
        usize::try_from(obstacles.fold(spreading, u64::saturating_add)).unwrap_or(usize::MAX)
    }

    pub fn new<E>(problem: &Definition, may_go_on: traffic::Pulse<'_, E>) -> Result<Self, E> {
        let stores = Stores::new(problem);
        let world = World::new(problem, &stores, may_go_on)?;
        let table = MotionTable::new(problem, &stores);
        let start_tick = problem.start.tick;
        let mut starts = problem.start.at.cells(&problem.map);
        world.retain_free(&mut starts, start_tick);
        let mut goals = problem.goal.at.cells(&problem.map);
        goals.retain(|&at| world.fits(at));
        let names = |pose: &Pose| Names::shared(pose.mode.as_deref(), Vec::new());
        let pose_names = table.poses.iter().map(names).collect();
        Ok(Self {
            world,
            table,
            stores,
            start_tick,
            starts,
            goals,
            must_stay: problem.goal.stay,
            pose_names,
        })
    }

    /// For a mover with one pose and one simple stride in each orthogonal direction, those strides.
    /// A direction has none where the map is one cell wide that way.
    pub fn compass_strides(&self) -> Option<[Option<&Stride>; 4]> {
        let ([pose], size) = (&self.table.poses[..], self.world.size) else { return None };
        let strides = Direction::ORTHOGONAL
            .map(|way| pose.strides.iter().find(|stride| stride.direction == Some(way)));
        let extents = [size.rows, size.cols, size.rows, size.cols];
        let fits = strides
            .iter()
            .zip(extents)
            .all(|(stride, extent)| stride.map_or(extent == 1, Stride::is_simple))
            && strides.iter().flatten().count() == pose.strides.len()
            && pose.is_final
            && pose.turns.is_empty();
        fits.then_some(strides)
    }

    /// What the mover holds when it begins on this cell.
    pub fn starting_pack(&self, packs: &mut Packs<'_>, at: Cell) -> Pack {
        let pack = self.world.pick_up(packs, Pack::INITIAL, at);
        packs.meet_waypoints(pack, self.world.kind(at))
    }

    /// The step of an action that is no move, and that ends in `pose`.
    #[inline]
    pub fn step(&self, action: Action, tick: Tick, at: Cell, pose: PoseId) -> Step {
        let Pose { facing, speed, .. } = self.table.poses[pose as usize];
        let names = self.pose_names[pose as usize].clone();
        Step { action, tick, at, facing, speed, move_index: None, names }
    }

    /// The step of a move that ends at `tick`.
    #[inline]
    pub fn move_step(&self, stride: &Stride, tick: Tick, from: Cell, at: Cell) -> Step {
        let mut step = self.thrifty_move_step(stride, tick, at);
        if self.stores.has_supplies() {
            self.note_spending(&mut step, stride, from);
        }
        step
    }

    /// The step of a move that is known to spend nothing.
    #[inline]
    pub fn thrifty_move_step(&self, stride: &Stride, tick: Tick, at: Cell) -> Step {
        Step { move_index: stride.entry, ..self.step(Action::Move, tick, at, stride.to) }
    }

    fn note_spending(&self, step: &mut Step, stride: &Stride, from: Cell) {
        let mut spent: Vec<Change> = stride.spends.into_iter().collect();
        for taken in 1..=stride.steps_between(from, step.at) {
            let entered = from.shifted(stride.step.times(taken.into()));
            spent.extend(self.world.kinds_under(entered).flat_map(|kind| &kind.spends));
        }
        if !spent.is_empty() {
            let names = spent.iter().filter_map(|&change| self.stores.name_spent(change));
            step.names = Names::shared(step.mode(), names.map(str::to_owned).collect());
        }
    }
}
