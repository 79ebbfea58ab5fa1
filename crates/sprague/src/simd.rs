//! The choice of vector instructions, made once at run time for every kernel.

use std::sync::OnceLock;

/// A set of vector instructions. Each includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Portable,
    /// With BMI1, BMI2 and POPCNT.
    Avx2,
    /// AVX-512 with F, BW, VL, DQ and VBMI.
    Avx512,
}

impl Level {
    /// The best that the processor has, unless `SPRAGUE_SIMD=portable|avx2|avx512` asks for less.
    pub fn best() -> Self {
        static BEST: OnceLock<Level> = OnceLock::new();
        *BEST.get_or_init(|| {
            let asked = std::env::var("SPRAGUE_SIMD").unwrap_or_default();
            Self::named(&asked).unwrap_or(Self::Avx512).min(Self::detected())
        })
    }

    /// Every level that the processor can run, so that tests cover each.
    #[cfg(test)]
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Avx2, Self::Avx512].into_iter().filter(|&l| l <= Self::detected())
    }

    /// The best that the processor has. A kernel that stays at or below it is safe to call.
    pub fn detected() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            let has_avx512 = is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vbmi");
            return if has_avx512 { Self::Avx512 } else { Self::Avx2 };
        }
        Self::Portable
    }

    fn named(name: &str) -> Option<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "portable" => Some(Self::Portable),
            "avx2" => Some(Self::Avx2),
            "avx512" => Some(Self::Avx512),
            _ => None,
        }
    }
}
