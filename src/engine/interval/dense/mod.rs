//! Dijkstra with a bucket queue over one flat array, for a world that never changes.

mod plan;

use crate::compile::{Compiled, PoseId};
use crate::engine::calendar::Calendar;
use crate::engine::pages::Zeroed;
use crate::engine::{Budget, Search, Stop};
use crate::problem::{Cell, NEVER, Offset, Tick, Width};
use crate::route::{Action, Step};
use plan::Leg;
pub(crate) use plan::Plan;

/// Why a search in narrow integers ended without an answer.
enum Halt {
    Limit(Stop),
    Overflow,
}

pub(super) fn search(compiled: &Compiled, plan: &Plan<'_>, budget: &mut Budget) -> Search {
    let narrow = if compiled.world.highest_cost() < 1 << 31 {
        solve::<u32>(compiled, plan, budget)
    } else {
        Err(Halt::Overflow)
    };
    let found = match narrow {
        Err(Halt::Overflow) => solve::<u64>(compiled, plan, budget),
        other => other,
    };
    found.map_err(|halt| if let Halt::Limit(stop) = halt { stop } else { Stop::Ticks })
}

/// A leg as distances in the array.
struct Hop {
    leg: Leg,
    step: isize,
    corners: [isize; 2],
    /// For a ray, the fixed ticks of going on the same way from where it lands. Otherwise [`NEVER`].
    again: Tick,
}

/// The map with a border. Each cell has a record: 0 for a wall or else 1 plus its cost, and then
/// for each class the ticks since the start of the best arrival so far.
struct Field<'m, T> {
    records: &'m mut [T],
    record_len: usize,
    border: usize,
    width: usize,
}

impl<'m, T: Width> Field<'m, T> {
    fn new(
        compiled: &Compiled,
        classes: usize,
        memory: &'m mut Option<Zeroed<T>>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (world, size) = (&compiled.world, compiled.world.size);
        let border =
            compiled.table.strides().map(|stride| stride.step.span() as usize).max().unwrap_or(0);
        let (record_len, width) = (classes + 1, size.cols as usize + border);
        let len = (width * (size.rows as usize + 2 * border) + 2 * border) * record_len;
        budget.afford(len * (size_of::<T>() + 4))?;
        u32::try_from(len).map_err(|_| Stop::Memory)?;
        let field = Self { records: memory.insert(Zeroed::new(len)), record_len, border, width };
        field.records.fill(T::narrow(T::MAX));
        field.records.iter_mut().step_by(record_len).for_each(|entry| *entry = T::default());
        for row in 0..size.rows {
            let first = field.record(Cell::new(row, 0));
            let entries = field.records[first..].iter_mut().step_by(record_len);
            for (entry, cost) in entries.zip(world.costs_in_row(row)) {
                *entry = T::narrow(cost.map_or(0, |cost| cost + 1));
            }
        }
        Ok(field)
    }

    fn record(&self, cell: Cell) -> usize {
        ((cell.row as usize + self.border) * self.width + cell.col as usize + self.border)
            * self.record_len
    }

    fn cell(&self, state: usize) -> Cell {
        let index = state / self.record_len - self.border;
        Cell::new((index / self.width - self.border) as u32, (index % self.width) as u32)
    }

    fn hops(&self, plan: &Plan<'_>, legs: &[Leg]) -> Vec<Hop> {
        let distance = |step: Offset| {
            (step.rows as isize * self.width as isize + step.cols as isize)
                * self.record_len as isize
        };
        let hop = |&leg: &Leg| {
            let same = plan.classes[leg.class]
                .legs
                .iter()
                .find(|other| Leg { ticks: leg.ticks, ..**other } == leg);
            let again = same
                .filter(|_| leg.least == 1 && leg.most > 1 && !leg.slides)
                .map_or(NEVER, |same| same.ticks);
            Hop { leg, step: distance(leg.step), corners: leg.step.sides().map(distance), again }
        };
        legs.iter().map(hop).collect()
    }

