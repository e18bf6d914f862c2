//! Bytes to text, however an editor or a shell saved them.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::error::{ReadError, Spot};

/// The input as UTF-8 without a byte-order mark. UTF-8 is streamed, and not checked.
pub(super) fn as_utf8<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(3).read_to_end(&mut head)?;
    // Every format begins with an ASCII character, which gives UTF-16 away without a mark too.
    let (encoding, mark) = Encoding::for_bom(&head).unwrap_or(match head[..] {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    head.drain(..mark);
    if encoding == UTF_8 {
        return Ok(Box::new(Cursor::new(head).chain(input)));
    }
    input.read_to_end(&mut head)?;
    let (text, _) = encoding.decode_without_bom_handling(&head);
    Ok(Box::new(Cursor::new(text.into_owned())))
}

pub(super) fn read_text(input: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    as_utf8(input)?.read_to_end(&mut bytes)?;
    String::from_utf8(bytes).map_err(|error| {
        let spot = Spot::FIRST.after(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        spot.says("this is no UTF-8 or UTF-16 text").with_help("save the file as UTF-8").into()
    })
}

/// Spaces of every sort, and the invisible marks that pasting and old editors leave.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Turns unusual blanks into spaces, and lone carriage returns into newlines.
pub(super) fn tidy(text: String) -> String {
    let is_odd =
        |character: char| is_blank(character) && !matches!(character, ' ' | '\t' | '\n' | '\r');
    let text =
        if text.is_ascii() && !text.contains('\u{1a}') { text } else { text.replace(is_odd, " ") };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The lines of a tidied text that are not blank, trimmed, each with where it begins.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (Spot, &str)> {
    (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()).map(|(line, text)| {
        (Spot { line, column: 1 + text.len() - text.trim_start().len() }, text.trim())
    })
}
