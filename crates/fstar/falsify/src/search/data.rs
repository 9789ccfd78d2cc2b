//! Open values of inductive types: which constructor, and how its fields share the size.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::GlobalId;
use smallvec::SmallVec;

use super::recipe::{Part, Recipe};
use super::{Order, Search};

/// A choice of constructor takes about as long as this many calls.
const STEPS_PER_CHOICE: u64 = 4;

/// A hole that is getting a constructor.
#[derive(Clone, Copy)]
struct Site {
    ty: Word,
    /// The type's parameters, then its indices.
    arguments: Run,
    size: i32,
    hint: Word,
}

impl<'p> Search<'p> {
    pub(super) fn construct(
        &self,
        machine: &mut Machine<'p>,
        hole: Hole,
        (id, arguments): (GlobalId, Run),
        advice: &Advice,
    ) -> Evaluated<Word> {
        machine.budget.spend(STEPS_PER_CHOICE)?;
        let recipes = self.world.catalog.recipes(id);
        let mut site = {
            let vacancy = &self.knowledge.borrow()[hole.index];
            Site {
                ty: vacancy.ty,
                arguments,
                size: vacancy.size,
                hint: vacancy.hint,
            }
        };
        let mut candidates: SmallVec<[&Recipe; 8]> = (recipes
            .iter()
            .filter(|recipe| advice.allows(recipe.constructor)))
        .collect();
        if site.hint == Word::UNKNOWN {
            site.hint = self.spare(&candidates);
        }
        let hinted = site.hint.as_data().map(|hint| hint.0);
        self.restrict(&mut candidates, site.size, advice.prefer.or(hinted));
        let option = if candidates.len() > 1 {
            self.choose(candidates.len())
        } else {
            0
        };
        if candidates.len() > 1 && self.strays() {
            site.hint = Word::UNKNOWN;
            candidates.retain(|recipe| Some(recipe.constructor) != hinted);
        }
        let first = advice.prefer.or(hinted);
        if !self.is_random() {
            let is_later = |recipe: &Recipe| Some(recipe.constructor) != first;
            candidates
                .sort_by_key(|recipe| (is_later(recipe), recipe.branches, recipe.fields.len()));
            let recipe = candidates.get(option).ok_or(Stop::Rejected)?;
            self.note_rank(recipes.element_offset(recipe).unwrap_or(0) as u64);
            return self.build(machine, recipe, site);
        }
        let mark = self.mark(&machine.heap);
        while !candidates.is_empty() {
            let preferred = candidates
                .iter()
                .position(|recipe| Some(recipe.constructor) == first);
            let place = preferred.unwrap_or_else(|| self.draw_constructor(&candidates, site.size));
            match self.build(machine, candidates.swap_remove(place), site) {
                Err(Stop::Rejected) if !candidates.is_empty() => self.undo(&mut machine.heap, mark),
                built => return built,
            }
        }
        Err(Stop::Rejected)
    }

    /// Now and then, a spare value that has one of these constructors.
    fn spare(&self, candidates: &[&Recipe]) -> Word {
        let (spares, random) = (self.spares.borrow(), &mut *self.random.borrow_mut());
        if spares.is_empty() || !random.chance(0.35) {
            return Word::UNKNOWN;
        }
        let fits = |spare: &Word| {
            spare
                .as_data()
                .is_some_and(|data| candidates.iter().any(|recipe| recipe.constructor == data.0))
        };
        let mut draws = (0..4).filter_map(|_| random.pick(&spares).copied());
        draws.find(fits).unwrap_or(Word::UNKNOWN)
    }

    /// Leaves out the constructors that would make the value too large.
    fn restrict(
        &self,
        candidates: &mut SmallVec<[&Recipe; 8]>,
        size: i32,
        first: Option<GlobalId>,
    ) {
        match self.style.order {
            Order::Exhaustive { size: limit, .. } => {
                let needed = |recipe: &Recipe| self.size.get() + recipe.fields.len();
                let beyond = candidates
                    .iter()
                    .map(|recipe| needed(recipe))
                    .filter(|&size| size > limit);
                self.cut.set(beyond.chain(self.cut.get()).min());
                candidates.retain(|recipe| needed(recipe) <= limit);
            }
            _ if size < -self.style.overdraft
                && candidates.iter().any(|recipe| recipe.branches == 0) =>
            {
                candidates
                    .retain(|recipe| recipe.branches == 0 || Some(recipe.constructor) == first)
            }
            _ => {}
        }
    }

    /// Weighs constructors so that values come out near their size, and small ones stop.
    fn draw_constructor(&self, candidates: &[&Recipe], size: i32) -> usize {
        let weight = |recipe: &&Recipe| {
            let salt = Word::data(recipe.constructor, Run::EMPTY).bits() | 1;
            let leaning = salt.wrapping_mul(salt).wrapping_mul(self.style.leaning) >> 62;
            let weight = match recipe.branches {
                0 => 1 + u32::from(!recipe.fields.is_empty()),
                _ => 4 * size.clamp(0, 50).pow(2) as u32,
            };
            weight << leaning
        };
        let weights: SmallVec<[u32; 8]> = candidates.iter().map(weight).collect();
        let mut random = self.random.borrow_mut();
        (random.weighted(&weights)).unwrap_or_else(|| random.below(candidates.len()))
    }