    /// Calls `land` with each state that a hop from a record reaches earlier than known so far.
    #[inline(always)]
    fn relax(
        &mut self,
        hop: &Hop,
        record: usize,
        ticks: Tick,
        land: impl FnMut(usize, Tick),
    ) -> Result<(), Halt> {
        // The tests that a leg does not need are compiled out.
        match (hop.leg.needs_corners || hop.leg.slides, hop.leg.most) {
            (false, 1) => self.follow::<false, true>(hop, record, ticks, land),
            (false, _) => self.follow::<false, false>(hop, record, ticks, land),
            (true, _) => self.follow::<true, false>(hop, record, ticks, land),
        }
    }

    #[inline(always)]
    fn follow<const LOOKS_AROUND: bool, const ONE_STEP: bool>(
        &mut self,
        &Hop { leg, step, corners, again }: &Hop,
        mut record: usize,
        ticks: Tick,
        mut land: impl FnMut(usize, Tick),
    ) -> Result<(), Halt> {
        let records = &mut self.records[..];
        let entry_after = |records: &[T], record: usize| {
            let entry = |offset: isize| records[record.wrapping_add_signed(offset)].widen();
            let is_cut = LOOKS_AROUND
                && leg.needs_corners
                && (entry(corners[0]) == 0 || entry(corners[1]) == 0);
            if is_cut { 0 } else { entry(step) }
        };
        let mut arrival = ticks + leg.ticks;
        for taken in 1..if ONE_STEP { 2 } else { leg.most + 1 } {
            let entry = entry_after(records, record);
            if entry == 0 {
                break;
            }
            record = record.wrapping_add_signed(step);
            arrival += entry - 1 + leg.ticks_per_cell;
            if (!ONE_STEP && taken < leg.least)
                || (LOOKS_AROUND && leg.slides && entry_after(records, record) != 0)
            {
                continue;
            }
            let known = &mut records[record + 1 + leg.class];
            if arrival < known.widen() {
                *known = T::narrow(arrival);
                land(record + 1 + leg.class, arrival);
            } else if known.widen() == T::MAX {
                return Err(Halt::Overflow);
            } else if !ONE_STEP && again <= arrival - known.widen() {
                // Whoever is here already does the rest of the ray no later, so rays cost no more
                // for being long.
                break;
            }
        }
        Ok(())
    }
}

