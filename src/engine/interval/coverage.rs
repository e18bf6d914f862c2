//! The ticks at which each state has been expanded.
//!
//! Labels of one state come out of the queue in the order of their first tick. So the single
//! windows seen so far matter only by how far they reach, which is one number.

use rustc_hash::FxHashMap;

use super::windows::Windows;
use crate::compile::{Pack, Packs, PoseId};
use crate::engine::budget::bytes_of;
use crate::problem::{NEVER, Tick};

/// A cell's index, or one past the cells for a portal, and a pose.
pub(super) type State = (usize, PoseId);

/// The end of a chain. Entry 0 of each list is a filler.
const NONE: u32 = 0;
const PAGE: usize = 64;
/// A label is held against at most so many repeating windows of other periods.
const MOST_PERIODS: usize = 24;

#[derive(Clone, Copy)]
struct Heads {
    reaches: u32,
    repeats: u32,
    /// Ticks that have been queued for the state, and so will be covered, and with what.
    promised: (Tick, Tick, Pack),
}

const UNTOUCHED: Heads =
    Heads { reaches: NONE, repeats: NONE, promised: (NEVER, 0, Pack::INITIAL) };

#[derive(Clone, Copy)]
struct Link<T> {
    pack: Pack,
    next: u32,
    ticks: T,
}

/// Chains of entries in one vector.
struct Chains<T>(Vec<Link<T>>);

impl<T: Copy> Chains<T> {
    fn new(filler: T) -> Self {
        Self(vec![Link { pack: Pack::INITIAL, next: NONE, ticks: filler }])
    }

    #[inline]
    fn chain(&self, head: u32) -> impl Iterator<Item = (usize, &Link<T>)> {
        let indices = std::iter::successors(Some(head), |&index| Some(self.0[index as usize].next));
        indices
            .take_while(|&index| index != NONE)
            .map(|index| (index as usize, &self.0[index as usize]))
    }

    fn prepend(&mut self, head: &mut u32, pack: Pack, ticks: T) {
        self.0.push(Link { pack, next: *head, ticks });
        *head = self.0.len() as u32 - 1;
    }
}

pub(super) struct Coverage {
    /// From `settled` on, a tick is as good as any that is a multiple of `period` later.
    settled: Tick,
    period: Tick,
    /// By pose and page of cells, where the page's heads begin. Most states are never met.
    pages: Vec<Vec<u32>>,
    pages_a_pose: usize,
    page_bytes: usize,
    heads: Vec<Heads>,
    /// Per state and inventory, the end of the single windows.
    reaches: Chains<Tick>,
    repeats: Chains<Windows>,
    /// All repeating windows by state, period and phase. This is what ends an endless search.
    by_phase: FxHashMap<(State, Tick, Tick), u32>,
}

impl Coverage {
    pub fn new(places: usize, poses: usize, (settled, period): (Tick, Tick)) -> Self {
        Self {
            settled,
            period,
            pages: vec![Vec::new(); poses],
            pages_a_pose: places.div_ceil(PAGE),
            page_bytes: 0,
            heads: vec![UNTOUCHED; PAGE],
            reaches: Chains::new(0),
            repeats: Chains::new(Windows::single(0, 1)),
            by_phase: FxHashMap::default(),
        }
    }

    /// Page 0 of the heads stays empty, and stands for every page that is not there.
    #[inline]
    fn slot(&self, (place, pose): State) -> usize {
        self.pages[pose as usize].get(place / PAGE).map_or(0, |&page| page as usize) * PAGE
            + place % PAGE
    }

    fn own_slot(&mut self, (place, pose): State) -> usize {
        let pages = &mut self.pages[pose as usize];
        if pages.is_empty() {
            *pages = vec![0; self.pages_a_pose];
            self.page_bytes += bytes_of(pages);
        }
        if pages[place / PAGE] == 0 {
            pages[place / PAGE] = (self.heads.len() / PAGE) as u32;
            self.heads.extend([UNTOUCHED; PAGE]);
        }
        self.slot((place, pose))
    }