    fn build(&self, machine: &mut Machine<'p>, recipe: &'p Recipe, site: Site) -> Evaluated<Word> {
        if recipe.fields.is_empty() && recipe.indices.is_empty() {
            return Ok(Word::data(recipe.constructor, Run::EMPTY));
        }
        let mut known = SmallVec::<[Word; 12]>::from_slice(machine.heap.slice(site.arguments));
        let parameters = known.len().saturating_sub(recipe.indices.len());
        let indices: SmallVec<[Word; 4]> = known.drain(parameters..).collect();
        let hints = site
            .hint
            .as_data()
            .filter(|hint| hint.0 == recipe.constructor);
        let hints = hints.map_or(Run::EMPTY, |hint| hint.1);
        let (mut left, mut branches) = (site.size - 1, recipe.branches as i32);
        for (index, field) in recipe.fields.iter().enumerate() {
            let hint = match index < machine.heap.count(hints) {
                true => machine.heap.get(hints, index),
                false => Word::UNKNOWN,
            };
            let ty = match &field.ty {
                Some(routine) => machine.run(routine, &known, Hope::Any)?,
                None => site.ty,
            };
            if let Some(part) = &field.part {
                let word = take(machine, &indices, part)?;
                self.refine(machine, ty, word)?;
                known.push(word);
                continue;
            }
            let size = match field.recursive {
                // A hint says how large the value is, and the size is for the gaps in it.
                _ if hints != Run::EMPTY || recipe.branches == 0 => site.size.max(0),
                false => self
                    .random
                    .borrow_mut()
                    .below(self.style.inner_size as usize + 1) as i32,
                true => {
                    let own = self.share(left, branches, &mut self.random.borrow_mut());
                    (left, branches) = (left - own.max(0), branches - 1);
                    own
                }
            };
            known.push(self.open(machine, ty, size, hint)?);
        }
        for (routine, wanted) in recipe.indices.iter().zip(indices) {
            let hope = machine.hope_beside(wanted, Primitive::Equal, Hope::Truth(true));
            let actual = machine.run(routine, &known, hope)?;
            if !is_same_index(machine, actual, wanted)? {
                return Err(Stop::Rejected);
            }
        }
        Ok(machine.heap.data(recipe.constructor, &known[parameters..]))
    }

    /// Goes on only if `word` meets the refinements at the top of `ty`.
    fn refine(&self, machine: &mut Machine<'p>, ty: Word, word: Word) -> Evaluated<()> {
        let Some(Type::Refine(base, test)) = machine.heap.ty(ty) else {
            return Ok(());
        };
        self.refine(machine, base, word)?;
        self.meet(machine, test, word)
    }

    /// The size for the first of some branches.
    fn share(&self, size: i32, branches: i32, random: &mut Random) -> i32 {
        match () {
            _ if size <= 0 || branches == 1 || !self.is_random() => size,
            _ if self.style.balanced => (size + random.below(branches as usize) as i32) / branches,
            _ => random.below((2 * size / branches).min(size) as usize + 1) as i32,
        }
    }
}

/// A part of an index, which gets the constructors above that part if it is open.
fn take(machine: &mut Machine, indices: &[Word], part: &Part) -> Evaluated<Word> {
    let mut word = indices.get(part.index).copied().unwrap_or(Word::UNKNOWN);
    for &(wanted, place) in &part.path {
        word = match machine
            .force(word, &Advice::of(Hope::Constructor(wanted)))?
            .as_data()
        {
            Some((found, fields)) if found == wanted => machine.heap.get(fields, place),
            _ => return Err(Stop::Rejected),
        };
    }
    Ok(word)
}

/// Makes two indices equal if it can. An index may be a type.
fn is_same_index(machine: &mut Machine, actual: Word, wanted: Word) -> Evaluated<bool> {
    match (machine.heap.ty(actual), machine.heap.ty(wanted)) {
        _ if actual == wanted => Ok(true),
        (Some(Type::Primitive(one)), Some(Type::Primitive(other))) => Ok(one == other),
        (Some(Type::Below(one)), Some(Type::Below(other))) => Ok(one == other),
        (Some(Type::Abstract(one)), Some(Type::Abstract(other))) => Ok(one == other),
        (Some(Type::Data(one, these)), Some(Type::Data(other, those))) if one == other => {
            for index in 0..machine.heap.count(these).min(machine.heap.count(those)) {
                let [actual, wanted] = [these, those].map(|run| machine.heap.get(run, index));
                if !is_same_index(machine, actual, wanted)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        (Some(_), Some(_)) => Ok(false),
        _ => machine.equal(actual, wanted, Some(true)),
    }
}
