//! Holds each judge problem against a brute force that is written straight from its rules and
//! knows nothing of the general model.

use std::collections::BTreeSet;

use fastrand::Rng;
use tickpath::formats::{Judge, JudgeReader};
use tickpath::{Engine, Options, Outcome};

type Grid = Vec<Vec<i64>>;

const STEPS: [(i64, i64); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];

fn at(grid: &Grid, row: i64, col: i64) -> Option<i64> {
    grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?).copied()
}

fn text(grid: &Grid) -> String {
    grid.iter()
        .map(|row| row.iter().map(|value| format!("{value} ")).collect::<String>() + "\n")
        .collect()
}

/// Carries every possible state from tick to tick, with no notion of having been somewhere.
fn earliest<S: Ord + Copy>(
    start: S,
    ticks: i64,
    done: impl Fn(S) -> bool,
    next: impl Fn(S, i64) -> Vec<S>,
) -> Option<u64> {
    let mut states = BTreeSet::from([start]);
    for tick in 0..ticks {
        if states.iter().any(|&state| done(state)) {
            return Some(tick as u64);
        }
        states = states.into_iter().flat_map(|state| next(state, tick)).collect();
    }
    None
}

/// Returns whether there is a route.
fn check(reader: JudgeReader, input: &str, expected: Option<u64>, engines: &[Engine]) -> bool {
    let problem = reader.read(input.as_bytes()).unwrap().problem;
    for &engine in engines {
        let report = tickpath::solve_with(&problem, &Options::new().engine(engine)).unwrap();
        assert!(!matches!(report.outcome, Outcome::GaveUp(_)), "{engine} gave up on\n{input}");
        assert_eq!(report.outcome.ticks(), expected, "{engine} on\n{input}");
        report.outcome.route().inspect(|route| tickpath::verify(&problem, route).unwrap());
        assert!(
            engine != Engine::Auto || report.engine == Engine::Wavefront,
            "auto chose {} on\n{input}",
            report.engine
        );
    }
    expected.is_some()
}

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Wavefront, Engine::Interval, Engine::Reference];

fn some_have_routes(cases: usize, case: impl Fn(&mut Rng) -> bool) {
    let found = (0..cases).filter(|&seed| case(&mut Rng::with_seed(seed as u64))).count();
    assert!((cases / 4..cases * 19 / 20).contains(&found), "{found} of {cases} have a route");
}

#[test]
fn runner() {
    some_have_routes(600, |random| {
        let (side, percent) = (random.i64(1..12), random.u32(0..60));
        let mut closing = || if random.u32(0..100) < percent { random.i64(1..14) } else { 0 };
        let grid: Grid = (0..side).map(|_| (0..side).map(|_| closing()).collect()).collect();
        let open =
            |row, col, tick| at(&grid, row, col).is_some_and(|closes| closes == 0 || closes > tick);
        let next = |(row, col, last, speed): (i64, i64, (i64, i64), i64), tick: i64| {
            let moves = STEPS.map(|step| (step, if step == last { speed + 1 } else { 1 }));
            let legal = moves.into_iter().filter(|&((down, right), speed)| {
                (1..=speed).all(|far| {
                    open(row + down * far, col + right * far, tick + i64::from(far == speed))
                })
            });
            legal
                .map(|(step, speed)| (row + step.0 * speed, col + step.1 * speed, step, speed))
                .collect()
        };
        let expected = earliest(
            (0, 0, (0, 0), 0),
            14 + 2 * side * side,
            |state| (state.0, state.1) == (side - 1, side - 1),
            next,
        );
        check(Judge::Runner.reader(), &format!("{side}\n{}", text(&grid)), expected, &ENGINES)
    });
}

