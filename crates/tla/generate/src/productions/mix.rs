//! What one stretch of entries is like: its family, and its draw of the productions' weights.
//! Leaving some productions out and favouring others makes rare combinations common for a while.

use gainsay_base::Random;
use gainsay_tla_semantics::types::Type;

use super::{Direction, Gives, Only, PRODUCTIONS, Production};
use crate::builder::Goal;
use crate::{Family, Route, Settings, Way, draw};

const RICH: [(Family, u32); 2] = [(Family::Library, 90), (Family::Recursion, 10)];
const SPELLED: [(Family, u32); 3] = [
    (Family::Spelling, 44),
    (Family::Untyped, 48),
    (Family::Failure, 8),
];

/// The ways that a whole stretch shares, so that its entries can share a batch.
const SHARED_WAYS: [&[(Way, u32)]; 3] = [
    &[(Way::Text, 100)],
    &[(Way::Arrays, 60), (Way::FunArrays, 30)],
    &[
        (Way::Next, 50),
        (Way::Primed, 20),
        (Way::Invariant, 60),
        (Way::Enabled, 20),
    ],
];

pub struct Mix {
    pub family: Family,
    pub route: Route,
    /// The chance that a value is drawn and spelled where any term would do.
    pub spelling: f64,
    /// A deep type that many operands have, or have a part of. Such types are otherwise rare.
    pub theme: Option<Type>,
    /// Whether integers are often at the limits of 32 bits.
    pub is_extreme: bool,
    /// For each kind of goal, the weight of each row of the table.
    weights: Vec<Vec<u32>>,
    pub export_weights: Vec<u32>,
}

impl Mix {
    /// The two that take turns in a stretch: one that may use the library, and one that spells.
    pub fn pair(random: &mut Random, settings: &Settings, export_weights: &[u32]) -> [Mix; 2] {
        let ways = SHARED_WAYS.iter();
        let route = ways.fold(Route::default(), |route, ways| {
            route.or_one_of(ways, random, settings)
        });
        [&RICH[..], &SPELLED].map(|families| {
            let mut draw = |families: &[(Family, u32)]| {
                let weight = |(family, weight): &(Family, u32)| {
                    weight * u32::from(settings.families.contains(family))
                };
                Some(families[random.weighted(&Vec::from_iter(families.iter().map(weight)))?].0)
            };
            let family = [families, &RICH, &SPELLED].into_iter().find_map(&mut draw);
            let family = family.unwrap_or(Family::Library);
            Mix::new(family, route, random, settings, export_weights.to_vec())
        })
    }

    fn new(
        family: Family,
        route: Route,
        random: &mut Random,
        settings: &Settings,
        mut export_weights: Vec<u32>,
    ) -> Mix {
        let uses_library = matches!(family, Family::Library | Family::Recursion);
        if !uses_library {
            export_weights.fill(0);
        }
        let mut weights = vec![vec![0; PRODUCTIONS.len()]; 2 * (Gives::Any as usize + 1)];
        for (row, production) in PRODUCTIONS.iter().enumerate() {
            let belongs = match production.only {
                None => true,
                Some(Only::Library) => uses_library,
                Some(Only::Spelling) => !uses_library,
                Some(Only::Recursion) => family == Family::Recursion,
                Some(Only::Untyped) => matches!(family, Family::Untyped | Family::Failure),
            };
            let is_allowed = belongs && settings.allows(production.needs);
            let factors = if uses_library {
                [0, 1, 1, 1, 4]
            } else {
                [0, 0, 1, 1, 5]
            };
            // Spellings of the goal's own type count for more than what would do for any.
            let own = if uses_library || production.gives == Gives::Any {
                1
            } else {
                2
            };
            let factor = factors[random.below(5)] * own * u32::from(is_allowed);
            let weight =
                (production.weight * factor).saturating_mul(settings.weight(production.name));
            for (slot, weights) in weights.iter_mut().enumerate() {
                let other_way = [Direction::Backward, Direction::Forward][slot % 2];
                let fits = production.gives == Gives::Any || production.gives as usize == slot / 2;
                weights[row] = weight * u32::from(fits && production.direction != other_way);
            }
        }
        Mix {
            family,
            route,
            theme: (!uses_library).then(|| draw::deep_type(random, settings)),
            is_extreme: !uses_library && random.chance(0.1),
            spelling: if uses_library {
                0.0
            } else {
                [0.2, 0.5, 0.8][random.below(3)]
            },
            weights,
            export_weights,
        }
    }

    pub fn draw(&self, random: &mut Random, goal: Goal) -> Option<&'static Production> {
        let slot = 2 * gives(goal.ty) as usize + usize::from(goal.value.is_some());
        let row = random.weighted(&self.weights[slot])?;
        Some(&PRODUCTIONS[row])
    }
}

fn gives(ty: &Type) -> Gives {
    match ty {
        Type::Bool => Gives::Bool,
        Type::Int => Gives::Int,
        Type::Str => Gives::Str,
        Type::Set(_) => Gives::Set,
        Type::Seq(_) => Gives::Seq,
        Type::Function(..) => Gives::Function,
        Type::Tuple(_) => Gives::Tuple,
        Type::Record(_) => Gives::Record,
        Type::Variant(_) => Gives::Variant,
        _ => Gives::Any,
    }
}
