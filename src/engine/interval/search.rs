//! The search itself. A label is a state with all the ticks at which one way there can be in it.
//!
//! Carrying whole sets is what keeps it exact for a mover that cannot stop, or loses speed by
//! stopping. Where the mover may wait, a set grows to the cell's safe interval.

use super::coverage::Coverage;
use super::departures::{Cursor, Departures};
use super::estimate::Estimate;
use super::windows::Windows;
use crate::compile::{Compiled, Landing, Pack, Packs, PoseId, Test};
use crate::engine::budget::bytes_of;
use crate::engine::calendar::Calendar;
use crate::engine::{Budget, Search, Stop};
use crate::problem::{Cell, HORIZON, NEVER, Tick};
use crate::route::{Action, Step};

/// Rounds of listing departures before the rest is put back in the queue.
const ROUNDS_AT_A_TIME: usize = 6;

/// An action from a label, and the state that it leads to.
#[derive(Clone, Copy)]
struct Edge {
    /// The index of the label that it leaves.
    from: u32,
    action: Action,
    /// For a move, the index of the stride in the pose that it leaves.
    stride: u32,
    ticks: Tick,
    at: Cell,
    pose: PoseId,
    pack: Pack,
}

#[derive(Clone, Copy)]
struct Label {
    edge: Edge,
    /// Each window begins with an arrival.
    windows: Windows,
}

enum Event {
    Arrive(Label),
    /// The edge has departures left to list.
    Resume(Edge, Cursor),
    /// The label with this index meets the goal at this tick.
    Finish(u32, Tick),
}

/// What edges are offered to.
struct Queue<'c> {
    compiled: &'c Compiled,
    estimate: Estimate,
    coverage: Coverage,
    events: Calendar<Event>,
    /// The events of the present estimate. The newest goes first, which heads for the goal.
    due: Vec<Event>,
    now: Tick,
}

struct Searcher<'c> {
    compiled: &'c Compiled,
    queue: Queue<'c>,
    packs: Packs<'c>,
    labels: Vec<Label>,
    tests: Vec<Test<'c>>,
}

pub(super) fn to_goal(compiled: &Compiled, budget: &mut Budget) -> Search {
    let mut searcher = Searcher::new(compiled, Estimate::new(compiled));
    let finish = searcher.run(budget, |searcher, label| {
        let Label { edge, windows } = label;
        let is_goal = compiled.table.pose(edge.pose).is_final
            && compiled.goals.binary_search(&edge.at).is_ok()
            && searcher.packs.is_complete(edge.pack)
            && !must_jump(compiled, edge);
        match (is_goal, compiled.must_stay) {
            (false, _) => NEVER,
            (true, false) => windows.start,
            (true, true) => windows.next_member(compiled.world.free_for_good_from(edge.at)),
        }
    })?;
    Ok(finish.map(|(label, tick)| searcher.trace_back(label, tick)))
}

/// The fastest route to a reachable cell with the least score.
pub(super) fn to_least(
    compiled: &Compiled,
    score: impl Fn(Cell) -> u32,
    budget: &mut Budget,
) -> Search {
    let mut searcher = Searcher::new(compiled, Estimate::NONE);
    searcher.run(
        budget,
        |_, label| if score(label.edge.at) == 0 { label.windows.start } else { NEVER },
    )?;
    let best = (0..)
        .zip(&searcher.labels)
        .min_by_key(|(_, label)| (score(label.edge.at), label.windows.start));
    Ok(best.map(|(index, label)| searcher.trace_back(index, label.windows.start)))
}

fn must_jump(compiled: &Compiled, edge: &Edge) -> bool {
    edge.action == Action::Move && !compiled.world.kind(edge.at).forced_portals.is_empty()
}

/// Whether the mover can wait after the edge, with nothing changing but the tick.
fn lingers(compiled: &Compiled, edge: &Edge) -> bool {
    compiled.table.pose(edge.pose).after_wait == Some(edge.pose)
        && compiled.world.allows_stop(edge.at)
        && !must_jump(compiled, edge)
}

