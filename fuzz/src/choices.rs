//! Boards, and the choices that a law makes about them.

use std::fmt;

use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use marble_escape::Board;

use crate::dice::{Dice, Law};

/// A byte decides each choice, so the fuzzer can change one and keep the others.
pub struct Choices {
    rolls: [u8; 32],
    pub boards: [Board; 4],
}

impl Choices {
    /// Runs `check` with dice that give the choices in turn.
    pub fn with_dice<T>(&self, check: impl FnOnce(&mut Dice<'_>) -> T) -> T {
        let mut rolls = Unstructured::new(&self.rolls);
        check(&mut Dice(&mut |sides| rolls.choose_index(sides).unwrap()))
    }

    /// Checks one of the laws, with its change at one of the boards. Each entry has the same share.
    pub fn check_one_of(&self, laws: &[Law]) {
        let law = laws[crate::lot(&self.rolls, laws.len())];
        self.with_dice(|dice| law(&self.boards, dice.below(self.boards.len()), dice));
    }
}

impl Arbitrary<'_> for Choices {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Choices> {
        Ok(Choices { rolls: bytes.arbitrary()?, boards: bytes.arbitrary()? })
    }
}

impl fmt::Debug for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.boards.iter().try_for_each(|board| writeln!(f, "{board:#}"))?;
        write!(f, "choices: {:?}", self.rolls.as_slice().escape_ascii().to_string())
    }
}
