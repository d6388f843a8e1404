//! Which instructions the kernels use.

use std::{fmt, str::FromStr};

/// A set of kernels that this CPU can run. All of them give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(());

/// A name that is not one of [`Backend::available`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no back end \"{name}\" on this CPU, which has {}", available_names())]
pub struct BackendError {
    name: String,
}

fn available_names() -> String {
    Backend::available().iter().map(|backend| backend.name()).collect::<Vec<_>>().join(", ")
}

impl Backend {
    /// The fastest back end of this CPU.
    pub fn best() -> Self {
        Self(())
    }

    /// Every back end of this CPU, the best first and `portable` last.
    pub fn available() -> Vec<Self> {
        vec![Self(())]
    }

    /// The name that [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        "portable"
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let found = Self::available().into_iter().find(|backend| backend.name() == name);
        found.ok_or_else(|| BackendError { name: name.to_owned() })
    }
}
