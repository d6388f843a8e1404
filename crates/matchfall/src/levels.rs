//! The levels that come with matchfall. Between them they show every mechanic.
//!
//! ```
//! for (name, text) in matchfall::levels::all() {
//!     let level: matchfall::game::Level = text.parse()?;
//!     println!("{name}: {}", level.description());
//! }
//! # Ok::<(), matchfall::game::LevelError>(())
//! ```

macro_rules! levels {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../levels/", $name, ".toml")))),*]
    };
}

const LEVELS: &[(&str, &str)] = levels![
    "01-first-steps",
    "02-fireworks",
    "03-jelly-pond",
    "04-warehouse",
    "05-special-delivery",
    "06-under-lock",
    "07-hourglass",
    "08-overgrown",
    "09-rare-finds",
    "10-two-towers",
    "11-the-vault",
    "12-grand-finale",
];

/// The name and the TOML text of each, from the easiest to the hardest.
pub fn all() -> impl ExactSizeIterator<Item = (&'static str, &'static str)> {
    LEVELS.iter().copied()
}

/// The full form of a name. `03-jelly-pond` is also `jelly-pond` and `3`, in either letter case.
pub fn full_name(name: &str) -> Option<&'static str> {
    all().map(|level| level.0).find(|full| {
        let (number, words) = full.split_once('-').unwrap_or_default();
        [full, words, number, number.trim_start_matches('0')]
            .iter()
            .any(|form| form.eq_ignore_ascii_case(name))
    })
}

/// The TOML text of the level with this name, in [any form](full_name).
pub fn get(name: &str) -> Option<&'static str> {
    let name = full_name(name)?;
    all().find(|level| level.0 == name).map(|level| level.1)
}
