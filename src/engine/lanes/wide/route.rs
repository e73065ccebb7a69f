//! Which lane plays which [`Route`].

use super::MAX_TILTS;
use crate::engine::lanes::route::Route;
use crate::puzzle::Axis;
use crate::puzzle::inner::bits;
use crate::simd::wide::{Simd, Vector};

/// The lanes whose `tilt`th tilt is `U` or `R`, the later in the alphabet of its axis.
#[inline(always)]
pub const fn late_lanes(lanes: usize, tilt: usize) -> u64 {
    let in_a_row = lanes >> (if tilt <= opening_tilts(lanes) { tilt + 1 } else { 2 });
    // The quotient has that many ones, then that many zeros, and so on.
    !(u64::MAX / ((1 << in_a_row) + 1))
}

/// How many tilts it takes for the sequences to fill a vector.
pub const fn opening_tilts(lanes: usize) -> usize {
    lanes.ilog2() as usize - 1
}

/// The axis of the first half's `tilt`th tilt, counted from 1.
pub const fn first_half_axis(tilt: usize) -> Axis {
    if tilt % 2 == 1 { Axis::Vertical } else { Axis::Horizontal }
}

/// The first in the alphabet among the winning lanes of the opening, if there is one.
///
/// ```text
/// quarter    0 1 2 3
/// winners    D U L R     by first tilt
/// sorted     D L R U     so the lowest bit is the first in the alphabet
/// ```
#[inline(always)]
pub fn first_of(winners: u64, lanes: usize) -> Route {
    let quarter = lanes / 4;
    let first_quarter = (1 << quarter) - 1;
    let (down, up) = (winners & first_quarter, winners >> quarter & first_quarter);
    let sorted = down | winners >> (2 * quarter) << quarter | up << (3 * quarter);
    route(sorted.trailing_zeros() as usize % lanes, lanes, 0)
}

/// `opening` is the rank in the alphabet among the `lanes` openings.
#[inline(always)]
fn route(opening: usize, lanes: usize, later: u8) -> Route {
    let opening = opening << (MAX_TILTS - opening_tilts(lanes));
    Route(opening as u16 | u16::from(later))
}

/// The tilts that led to each lane of a node, since lanes move once the opening is over.
#[derive(Clone, Copy)]
pub struct Trail<S: Simd> {
    /// The opening's rank in the alphabet.
    opening: S::Vector,
    /// The bits of a [`Route`] for the tilts after it.
    later: S::Vector,
}

impl<S: Simd> Trail<S> {
    /// That of a node at the end of the opening.
    #[inline(always)]
    pub fn start(simd: S) -> Trail<S> {
        let quarter = S::LANES / 4;
        let rank = |lane: usize| [0, 3, 1, 2][lane / quarter % 4] * quarter + lane % quarter;
        let opening = simd.load(&std::array::from_fn::<_, 64, _>(|lane| rank(lane) as u8));
        Trail { opening, later: simd.splat(0) }
    }

    /// Follows [`Node::pack_twice`](super::node::Node::pack_twice).
    #[inline(always)]
    pub fn pack_twice(&self, simd: S, lanes: u64) -> Trail<S> {
        Trail {
            opening: simd.pack_twice(self.opening, lanes),
            later: simd.pack_twice(self.later, lanes),
        }
    }

    /// Adds the `tilt`th tilt, which is after the opening.
    #[inline(always)]
    pub fn push(&mut self, simd: S, tilt: usize) {
        // All tilts after the opening have the same late lanes.
        let late = simd.mask(late_lanes(S::LANES, MAX_TILTS));
        self.later = self.later.add_in(late, simd.splat(1 << (MAX_TILTS - tilt)));
    }

    /// The first in the alphabet among the winning lanes, or [`Route::NONE`].
    #[inline(always)]
    pub fn first_of(&self, winners: u64) -> Route {
        let (mut opening, mut later) = ([0; 64], [0; 64]);
        self.opening.store(&mut opening);
        self.later.store(&mut later);
        let route = |lane: usize| route(opening[lane].into(), S::LANES, later[lane]);
        bits(winners).map(usize::from).map(route).fold(Route::NONE, Route::min)
    }
}
