//! The names that a profile shows for vector code.
//!
//! Code that is written once for all instruction sets runs inside a function that switches one of
//! them on. If all shared that function, a profile would show one name. So each stage has its own.
//!
//! `Read` turns clean text into boards, and `Load` turns those into rows and columns. `Opening` plays
//! the first tilts, and `Hope` finds the cells from which red might still win. `Expand` plays one more
//! tilt, `Score` records the wins, and `Pack` gathers the positions that are worth another. `Further`
//! searches past ten tilts.

/// A named step of the work. Each method runs `work` with an instruction set switched on.
///
/// # Safety
///
/// To call one, the CPU must have that set.
pub trait Stage {
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx2<R>(work: impl FnOnce() -> R) -> R;
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512<R>(work: impl FnOnce() -> R) -> R;
    #[cfg(target_arch = "aarch64")]
    unsafe fn neon<R>(work: impl FnOnce() -> R) -> R;
}

macro_rules! stages {
    ($($stage:ident),*) => {$(
        pub struct $stage;

        impl Stage for $stage {
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            unsafe fn avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,gfni")]
            #[target_feature(enable = "bmi1,bmi2,popcnt")]
            unsafe fn avx512<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            #[cfg(target_arch = "aarch64")]
            #[target_feature(enable = "neon")]
            unsafe fn neon<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    )*};
}

stages!(Read, Load, Opening, Hope, Expand, Score, Pack, Further);
