//! Timing, and figures as text.

use std::hint::black_box;
use std::time::{Duration, Instant};

use tickpath::{Outcome, Problem};

/// The median time of a job, and its result. It runs five times and for 0.3 s, or for 2 s.
pub fn median<T>(mut job: impl FnMut() -> T) -> (Duration, T) {
    let mut times = Vec::new();
    let mut total = Duration::ZERO;
    loop {
        let begun = Instant::now();
        let result = black_box(job());
        let time = begun.elapsed();
        times.push(time);
        total += time;
        if total > Duration::from_secs(2)
            || (times.len() >= 5 && total > Duration::from_millis(300))
        {
            times.sort();
            return (times[(times.len() - 1) / 2], result);
        }
    }
}

/// Times tickpath from a problem to its route, replays the route, and compares the answer.
pub fn tickpath_time(name: &str, problem: &Problem, expected: Option<u64>) -> Duration {
    let (time, outcome) = median(|| tickpath::solve(problem));
    match &outcome {
        Outcome::Found(route) => {
            tickpath::verify(problem, route).unwrap_or_else(|bad| panic!("{name}: {bad}"))
        }
        Outcome::Unreachable(_) => {}
        Outcome::GaveUp(limit) => panic!("{name}: {limit}"),
    }
    assert_eq!(outcome.ticks(), expected, "{name}: tickpath disagrees with the flat-array search");
    time
}

/// `NaN` for no ratios.
pub fn geometric_mean(ratios: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        ratios.into_iter().fold((0.0, 0.0), |(sum, count), ratio| (sum + ratio.ln(), count + 1.0));
    (sum / count).exp()
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{} s", three_digits(seconds)),
        seconds @ 0.001.. => format!("{} ms", three_digits(seconds * 1e3)),
        seconds => format!("{} µs", three_digits(seconds * 1e6)),
    }
}

pub fn ratio(ratio: f64) -> String {
    if ratio.is_nan() { "–".to_owned() } else { format!("{}×", three_digits(ratio)) }
}

pub fn answer(ticks: Option<u64>) -> String {
    ticks.map_or("none".to_owned(), |ticks| ticks.to_string())
}

/// Begins a Markdown table whose first column is text and whose others are figures.
pub fn table(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}
