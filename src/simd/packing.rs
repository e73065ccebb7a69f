//! [`Simd::pack_twice`](super::Simd::pack_twice) for 32 lanes, with no instruction that compresses.

/// A shuffle gives zero for a source with its top bit set.
const NOWHERE: u64 = 0x8080_8080_8080_8080;

/// For the low and the high byte of a half's lanes, and each pattern of bits in it: their lanes, a
/// byte each, xor [`NOWHERE`].
static LANES: [[u64; 256]; 2] = {
    let (mut table, mut entry) = ([[0; 256]; 2], 0usize);
    while entry < 2 * 256 {
        let (byte, bits) = (entry / 256, entry % 256);
        if bits > 0 {
            let lowest = 8 * byte as u64 + bits.trailing_zeros() as u64;
            table[byte][bits] = table[byte][bits & (bits - 1)] << 8 | 0x80 | lowest;
        }
        entry += 1;
    }
    table
};

/// For each lane, the lane of its half to take it from, as little-endian words.
#[inline(always)]
pub fn sources(chosen: u64) -> [u64; 4] {
    let [first, second] = [quarter(chosen as u16), quarter((chosen >> 16) as u16)];
    [first, first, second, second].map(|word| word ^ NOWHERE)
}

#[inline(always)]
fn quarter(chosen: u16) -> u64 {
    let [low, high] = chosen.to_le_bytes();
    // If the low byte fills the quarter, the shift wraps, but then the high one has nothing.
    LANES[0][usize::from(low)] | LANES[1][usize::from(high)].wrapping_shl(8 * low.count_ones())
}
