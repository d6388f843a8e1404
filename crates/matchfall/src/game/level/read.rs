//! Reading a level's text, and finding an error's place in it.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::picture::is_symbol;
use super::{Level, LevelError};
use crate::game::number::version;
use crate::text::error::offset_in;

/// Text from a parser's message is cut to this many characters.
const MAX_MESSAGE: usize = 300;

pub(super) fn read(text: &str) -> Result<Level, LevelError> {
    /// A later format may have other keys, so its version is the thing to report.
    #[derive(serde::Deserialize)]
    struct Versioned {
        #[serde(rename = "format", default, deserialize_with = "version")]
        _format: u32,
    }

    if text.len() > Level::MAX_BYTES {
        let message = format!("a level may have at most {} bytes", Level::MAX_BYTES);
        return Err(LevelError::new("", message).at(text, 0));
    }
    let text = &plain_lines(text);
    let is_json = text.trim_start().starts_with('{');
    let file = parse::<Versioned>(text, is_json).and_then(|_| parse(text, is_json))?;
    Level::new(file).map_err(|error| {
        let value = if is_json { in_json(text, error.path()) } else { in_toml(text, error.path()) };
        let symbol = value.zip(error.symbol()).and_then(|(value, nth)| nth_symbol(value, nth));
        error.at(text, symbol.or(value).map_or(0, |part| offset_in(text, part)))
    })
}

/// Without a byte-order mark, and with every line ended by `\n`.
pub(in crate::game) fn plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn parse<T: DeserializeOwned>(text: &str, is_json: bool) -> Result<T, LevelError> {
    let error = |message: &str, offset| LevelError::new("", tidy(message)).at(text, offset);
    if is_json {
        serde_json::from_str(text).map_err(|cause| {
            let (message, offset) = explain_json(text, &cause);
            error(&message, offset)
        })
    } else {
        toml::from_str(text)
            .map_err(|cause| error(cause.message(), cause.span().map_or(0, |span| span.start)))
    }
}

/// A JSON error's cause, and the byte where it was noticed.
pub(in crate::game) fn explain_json(text: &str, error: &serde_json::Error) -> (String, usize) {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
    let earlier = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = earlier.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let offset = (0..=offset).rfind(|&offset| text.is_char_boundary(offset)).unwrap_or(0);
    (tidy(cause), offset)
}

/// A parser's message, which may quote the user's text, made short and safe to print.
fn tidy(message: &str) -> String {
    let mut message = message.replace("unknown field", "unknown key");
    message = message.replace("missing field", "missing key");
    for integer in ["expected u8", "expected u16", "expected u32", "expected u64", "expected usize"]
    {
        message = message.replace(integer, "expected a whole number in this key's range");
    }
    let visible = |character: char| if character.is_control() { '\u{fffd}' } else { character };
    message.chars().take(MAX_MESSAGE).map(visible).collect()
}

/// The text of the value at `path`.
fn in_json<'a>(text: &'a str, path: &[String]) -> Option<&'a str> {
    path.iter().try_fold(text, |table, key| {
        let table: BTreeMap<String, &RawValue> = serde_json::from_str(table).ok()?;
        Some(table.get(key)?.get())
    })
}

fn in_toml<'a>(text: &'a str, path: &[String]) -> Option<&'a str> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (last, tables) = path.split_last()?;
    let table = tables.iter().try_fold(&root, |table, key| Some(table.get(&**key)?.get_ref()))?;
    text.get(table.get(&**last)?.span())
}

/// The rest of a quoted picture, from its symbol number `nth`.
fn nth_symbol(quoted: &str, mut nth: usize) -> Option<&str> {
    let has_escapes = quoted.starts_with('"');
    let is_long = quoted.starts_with("\"\"\"") || quoted.starts_with("'''");
    let mut rest = quoted.get(if is_long { 3 } else { 1 }..)?;
    loop {
        let (character, length) = match rest.chars().next()? {
            '\\' if has_escapes => unescape(rest)?,
            character => (character, character.len_utf8()),
        };
        if is_symbol(character) {
            let Some(fewer) = nth.checked_sub(1) else { return Some(rest) };
            nth = fewer;
        }
        rest = rest.get(length..)?;
    }
}

/// The character that an escape of JSON or TOML stands for, and the escape's length.
fn unescape(escape: &str) -> Option<(char, usize)> {
    let digits = match escape[1..].chars().next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' | 'r' | 't' | 'f' => return Some((' ', 2)),
        other => return Some((other, 2)),
    };
    let code = u32::from_str_radix(escape.get(2..2 + digits)?, 16).ok()?;
    Some((char::from_u32(code).unwrap_or('\u{fffd}'), 2 + digits))
}
