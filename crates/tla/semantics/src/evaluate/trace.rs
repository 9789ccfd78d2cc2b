//! What a computation leaves behind beside its result. Whatever stores a result stores this with
//! it, so that using the result again looks like computing it again.

use super::Notes;

#[derive(Clone, Copy, Debug)]
pub enum Flag {
    Beyond32Bits,
    Incomparable,
    EnumeratesInfinite,
    Chooses,
    /// The result holds only for the bindings of this evaluation.
    ReadsBinding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u8);

impl Flags {
    pub fn raise(&mut self, flag: Flag) {
        self.0 |= 1 << flag as u8;
    }

    pub fn has(self, flag: Flag) -> bool {
        self.0 & (1 << flag as u8) != 0
    }

    pub fn add(&mut self, other: Flags) {
        self.0 |= other.0;
    }

    /// Lowers `flag`, and says whether it was raised.
    pub fn take(&mut self, flag: Flag) -> bool {
        let was_raised = self.has(flag);
        self.0 &= !(1 << flag as u8);
        was_raised
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub flags: Flags,
    /// The position of the oldest open choice on which the result depends.
    pub oldest_choice: u32,
    pub depth: u32,
    pub work: u64,
}

impl Trace {
    pub const NO_CHOICE: u32 = u32::MAX;

    pub const EMPTY: Trace = Trace {
        flags: Flags(0),
        oldest_choice: Trace::NO_CHOICE,
        depth: 0,
        work: 0,
    };

    pub fn depends_on_choice(&self) -> bool {
        self.oldest_choice != Trace::NO_CHOICE
    }

    #[inline]
    pub fn absorb(&mut self, part: &Trace) {
        self.flags.add(part.flags);
        self.oldest_choice = self.oldest_choice.min(part.oldest_choice);
        self.depth = self.depth.max(part.depth);
        self.work = self.work.saturating_add(part.work);
    }

    pub fn notes(&self) -> Notes {
        Notes {
            beyond_32_bits: self.flags.has(Flag::Beyond32Bits),
            incomparable: self.flags.has(Flag::Incomparable),
            enumerates_infinite: self.flags.has(Flag::EnumeratesInfinite),
            chooses: self.flags.has(Flag::Chooses),
            depth: self.depth,
            work: self.work,
        }
    }
}
