//! Other movers' paths, as multi-agent path finders write them: `Agent 0:(3,4)->(3,5)->`.

use super::error::{Diagnostic, Spot};
use super::text::numbered_lines;
use crate::problem::{Cell, Obstacle, Size};

/// An obstacle for each line: a cell a tick from tick 0, and then on its last cell for ever.
pub(super) fn read_paths(text: &str, map: Size) -> Result<Vec<Obstacle>, Diagnostic> {
    numbered_lines(text)
        .map(|(spot, line)| read_path(line, spot, map).map(Obstacle::along))
        .collect()
}

fn read_path(line: &str, spot: Spot, map: Size) -> Result<Vec<Cell>, Diagnostic> {
    let cells = line.split_once(':').map_or(line, |(_, cells)| cells);
    let mut path: Vec<Cell> = Vec::new();
    for text in cells.strip_suffix("->").unwrap_or(cells).split("->").map(str::trim) {
        let fault = |message: String| {
            spot.after(&line.as_bytes()[..text.as_ptr().addr() - line.as_ptr().addr()])
                .says(message)
        };
        let cell = parse_cell(text)
            .ok_or_else(|| fault("expected a cell as `(row,column)`".to_owned()))?;
        if !map.contains(cell) {
            return Err(fault(format!(
                "{cell} is off the map of {} rows and {} columns",
                map.rows, map.cols
            )));
        }
        if let Some(before) = path.last().filter(|before| before.offset_to(cell).taxicab() > 1) {
            return Err(fault(format!("{cell} is more than one step from {before}")));
        }
        path.push(cell);
    }
    Ok(path)
}

fn parse_cell(text: &str) -> Option<Cell> {
    let (row, col) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    Some(Cell::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
}
