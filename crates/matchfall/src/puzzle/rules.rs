//! The three switches that say which swaps are legal.

use serde::{Deserialize, Serialize};

/// Which swaps are legal. A key that is left out keeps its default, and an unknown one is refused.
///
/// ```
/// let panels = matchfall::puzzle::Rules::default()
///     .with_must_match(false)
///     .with_into_empty(true)
///     .with_vertical(false);
/// assert!(panels.into_empty);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// A swap that clears nothing is illegal. On by default.
    pub must_match: bool,
    /// A piece may move sideways into an empty cell. Off by default.
    pub into_empty: bool,
    /// Up-down swaps are allowed. On by default.
    pub vertical: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { must_match: true, into_empty: false, vertical: true }
    }
}

impl Rules {
    /// The same rules with another [`must_match`](Self::must_match).
    #[must_use]
    pub fn with_must_match(self, must_match: bool) -> Self {
        Self { must_match, ..self }
    }

    /// The same rules with another [`into_empty`](Self::into_empty).
    #[must_use]
    pub fn with_into_empty(self, into_empty: bool) -> Self {
        Self { into_empty, ..self }
    }

    /// The same rules with another [`vertical`](Self::vertical).
    #[must_use]
    pub fn with_vertical(self, vertical: bool) -> Self {
        Self { vertical, ..self }
    }
}