impl Queue<'_> {
    fn push(&mut self, estimate: Tick, event: Event) {
        if estimate <= self.now {
            self.due.push(event);
        } else {
            self.events.push(estimate, event);
        }
    }

    fn pop(&mut self) -> Option<Event> {
        if self.due.is_empty() {
            self.now = self.events.next_tick()?;
            self.events.take(self.now, &mut self.due);
        }
        self.due.pop()
    }

    /// Queues the edge's first few arrivals, and a reminder for the rest.
    fn offer(
        &mut self,
        edge: Edge,
        departures: &Departures<'_, '_>,
        resumed: Option<Cursor>,
        packs: &Packs<'_>,
    ) {
        let (compiled, world) = (self.compiled, &self.compiled.world);
        let state = (world.size.index(edge.at), edge.pose);
        let reach = if must_jump(compiled, &edge) {
            0
        } else {
            self.coverage.reach(state, edge.pack, packs)
        };
        if reach == NEVER {
            return;
        }
        let mut cursor = resumed
            .unwrap_or(Cursor::from(departures.source.start.max(reach.saturating_sub(edge.ticks))));
        let (lingers, rest) = (lingers(compiled, &edge), self.estimate.from(edge.at));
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
            if let Some(windows) = departures
                .advance(&mut cursor, waits_until)
                .map(|windows| windows.delayed(edge.ticks))
            {
                self.push(windows.start + rest, Event::Arrive(Label { edge, windows }));
            }
        }
        if cursor.tick != NEVER {
            self.push(cursor.tick + edge.ticks + rest, Event::Resume(edge, cursor));
        }
    }
}

impl<'c> Searcher<'c> {
    fn new(compiled: &'c Compiled, estimate: Estimate) -> Self {
        let Compiled { world, table, start_tick, .. } = compiled;
        let coverage = Coverage::new(
            world.size.area() + world.portal_ends.len(),
            table.poses.len(),
            world.rhythm(),
        );
        let events = Calendar::new(*start_tick, 1024);
        let mut queue =
            Queue { compiled, estimate, coverage, events, due: Vec::new(), now: *start_tick };
        let mut packs = Packs::new(&compiled.stores);
        let at_the_start =
            Departures { source: Windows::single(*start_tick, start_tick + 1), tests: &[] };
        for &at in &compiled.starts {
            let pack = compiled.starting_pack(&mut packs, at);
            for &pose in &table.starts {
                let edge =
                    Edge { from: 0, action: Action::Start, stride: 0, ticks: 0, at, pose, pack };
                queue.offer(edge, &at_the_start, None, &packs);
            }
        }
        Self { compiled, queue, packs, labels: Vec::new(), tests: Vec::new() }
    }

    /// `finishes_at` gives the tick at which a label ends the search, or [`NEVER`].
    fn run(
        &mut self,
        budget: &mut Budget,
        finishes_at: impl Fn(&Self, &Label) -> Tick,
    ) -> Result<Option<(u32, Tick)>, Stop> {
        let compiled = self.compiled;
        while let Some(event) = self.queue.pop() {
            let Queue { coverage, events, due, now, .. } = &self.queue;
            let held = || {
                coverage.bytes()
                    + events.bytes()
                    + bytes_of(due)
                    + bytes_of(&self.labels)
                    + self.packs.bytes()
            };
            budget.spend(*now, 8 + self.tests.len() + compiled.world.body.area(), held)?;
            match event {
                Event::Finish(label, tick) => return Ok(Some((label, tick))),
                Event::Resume(edge, cursor) => self.resume(edge, cursor),
                Event::Arrive(label @ Label { edge, windows }) => {
                    let state = (compiled.world.size.index(edge.at), edge.pose);
                    let new = match must_jump(compiled, &edge) {
                        true => Some(windows),
                        false => self.queue.coverage.admit(state, edge.pack, windows, &self.packs),
                    };
                    let Some(new) = new else { continue };
                    let index = u32::try_from(self.labels.len()).map_err(|_| Stop::Memory)?;
                    self.labels.push(label);
                    let finish = finishes_at(self, &label);
                    if finish == self.queue.now {
                        return Ok(Some((index, finish)));
                    } else if finish != NEVER {
                        self.queue.push(finish, Event::Finish(index, finish));
                    }
                    self.expand(index, new);
                }
            }
        }
        Ok(None)
    }