    /// No arrival before this tick is of any use.
    #[inline]
    pub fn reach(&self, state: State, pack: Pack, packs: &Packs<'_>) -> Tick {
        let mut reach = 0;
        for (_, link) in self.reaches.chain(self.heads[self.slot(state)].reaches) {
            if link.ticks > reach && packs.covers(link.pack, pack) {
                reach = link.ticks;
            }
        }
        reach
    }

    /// Notes windows that are about to be queued. `false` if they need not be.
    #[inline]
    pub fn promise(
        &mut self,
        state: State,
        pack: Pack,
        windows: Windows,
        packs: &Packs<'_>,
    ) -> bool {
        let slot = self.own_slot(state);
        let promised = &mut self.heads[slot].promised;
        let (start, end, held) = *promised;
        if start <= windows.start && windows.last_end() <= end && packs.covers(held, pack) {
            return false;
        }
        if !windows.repeats() {
            // Where nothing opens, an arrival stands for all later ones.
            let until =
                if self.period == 1 && windows.start >= self.settled { NEVER } else { windows.end };
            let joins = held == pack && windows.start <= end && start <= until;
            *promised = if joins {
                (start.min(windows.start), end.max(until), pack)
            } else {
                (windows.start, until, pack)
            };
        }
        true
    }

    /// The part of `source` for which the mover is not promised to be in this state anyway,
    /// `delay` ticks later.
    #[inline]
    pub fn unpromised(
        &self,
        state: State,
        pack: Pack,
        source: Windows,
        delay: Tick,
        packs: &Packs<'_>,
    ) -> Option<Windows> {
        let (start, end, held) = self.heads[self.slot(state)].promised;
        let reaches_the_end =
            source.last_end().saturating_add(delay) <= end && packs.covers(held, pack);
        if reaches_the_end { source.before(start.saturating_sub(delay)) } else { Some(source) }
    }

    /// Records the windows, and returns the part of them that must still be expanded.
    pub fn admit(
        &mut self,
        state: State,
        pack: Pack,
        windows: Windows,
        packs: &Packs<'_>,
    ) -> Option<Windows> {
        let reach = self.reach(state, pack, packs);
        let mut new = windows.unfinished_at(reach)?;
        let slot = self.own_slot(state);
        let covers = |(_, link): (usize, &Link<Windows>)| {
            link.ticks.contains(&new) && packs.covers(link.pack, pack)
        };
        if self.repeats.chain(self.heads[slot].repeats).any(covers) {
            return None;
        }

        // What the windows stand for, once the world only repeats itself.
        let folds = new.start >= self.settled && self.period != NEVER && !new.repeats();
        let stands_for =
            if folds { Windows::repeated(new.start, new.end, self.period, NEVER) } else { new };
        if stands_for.repeats() {
            let head = self
                .by_phase
                .entry((state, stands_for.period, new.start % stands_for.period))
                .or_default();
            if self.repeats.chain(*head).any(covers) {
                return None;
            }
            self.repeats.prepend(head, pack, stands_for);
            if new.repeats() && self.repeats.chain(self.heads[slot].repeats).count() < MOST_PERIODS
            {
                self.repeats.prepend(&mut self.heads[slot].repeats, pack, new);
            }
        }
        // A window that begins after a gap cannot be told by its end alone.
        if !new.repeats() && new.start <= reach.max(windows.start) {
            let end = if stands_for.repeats() { new.end } else { stands_for.end };
            // An entry that this one outdoes makes way, which keeps the chain short.
            let outdone = self
                .reaches
                .chain(self.heads[slot].reaches)
                .find(|(_, link)| link.ticks <= end && packs.covers(pack, link.pack));
            match outdone.map(|(index, _)| index) {
                Some(index) => {
                    self.reaches.0[index] = Link { pack, ticks: end, ..self.reaches.0[index] }
                }
                None => self.reaches.prepend(&mut self.heads[slot].reaches, pack, end),
            }
            new.start = new.start.max(reach);
        }
        Some(new)
    }

    pub fn bytes(&self) -> usize {
        self.page_bytes
            + bytes_of(&self.heads)
            + bytes_of(&self.reaches.0)
            + bytes_of(&self.repeats.0)
            + self.by_phase.capacity() * 48
    }
}
