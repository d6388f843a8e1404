//! Which instructions the kernels use.

use std::{fmt, str::FromStr, sync::LazyLock};

use fearless_simd::Level;

/// A set of kernels that this CPU can run. All of them give the same results.
///
/// | name | needs |
/// |---|---|
/// | `avx512` | x86-64 with the AVX-512 of Ice Lake, Zen 4 or later |
/// | `avx2` | x86-64 with AVX2 and BMI2 |
/// | `avx2-nopext` | the same; it avoids `pext`, which is slow on AMD before Zen 3 |
/// | `neon` | 64-bit Arm |
/// | `portable` | nothing |
#[derive(Clone, Copy)]
pub struct Backend {
    name: &'static str,
    pub(crate) level: Level,
    pub(crate) use_pext: bool,
}

static AVAILABLE: LazyLock<Vec<Backend>> = LazyLock::new(detect);

#[cfg(target_arch = "x86_64")]
fn detect() -> Vec<Backend> {
    let cpu = Level::new();
    let mut found = Vec::new();
    if let Some(avx512) = cpu.as_avx512() {
        found.push(Backend { name: "avx512", level: Level::Avx512(avx512), use_pext: true });
    }
    if let Some(level) = cpu.as_avx2().map(Level::Avx2) {
        let with = Backend { name: "avx2", level, use_pext: true };
        let without = Backend { name: "avx2-nopext", level, use_pext: false };
        found.extend(if super::cpu::pext_is_slow() { [without, with] } else { [with, without] });
    }
    found.push(Backend::portable(cpu.as_sse2().map_or(Level::baseline(), Level::Sse2)));
    found
}

#[cfg(target_arch = "aarch64")]
fn detect() -> Vec<Backend> {
    let neon = Level::new().as_neon().map(Level::Neon);
    let neon = neon.map(|level| Backend { name: "neon", level, use_pext: false });
    neon.into_iter().chain([Backend::portable(Level::fallback())]).collect()
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn detect() -> Vec<Backend> {
    vec![Backend::portable(Level::baseline())]
}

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
    #[inline]
    pub fn best() -> Self {
        AVAILABLE[0]
    }

    /// Every back end of this CPU, the best first and `portable` last.
    pub fn available() -> Vec<Self> {
        AVAILABLE.clone()
    }

    /// The name that [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        self.name
    }

    fn portable(level: Level) -> Self {
        Self { name: "portable", level, use_pext: false }
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Backend {}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backend").field(&self.name).finish()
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
        let found = AVAILABLE.iter().copied().find(|backend| backend.name() == name);
        found.ok_or_else(|| BackendError { name: name.to_owned() })
    }
}
