//! Maps in the format of the Moving AI benchmarks.

use super::error::{Diagnostic, Spot};
use super::text::numbered_lines;
use crate::problem::{Map, map_size};

/// Whether the text begins as such a map does.
pub(super) fn is_map(text: &str) -> bool {
    text.trim_start().strip_prefix("type").is_some_and(|rest| rest.starts_with([' ', '\t']))
}

/// Every cell becomes `.` or `#`.
pub(super) fn read_map(text: &str) -> Result<Map, Diagnostic> {
    let mut lines = numbered_lines(text).skip(1);
    let (mut height, mut width) = (None, None);
    let header_end = loop {
        let (spot, line) =
            lines.next().ok_or_else(|| Spot::FIRST.says("the header has no line `map`"))?;
        let number = |word: &str| {
            word.parse::<u64>().map_err(|_| spot.says(format!("`{word}` is no whole number")))
        };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["height", word] => height = Some(number(word)?),
            ["width", word] => width = Some(number(word)?),
            ["map"] => break spot,
            _ => return Err(spot.says("expected `height H`, `width W` or `map`")),
        }
    };
    let (height, width) = height
        .zip(width)
        .ok_or_else(|| header_end.says("the header needs a height and a width"))?;
    let size = map_size(height, width).map_err(|error| header_end.blames(error))?;

    let mut blocked = Vec::new();
    for (spot, row) in lines {
        if blocked.len() == size.area() {
            return Err(spot.says(format!("the header says that the map ends after {height} rows")));
        }
        for (col, symbol) in row.chars().enumerate() {
            blocked.push(match symbol {
                '.' | 'G' | 'S' | 'E' => 0,
                '@' | 'O' | 'T' | 'W' => 1,
                _ => {
                    return Err(Spot { column: spot.column + col, ..spot }
                        .says(format!("{symbol:?} is no Moving AI terrain")));
                }
            });
        }
        if row.len() as u64 != width {
            return Err(
                spot.says(format!("the row has {} cells, but the header says {width}", row.len()))
            );
        }
    }
    if blocked.len() < size.area() {
        let rows = blocked.len() as u64 / width;
        return Err(
            header_end.says(format!("the map has {rows} rows, but the header says {height}"))
        );
    }
    Ok(Map::from_indices(size, &['.', '#'], blocked))
}
