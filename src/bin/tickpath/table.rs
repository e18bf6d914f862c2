//! A route as a table that a person can follow, in the problem's own terms.

use std::io::{self, Write};

use tickpath::formats::Judge;
use tickpath::{Action, Direction, Problem, Route, Step};

/// `judge` is the format that the problem came in, if any.
pub fn write(
    out: &mut impl Write,
    problem: &Problem,
    route: &Route,
    judge: Option<Judge>,
) -> io::Result<()> {
    let steps = route.steps();
    let (clock, origin) = if judge == Some(Judge::Robot) { ("command", 1) } else { ("tick", 0) };
    let describe = |index: usize| action(&steps[index.saturating_sub(1)], &steps[index], judge);
    let cell = |step: &Step| format!("[{}, {}]", step.at().row + origin, step.at().col + origin);
    let clock_width = clock.len().max(route.ticks().to_string().len());
    let action_width = (0..steps.len()).map(|index| describe(index).len()).fold(6, usize::max);
    let cell_width = steps.iter().map(|step| cell(step).len()).fold(4, usize::max);

    writeln!(out, "Cells are [row, column], counted from {origin} at the top left.\n")?;
    let mut row = |tick: &str, action: &str, cell: &str, notes: &str| {
        let line =
            format!("{tick:>clock_width$}  {action:action_width$}  {cell:cell_width$}  {notes}");
        writeln!(out, "{}", line.trim_end())
    };
    row(clock, "action", "cell", "")?;
    for (index, step) in steps.iter().enumerate() {
        row(&step.tick().to_string(), &describe(index), &cell(step), &notes(problem, step, judge))?;
    }
    Ok(())
}

fn action(before: &Step, step: &Step, judge: Option<Judge>) -> String {
    match step.action() {
        Action::Start => "Start".to_owned(),
        Action::Wait => match step.tick() - before.tick() {
            1 => "Wait 1 tick".to_owned(),
            ticks => format!("Wait {ticks} ticks"),
        },
        Action::Turn => format!("Turn {}", side(before.facing(), step.facing())),
        Action::Move => movement(before, step, judge),
        _ => "Jump".to_owned(),
    }
}

fn side(before: Option<Direction>, after: Option<Direction>) -> &'static str {
    let quarter =
        |facing| Direction::ORTHOGONAL.iter().position(|&way| Some(way) == facing).unwrap_or(0);
    ["around", "right", "back", "left"][(4 + quarter(after) - quarter(before)) % 4]
}

fn movement(before: &Step, step: &Step, judge: Option<Judge>) -> String {
    let rows = i64::from(step.at().row) - i64::from(before.at().row);
    let cols = i64::from(step.at().col) - i64::from(before.at().col);
    let cells = rows.abs().max(cols.abs());
    let vertical = ["north", "", "south"][(rows.signum() + 1) as usize];
    let horizontal = ["west", "", "east"][(cols.signum() + 1) as usize];
    match judge {
        Some(Judge::Robot) => format!("Go {cells}"),
        Some(Judge::Runner) => format!("Run {vertical}{horizontal}"),
        Some(Judge::Bridges) => format!("Step {vertical}{horizontal}"),
        _ if cells == 0 => "Stay".to_owned(),
        _ if rows == 0 || cols == 0 || rows.abs() == cols.abs() => {
            format!("Move {cells} {vertical}{horizontal}")
        }
        _ => format!("Leap {} {vertical}, {} {horizontal}", rows.abs(), cols.abs()),
    }
}

fn notes(problem: &Problem, step: &Step, judge: Option<Judge>) -> String {
    if judge == Some(Judge::Bridges) {
        let on_bridge =
            step.action() == Action::Move && problem.map().symbol(step.at()) == Some('b');
        return match (step.spent().is_empty(), on_bridge) {
            (false, _) => "onto the new bridge: build it here",
            (true, true) => "onto a bridge",
            (true, false) => "",
        }
        .to_owned();
    }
    let spent = step
        .spent()
        .chunk_by(|a, b| a == b)
        .map(|same| format!("spends {} {}", same.len(), same[0].escape_debug()));
    let notes = [
        step.facing().map(|facing| format!("facing {facing}")),
        step.speed()
            .filter(|_| step.action() != Action::Start)
            .map(|speed| format!("speed {speed}")),
        step.mode().map(|mode| format!("mode {}", mode.escape_debug())),
    ];
    notes.into_iter().flatten().chain(spent).collect::<Vec<_>>().join(", ")
}
