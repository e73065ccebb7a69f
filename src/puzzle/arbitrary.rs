//! A valid board from any bytes, for fuzzers.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::{Board, Inner, Size, inner};

/// The bytes of the size, red, blue and the hole, and two masks. A cell is a wall only if both say
/// so, since boards that are half wall seldom have long solutions.
type Parts = ([u8; 4], [u64; 2]);

/// Any bytes give a valid board, and every board is given by some 20 bytes. About half of them are
/// 10x10. A small change in the bytes moves one piece or a few walls.
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
/// use marble_escape::Board;
///
/// let board = Board::arbitrary(&mut Unstructured::new(&[]))?;
/// assert_eq!(board.to_string(), "#####/#RBO#/#####");
/// # Ok::<(), arbitrary::Error>(())
/// ```
impl Arbitrary<'_> for Board {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Board> {
        let ([size, pieces @ ..], [some, others]): Parts = bytes.arbitrary()?;
        let size = Size::playable().nth(usize::from(size % 128)).unwrap_or(Size::LARGEST);
        let mut free = size.inner_mask();
        let [red, blue, hole] = pieces.map(|byte| {
            let rank = usize::from(byte) % free.count_ones() as usize;
            let bit = inner::bits(free).nth(rank).expect("the rank is within the free cells");
            free ^= 1 << bit;
            bit
        });
        let open = !(some & others & free);
        Ok(Board::from_inner(size, Inner { open, red, blue, hole }).expect("no wall is on a piece"))
    }

    fn size_hint(depth: usize) -> (usize, Option<usize>) {
        Parts::size_hint(depth)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::tools::generate::Random;
    use crate::{Limit, Solver};

    #[test]
    fn random_bytes_give_every_size_and_some_long_boards() {
        let mut random = Random::new(13460, 0);
        let mut bytes = || [(); 3].map(|()| random.word().to_le_bytes()).concat();
        let boards: Vec<Board> =
            (0..5000).map(|_| Unstructured::new(&bytes()).arbitrary().unwrap()).collect();

        let sizes: HashSet<_> = boards.iter().map(Board::size).collect();
        assert_eq!(sizes, Size::playable().collect());
        let counts = Solver::new().with_limit(Limit::None).fewest_tilts_each(&boards);
        assert!(counts.into_iter().filter(|&count| count > Some(10)).count() >= 50);
    }
}