fn solve<T: Width>(
    compiled: &Compiled,
    plan: &Plan<'_>,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Halt> {
    let mut memory = None;
    let mut field =
        Field::<T>::new(compiled, plan.classes.len(), &mut memory, budget).map_err(Halt::Limit)?;
    let hops: Vec<Vec<Hop>> =
        plan.classes.iter().map(|class| field.hops(plan, &class.legs)).collect();
    let goals: Vec<u32> = compiled.goals.iter().map(|&goal| field.record(goal) as u32).collect();
    let goal_span = goals.first().zip(goals.last()).map_or(0..0, |(&first, &last)| first..last + 1);
    let is_goal = |record: u32| goal_span.contains(&record) && goals.binary_search(&record).is_ok();
    // Each state's predecessor. A record's own index stands for a start on that cell.
    let came = &mut *Zeroed::<u32>::new(field.records.len());
    let longest = hops
        .iter()
        .flatten()
        .map(|hop| hop.leg.ticks + 16 * (hop.leg.ticks_per_cell + compiled.world.highest_cost()))
        .max();
    let mut queue = Calendar::<[u32; 2]>::new(0, longest.unwrap_or(0).min(1 << 15) as usize + 1);
    let mut best = (NEVER, 0);

    for start in compiled.table.starts.iter().map(|&pose| plan.class(pose)) {
        let hops = field.hops(plan, &start.legs);
        for &at in &compiled.starts {
            let record = field.record(at);
            best = best.min(if is_goal(record as u32) { (start.finish, record) } else { best });
            for hop in &hops {
                field.relax(hop, record, 0, |state, ticks| {
                    queue.push(ticks, [state as u32, record as u32])
                })?;
            }
        }
    }
    let mut due = Vec::new();
    while let Some(ticks) = queue.next_tick().filter(|&ticks| ticks < best.0) {
        queue.take(ticks, &mut due);
        let held = || came.len() * (size_of::<T>() + 4) + queue.bytes();
        budget.spend(compiled.start_tick + ticks, due.len(), held).map_err(Halt::Limit)?;
        for &[state, before] in &due {
            if field.records[state as usize].widen() != ticks {
                continue;
            }
            came[state as usize] = before;
            let slot = state % field.record_len as u32;
            let (record, class) = (state - slot, slot as usize - 1);
            if is_goal(record) {
                best = best.min((plan.classes[class].finish.saturating_add(ticks), state as usize));
            }
            for hop in &hops[class] {
                field.relax(hop, record as usize, ticks, |next, ticks| {
                    queue.push(ticks, [next as u32, state])
                })?;
            }
        }
    }
    if best.0 == NEVER {
        return Ok(None);
    }
    budget.spend(compiled.start_tick + best.0, 0, || 0).map_err(Halt::Limit)?;
    let before = |&state: &usize| (state % field.record_len > 0).then(|| came[state] as usize);
    let stop = |state: usize| match state % field.record_len {
        0 => Stopover { at: field.cell(state), class: 0, ticks: 0 },
        slot => {
            Stopover { at: field.cell(state), class: slot - 1, ticks: field.records[state].widen() }
        }
    };
    let mut stops: Vec<Stopover> = std::iter::successors(Some(best.1), before).map(stop).collect();
    stops.reverse();
    let route =
        compiled.table.starts.iter().find_map(|&pose| replay(compiled, plan, pose, &stops, best.0));
    Ok(Some(route.expect("the first leg was one of a start pose")))
}

/// Where a leg ends.
struct Stopover {
    at: Cell,
    class: usize,
    ticks: Tick,
}

/// Spells out the turns and strides between the stopovers, if they can be done from this pose.
fn replay(
    compiled: &Compiled,
    plan: &Plan<'_>,
    mut pose: PoseId,
    stops: &[Stopover],
    total: Tick,
) -> Option<Vec<Step>> {
    let (world, begun) = (&compiled.world, compiled.start_tick);
    let mut steps = vec![compiled.step(Action::Start, begun, stops[0].at, pose)];
    let stand = |steps: &mut Vec<Step>, pose: PoseId, mut index: usize, stop: &Stopover| {
        let (stands, first) = (plan.stands(pose), steps.len());
        while let Some((action, before)) = stands[index].came {
            steps.insert(
                first,
                compiled.step(
                    action,
                    begun + stop.ticks + stands[index].ticks,
                    stop.at,
                    stands[index].pose,
                ),
            );
            index = before;
        }
    };
    for pair in stops.windows(2) {
        let (from, to) = (&pair[0], &pair[1]);
        let (_, index, stride) = plan.legs(pose).find(|(leg, _, stride)| {
            let count = stride.steps_between(from.at, to.at);
            let cell = |taken: u32| from.at.shifted(leg.step.times(taken.into()));
            leg.class == to.class
                && cell(count) == to.at
                && (leg.least..=leg.most).contains(&count)
                && (0..count).all(|taken| world.has_room(cell(taken), stride))
                && !(leg.slides && world.has_room(to.at, stride))
                && (1..=count)
                    .map(|taken| leg.ticks_per_cell + world.cost(cell(taken)))
                    .sum::<Tick>()
                    + leg.ticks
                    == to.ticks - from.ticks
        })?;
        stand(&mut steps, pose, index, from);
        steps.push(compiled.thrifty_move_step(stride, begun + to.ticks, to.at));
        pose = stride.to;
    }
    stand(&mut steps, pose, plan.finish(pose)?, stops.last()?);
    (steps.last()?.tick == begun + total).then_some(steps)
}
