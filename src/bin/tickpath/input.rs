//! Opens files, and reports what is wrong with them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use tickpath::Problem;
use tickpath::formats::{Diagnostic, Judge, JudgeReader, ReadError};

use crate::args::FormatArgs;
use crate::exit::{Failure, warn};

/// A file, or standard input.
#[derive(Clone, Copy)]
pub struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| *path != Path::new("-")))
    }

    pub fn is_stdin(self) -> bool {
        self.0.is_none()
    }

    fn name(self) -> String {
        self.0.map_or("standard input".to_owned(), |path| path.display().to_string())
    }

    pub fn read<T>(
        self,
        read: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
    ) -> Result<T, Failure> {
        let value = match self.0 {
            Some(path) => {
                File::open(path).map_err(ReadError::from).and_then(|mut file| read(&mut file))
            }
            None => read(&mut io::stdin().lock()),
        };
        value.map_err(|error| match error {
            ReadError::Invalid(diagnostic) => Failure::bad_input(self.describe(&diagnostic)),
            other => Failure::bad_input(format!("cannot read {}: {other}", self.name())),
        })
    }

    fn describe(self, diagnostic: &Diagnostic) -> String {
        let (line, column) = (diagnostic.line(), diagnostic.column());
        let help = diagnostic.help().map(|help| format!("\n  help: {help}")).unwrap_or_default();
        format!("{}, line {line}, column {column}: {}{help}", self.name(), diagnostic.message())
    }

    pub fn judge_input(self, reader: JudgeReader) -> Result<Problem, Failure> {
        let parsed = self.read(|input| reader.read(input))?;
        parsed.warnings.iter().for_each(|warning| warn(&self.describe(warning)));
        Ok(parsed.problem)
    }

    pub fn problem(self, format: &FormatArgs) -> Result<Problem, Failure> {
        self.judge_input(judge_reader(format.judge, format.bridges_are_cliffs)?)
    }
}

pub fn judge_reader(judge: Judge, bridges_are_cliffs: bool) -> Result<JudgeReader, Failure> {
    if bridges_are_cliffs && judge != Judge::Bridges {
        return Err(Failure::bad_input(format!(
            "--bridges-are-cliffs is for `bridges`, not `{judge}`"
        )));
    }
    Ok(judge.reader().bridges_are_cliffs(bridges_are_cliffs))
}