    fn expand(&mut self, from: u32, source: Windows) {
        let (compiled, here) = (self.compiled, self.labels[from as usize].edge);
        let (world, pose) = (&compiled.world, compiled.table.pose(here.pose));
        if must_jump(compiled, &here) {
            return world
                .kind(here.at)
                .forced_portals
                .iter()
                .for_each(|&portal| self.jump(from, source, portal));
        }
        for &portal in &world.kind(here.at).portals {
            // Whoever gets to a portal's far cells first need not be followed by the others.
            let hub = (world.size.area() + portal as usize, here.pose);
            if let Some(source) = self.queue.coverage.admit(hub, here.pack, source, &self.packs) {
                self.jump(from, source, portal);
            }
        }
        if world.allows_stop(here.at) {
            // A wait that leaves the pose alone is in the label's windows already.
            for (action, ticks, pose) in pose.stands().filter(|&(.., to)| to != here.pose) {
                self.offer_in_place(Edge { from, action, ticks, pose, ..here }, source, None);
            }
        }
        (0..pose.strides.len() as u32)
            .for_each(|stride| self.offer_stride(from, stride, source, None));
    }

    fn resume(&mut self, edge: Edge, cursor: Cursor) {
        let source = self.labels[edge.from as usize].windows;
        match edge.action {
            Action::Move => {
                self.offer_stride(edge.from, edge.stride, source, Some((edge.at, cursor)))
            }
            _ => self.offer_in_place(edge, source, Some(cursor)),
        }
    }

    /// Offers a turn, a wait or a jump: each needs only its last cell, for all of its ticks.
    fn offer_in_place(&mut self, edge: Edge, source: Windows, resumed: Option<Cursor>) {
        self.tests.clear();
        self.compiled.world.require_free(&mut self.tests, edge.at, 0, edge.ticks);
        self.queue.offer(edge, &Departures { source, tests: &self.tests }, resumed, &self.packs);
    }

    /// Offers every landing of a stride, or takes one of them up again.
    fn offer_stride(
        &mut self,
        from: u32,
        number: u32,
        source: Windows,
        resumed: Option<(Cell, Cursor)>,
    ) {
        let (compiled, here) = (self.compiled, self.labels[from as usize].edge);
        let stride = &compiled.table.pose(here.pose).strides[number as usize];
        compiled.world.follow(
            (here.at, here.pack),
            stride,
            &mut self.packs,
            &mut self.tests,
            |landing, tests, packs| {
                let Landing { at, ticks, pack } = landing;
                if resumed.is_none_or(|(wanted, _)| wanted == at) {
                    let edge = Edge {
                        from,
                        action: Action::Move,
                        stride: number,
                        ticks,
                        at,
                        pose: stride.to,
                        pack,
                    };
                    self.queue.offer(
                        edge,
                        &Departures { source, tests },
                        resumed.map(|(_, cursor)| cursor),
                        packs,
                    );
                }
            },
        );
    }

    fn jump(&mut self, from: u32, source: Windows, portal: u32) {
        let (world, here) = (&self.compiled.world, self.labels[from as usize].edge);
        for &at in world.portal_ends[portal as usize].iter().filter(|&&at| at != here.at) {
            if world.kinds_under(at).all(|kind| self.packs.holds(here.pack, &kind.needs)) {
                let pack = world.pick_up(&mut self.packs, here.pack, at);
                let pack = self.packs.meet_waypoints(pack, world.kind(at));
                self.offer_in_place(
                    Edge { from, action: Action::Jump, ticks: 0, at, pack, ..here },
                    source,
                    None,
                );
            }
        }
    }

    fn trace_back(&self, mut index: u32, mut tick: Tick) -> Vec<Step> {
        let compiled = self.compiled;
        let mut steps = Vec::new();
        loop {
            let Label { edge, windows } = self.labels[index as usize];
            let arrival = windows
                .unfinished_at(tick)
                .filter(|_| lingers(compiled, &edge))
                .map_or(tick, |rest| rest.start);
            if arrival < tick {
                steps.push(compiled.step(Action::Wait, tick, edge.at, edge.pose));
            }
            let before = self.labels[edge.from as usize].edge;
            steps.push(match edge.action {
                Action::Move => {
                    let stride = &compiled.table.pose(before.pose).strides[edge.stride as usize];
                    compiled.move_step(stride, arrival, before.at, edge.at)
                }
                action => compiled.step(action, arrival, edge.at, edge.pose),
            });
            if edge.action == Action::Start {
                steps.reverse();
                return steps;
            }
            (index, tick) = (edge.from, arrival - edge.ticks);
        }
    }
}
