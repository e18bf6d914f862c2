//! Labels, and the queue that actions are offered to.

use super::coverage::Coverage;
use super::departures::{Cursor, Departures};
use super::estimate::Estimate;
use super::windows::Windows;
use crate::compile::{Compiled, Pack, Packs, PoseId};
use crate::engine::budget::bytes_of;
use crate::engine::calendar::Calendar;
use crate::problem::{Cell, HORIZON, NEVER, Tick};
use crate::route::Action;

/// Rounds of listing departures before the rest is put back in the queue.
const ROUNDS_AT_A_TIME: usize = 6;

/// An action from a label, and the state that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The index of the label that it leaves.
    pub from: u32,
    pub action: Action,
    /// For a move, the index of the stride in the pose that it leaves.
    pub stride: u32,
    pub ticks: Tick,
    pub at: Cell,
    pub pose: PoseId,
    pub pack: Pack,
}

impl Edge {
    pub fn must_jump(&self, compiled: &Compiled) -> bool {
        self.action == Action::Move && !compiled.world.kind(self.at).forced_portals.is_empty()
    }

    /// Whether the mover can wait afterwards, with nothing changing but the tick.
    pub fn lingers(&self, compiled: &Compiled) -> bool {
        compiled.table.pose(self.pose).after_wait == Some(self.pose)
            && compiled.world.allows_stop(self.at)
            && !self.must_jump(compiled)
    }
}

/// A state, with all the ticks at which one way there can be in it.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub edge: Edge,
    /// Each window begins with an arrival.
    pub windows: Windows,
}

pub(super) enum Event {
    Arrive(Label),
    /// The edge has departures from these windows left to list.
    Resume(Box<(Edge, Windows, Cursor)>),
    /// The label with this index ends the search at this tick.
    Finish(u32, Tick),
}

pub(super) struct Queue<'c> {
    compiled: &'c Compiled,
    /// Whether the clock counts. Without it every timetable is open.
    timed: bool,
    estimate: Estimate,
    pub coverage: Coverage,
    events: Calendar<Event>,
    /// The events of the present estimate. The newest goes first, which heads for the goal.
    due: Vec<Event>,
    /// No route arrives before this.
    pub now: Tick,
}

impl<'c> Queue<'c> {
    pub fn new(compiled: &'c Compiled, estimate: Estimate, timed: bool) -> Self {
        let Compiled { world, table, start_tick, .. } = compiled;
        let rhythm = if timed { world.rhythm() } else { (0, 1) };
        let coverage =
            Coverage::new(world.size.area() + world.portal_ends.len(), table.poses.len(), rhythm);
        let events = Calendar::new(*start_tick, 1024);
        Self { compiled, timed, estimate, coverage, events, due: Vec::new(), now: *start_tick }
    }

    pub fn push(&mut self, estimate: Tick, event: Event) {
        if estimate <= self.now {
            self.due.push(event);
        } else {
            self.events.push(estimate, event);
        }
    }

    pub fn pop(&mut self) -> Option<Event> {
        if self.due.is_empty() {
            self.now = self.events.next_tick()?;
            self.events.take(self.now, &mut self.due);
        }
        self.due.pop()
    }

    pub fn bytes(&self) -> usize {
        self.coverage.bytes() + self.events.bytes() + bytes_of(&self.due)
    }

    /// Queues the edge's first few arrivals, and a reminder for the rest.
    pub fn offer(
        &mut self,
        edge: Edge,
        departures: Departures<'_, '_>,
        resumed: Option<Cursor>,
        packs: &Packs<'_>,
    ) {
        let (compiled, world) = (self.compiled, &self.compiled.world);
        let (state, must_jump) = ((world.size.index(edge.at), edge.pose), edge.must_jump(compiled));
        let reach = if must_jump { 0 } else { self.coverage.reach(state, edge.pack, packs) };
        if reach == NEVER {
            return;
        }
        let departures =
            if self.timed { departures } else { Departures { tests: &[], ..departures } };
        let mut cursor = resumed
            .unwrap_or(Cursor::from(departures.source.start.max(reach.saturating_sub(edge.ticks))));
        let (lingers, rest) = (self.timed && edge.lingers(compiled), self.estimate.from(edge.at));
        let waits_until = |departure: Tick| {
            let blocked = lingers.then(|| world.next_blocked(edge.at, departure + edge.ticks))?;
            Some(if blocked == NEVER {
                NEVER
            } else {
                blocked.saturating_sub(edge.ticks).max(departure + 1)
            })
        };
        for _ in 0..ROUNDS_AT_A_TIME {
            if cursor.tick > HORIZON {
                break;
            }
            let Some(windows) = departures.advance(&mut cursor, waits_until) else { continue };
            let windows = windows.delayed(edge.ticks);
            if must_jump || self.coverage.promise(state, edge.pack, windows, packs) {
                self.push(windows.start + rest, Event::Arrive(Label { edge, windows }));
            }
        }
        if cursor.tick != NEVER {
            self.push(
                cursor.tick + edge.ticks + rest,
                Event::Resume(Box::new((edge, departures.source, cursor))),
            );
        }
    }
}
