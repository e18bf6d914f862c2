//! The files that a scenario names.

use std::fs::{self, File};
use std::path::Path;

use crate::formats::text::{read_text, tidy};
use crate::formats::{Diagnostic, movingai, paths};
use crate::problem::{Map, Obstacle, ProblemError, Size};

pub(super) fn map(name: &str, folder: Option<&Path>) -> Result<Map, ProblemError> {
    let text = text_of(name, folder)?;
    if movingai::is_map(&text) {
        return movingai::read_map(&text).map_err(|error| inside(name, &error));
    }
    text.parse().map_err(|error: ProblemError| ProblemError {
        message: format!("in {name}, {}", error.message),
        cell: None,
        ..error
    })
}

pub(super) fn obstacles(
    name: &str,
    folder: Option<&Path>,
    map: Size,
) -> Result<Vec<Obstacle>, ProblemError> {
    paths::read_paths(&text_of(name, folder)?, map).map_err(|error| inside(name, &error))
}

fn inside(name: &str, error: &Diagnostic) -> ProblemError {
    ProblemError::new(format!("in {name}, {error}"))
}

fn text_of(name: &str, folder: Option<&Path>) -> Result<String, ProblemError> {
    let folder = folder.ok_or_else(|| {
        ProblemError::new("this scenario may not name other files")
            .help("write their contents into it")
    })?;
    let path = folder.join(name);
    let unreadable = |why: String| {
        ProblemError::new(format!("cannot read {}: {why}", path.display()))
            .help("the name is relative to the scenario")
    };
    // A device or a pipe might never end.
    let file = match fs::metadata(&path) {
        Ok(metadata) if !metadata.is_file() => {
            return Err(unreadable("it is no plain file".to_owned()));
        }
        _ => File::open(&path).map_err(|error| unreadable(error.to_string()))?,
    };
    read_text(file).map(tidy).map_err(|error| unreadable(error.to_string()))
}
