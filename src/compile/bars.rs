//! The ticks at which something bars a cell, and the tests that a motion makes of them.

use crate::problem::{NEVER, Tick, Timetable};

/// Barred ticks. The table's clock starts at `since`, and nothing is barred before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timeline {
    pub since: Tick,
    pub barred: Timetable,
}

impl Timeline {
    pub fn new(barred: Timetable) -> Self {
        Self { since: 0, barred }
    }

    /// If it only ever closes, the tick at which it does, which may be [`NEVER`].
    pub fn closing_tick(&self) -> Option<Tick> {
        let bar = Bar::Timeline(self);
        let closes = bar.next_barred(0);
        (closes == NEVER || bar.next_clear(closes) == NEVER).then_some(closes)
    }

    /// The last tick at which it opens without doing so again a period later, or 0.
    pub fn last_one_off_opening(&self) -> Tick {
        let ends = self.barred.ranges.iter().rev().map(|range| range.end);
        let last = ends.take(2).find(|&end| end != NEVER).filter(|_| self.barred.period.is_none());
        last.map_or(0, |end| end.saturating_add(self.since))
    }
}

/// One reason for a cell, a gate or an edge to be shut at some ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bar<'w> {
    Before(Tick),
    From(Tick),
    /// Shut except at multiples of this period, which is at least 2.
    OffBeat(Tick),
    Timeline(&'w Timeline),
}

impl Bar<'_> {
    /// The first shut tick from `tick` on, or [`NEVER`].
    #[inline]
    pub fn next_barred(self, tick: Tick) -> Tick {
        match self {
            Self::Before(opens) if tick < opens => tick,
            Self::Before(_) => NEVER,
            Self::From(closes) => closes.max(tick),
            Self::OffBeat(period) => tick.saturating_add(Tick::from(tick.is_multiple_of(period))),
            Self::Timeline(&Timeline { since, ref barred }) => {
                barred.next_holding(tick.saturating_sub(since)).saturating_add(since)
            }
        }
    }

    /// The first open tick from `tick` on, or [`NEVER`].
    #[inline]
    pub fn next_clear(self, tick: Tick) -> Tick {
        match self {
            Self::Before(opens) => opens.max(tick),
            Self::From(closes) if tick < closes => tick,
            Self::From(_) => NEVER,
            Self::OffBeat(period) => tick.checked_next_multiple_of(period).unwrap_or(NEVER),
            Self::Timeline(line) if tick < line.since => tick,
            Self::Timeline(line) => {
                line.barred.next_gap(tick - line.since).saturating_add(line.since)
            }
        }
    }

    /// The first tick from which it is open for ever, or [`NEVER`].
    pub fn clear_for_good_from(self) -> Tick {
        match self {
            Self::Before(opens) => opens,
            Self::From(_) | Self::OffBeat(_) => NEVER,
            Self::Timeline(line) => match (line.barred.ranges.last(), line.barred.period) {
                (None, _) => 0,
                (Some(last), None) => last.end.saturating_add(line.since),
                (Some(_), Some(_)) => NEVER,
            },
        }
    }

    /// The first tick from which it is shut for ever, or [`NEVER`].
    pub fn barred_for_good_from(self) -> Tick {
        let last_closing = match self {
            Self::From(closes) => closes,
            Self::Before(_) | Self::OffBeat(_) => NEVER,
            Self::Timeline(line) => line
                .barred
                .ranges
                .last()
                .map_or(NEVER, |last| last.start.saturating_add(line.since)),
        };
        if last_closing != NEVER && self.next_clear(last_closing) == NEVER {
            last_closing
        } else {
            NEVER
        }
    }

    /// If it repeats, the tick from which it does, and its period.
    #[inline]
    pub fn rhythm(self) -> Option<(Tick, Tick)> {
        match self {
            Self::Before(_) | Self::From(_) => None,
            Self::OffBeat(period) => Some((0, period)),
            Self::Timeline(line) => Some((line.since, line.barred.period?)),
        }
    }
}

/// A bar that must be open from `first` to `last` ticks after a departure, both included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test<'w> {
    pub bar: Bar<'w>,
    pub first: Tick,
    pub last: Tick,
}

impl Test<'_> {
    /// Whether both test one and the same timeline at the same ticks.
    #[inline]
    pub fn is_same_as(&self, other: &Self) -> bool {
        matches!((self.bar, other.bar), (Bar::Timeline(a), Bar::Timeline(b)) if std::ptr::eq(a, b))
            && (self.first, self.last) == (other.first, other.last)
    }

    #[inline]
    pub fn passes(&self, departure: Tick) -> bool {
        self.bar.next_barred(departure + self.first) > departure + self.last
    }

    /// The first departure from `departure` on that fails, or [`NEVER`].
    #[inline]
    pub fn next_failure(&self, departure: Tick) -> Tick {
        match self.bar.next_barred(departure + self.first) {
            NEVER => NEVER,
            barred => barred.saturating_sub(self.last).max(departure),
        }
    }

    /// The first departure from `departure` on that passes, or [`NEVER`].
    #[inline]
    pub fn next_pass(&self, departure: Tick) -> Tick {
        let mut begin = departure + self.first;
        // If one whole lap has no gap that is long enough, no lap has.
        let hopeless =
            self.bar.rhythm().map_or(NEVER - 1, |(since, period)| begin.max(since) + period);
        loop {
            begin = self.bar.next_clear(begin);
            if begin > hopeless {
                return NEVER;
            }
            if self.first == self.last {
                return begin - self.first;
            }
            let barred = self.bar.next_barred(begin);
            if barred == NEVER || barred - begin > self.last - self.first {
                return begin - self.first;
            }
            begin = barred;
        }
    }
}
