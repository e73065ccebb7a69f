//! Macros for the operations that are one intrinsic each.

/// Implements methods that are one intrinsic each, for a wrapper of one register.
macro_rules! methods {
    ($($method:ident = $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "the intrinsics of WebAssembly are safe")]
        fn $method(self, other: Self) -> Self {
            // SAFETY: a vector exists only if the CPU has its instruction set.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

/// The same for operators.
macro_rules! operators {
    ($vector:ident: $($operator:ident::$method:ident = $intrinsic:ident),* $(,)?) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            $crate::simd::intrinsics::methods!($method = $intrinsic);
        }
    )*};
}
pub(super) use {methods, operators};