#[test]
fn robot() {
    some_have_routes(600, |random| {
        let (rows, cols, percent) = (random.i64(1..11), random.i64(1..11), random.u32(0..45));
        let mut grid: Grid = (0..rows)
            .map(|_| (0..cols).map(|_| i64::from(random.u32(0..100) < percent)).collect())
            .collect();
        let [start, goal] =
            [(); 2].map(|()| (random.i64(0..rows), random.i64(0..cols), random.usize(0..4)));
        let pose = |(row, col, heading): (i64, i64, usize)| {
            format!("{} {} {}\n", row + 1, col + 1, heading + 1)
        };
        let input = format!("{rows} {cols}\n{}{}{}", text(&grid), pose(start), pose(goal));
        grid[start.0 as usize][start.1 as usize] = 0;
        let next = |(row, col, heading): (i64, i64, usize), _| {
            let (down, right) = STEPS[heading];
            let ahead = (1..=3).map(|far| (row + down * far, col + right * far, heading));
            let turns =
                if heading < 2 { [2, 3] } else { [0, 1] }.map(|heading| (row, col, heading));
            ahead.take_while(|&(row, col, _)| at(&grid, row, col) == Some(0)).chain(turns).collect()
        };
        check(
            Judge::Robot.reader(),
            &input,
            earliest(start, 2 * rows * cols + 4, |state| state == goal, next),
            &ENGINES,
        )
    });
}

/// Tries each building site in turn, and none.
fn bridges_by_trial(grid: &Grid, period: i64, bridges_are_cliffs: bool) -> Option<u64> {
    let side = grid.len() as i64;
    let cliff = |row, col| {
        at(grid, row, col).is_some_and(|cell| cell == 0 || (bridges_are_cliffs && cell > 1))
    };
    let crossing = |row, col| {
        (cliff(row, col - 1) || cliff(row, col + 1)) && (cliff(row - 1, col) || cliff(row + 1, col))
    };
    let cells = (0..side).flat_map(|row| (0..side).map(move |col| (row, col)));
    let sites = cells.filter(|&(row, col)| at(grid, row, col) == Some(0) && !crossing(row, col));
    let walk = |site: Option<(i64, i64)>| {
        let cell = |row, col| {
            if site == Some((row, col)) { period } else { at(grid, row, col).unwrap_or(0) }
        };
        let next = |(row, col): (i64, i64), tick: i64| {
            let on_land = cell(row, col) == 1;
            let targets =
                STEPS.into_iter().chain([(0, 0)]).map(|(down, right)| (row + down, col + right));
            let legal = |&(row, col): &(i64, i64)| match cell(row, col) {
                0 => false,
                1 => true,
                period => on_land && (tick + 1) % period == 0,
            };
            targets.filter(legal).collect()
        };
        earliest((0, 0), 5 * side * side + 8, |cell| cell == (side - 1, side - 1), next)
    };
    sites.map(Some).chain([None]).filter_map(walk).min()
}

#[test]
fn bridges() {
    some_have_routes(600, |random| {
        let (side, period, cliffs, spans) =
            (random.usize(1..8), random.i64(2..7), random.u32(10..50), random.u32(0..35));
        let mut cell = || match random.u32(0..100) {
            roll if roll < cliffs => 0,
            roll if roll < cliffs + spans => random.i64(2..7),
            _ => 1,
        };
        let mut grid: Grid = (0..side).map(|_| (0..side).map(|_| cell()).collect()).collect();
        [0, side - 1]
            .into_iter()
            .for_each(|corner| grid[corner][corner] = grid[corner][corner].max(1));
        let other_reading = random.bool();
        let expected = bridges_by_trial(&grid, period, other_reading);
        let reader = Judge::Bridges.reader().bridges_are_cliffs(other_reading);
        check(reader, &format!("{side} {period}\n{}", text(&grid)), expected, &ENGINES)
    });
}

#[test]
fn no_route_is_proved_without_walking_through_the_periods() {
    // The goal lies behind two bridges in a row, so it is not walled off. The periods are large
    // primes, and the tick limit is far below their product.
    let input = "4 999999937\n1 999983 1 1\n1000003 1 1000033 7\n1 1000037 11 13\n1 17 19 1\n";
    let problem = Judge::Bridges.reader().read(input.as_bytes()).unwrap().problem;
    let options =
        Options::new().engine(Engine::Wavefront).max_ticks(10_000_000).max_memory(1 << 20);
    let outcome = tickpath::solve_with(&problem, &options).unwrap().outcome;
    assert!(matches!(outcome, Outcome::Unreachable(_)), "{outcome:?}");
}
