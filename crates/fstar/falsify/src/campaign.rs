//! The test loop for one contract, and its verdict. It never passes what it has not tested.

use gainsay_base::{Budget, Diagnostic, Random, Span};
use gainsay_fstar_semantics::evaluate::{Stop, Value};
use gainsay_fstar_semantics::program::{GlobalId, Program};
use rustc_hash::FxHashSet;

use crate::axioms::{Axioms, assumptions, is_axiom};
use crate::counterexample::Counterexample;
use crate::search::{Order, Search, Style};
use crate::shrink::Shrinker;
use crate::target::{Failure, Input, Plan, STEPS_PER_INPUT, Target};
use crate::world::{Call, Catalog, World, fingerprint};

/// Fewer valid inputs than this are no pass, unless there are no others.
const ENOUGH: usize = 10;
const STEPS_PER_TEST: u64 = 4_000;
const LARGEST_SIZE: i64 = 24;

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    /// How many distinct valid inputs to aim for.
    pub tests: usize,
    /// A factor on the work that may go into finding them.
    pub effort: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    GaveUp,
    Skipped,
}

pub struct Report {
    pub status: Status,
    pub valid: usize,
    pub mean_size: f64,
    pub counterexample: Option<Counterexample>,
    /// What failed, why nothing was concluded, or what qualifies a pass.
    pub reason: Option<Diagnostic>,
}

/// A valid input, and the stand-ins' results that may be within it.
pub struct Sample {
    pub arguments: Vec<Value>,
    pub calls: Vec<Call>,
}

impl Report {
    pub fn without_tests(status: Status, reason: Diagnostic) -> Report {
        Report {
            status,
            valid: 0,
            mean_size: 0.0,
            counterexample: None,
            reason: Some(reason),
        }
    }
}

#[derive(Default)]
struct Tally {
    seen: FxHashSet<u64>,
    valid: usize,
    total_size: usize,
    doubtful: usize,
    over_budget: usize,
    undecided: usize,
    /// Why some input that seemed to fail is no counterexample.
    dismissal: Option<Diagnostic>,
    /// Why some search could not judge a precondition.
    trouble: Option<Stop>,
    steps: u64,
    /// Searches since one gave a new input.
    idle: u64,
}

impl Tally {
    fn unjudged(&self) -> usize {
        self.over_budget + self.undecided
    }
}

struct Campaign<'c> {
    target: Target<'c>,
    axioms: Axioms<'c>,
    catalog: &'c Catalog<'c>,
    interrupted: &'c dyn Fn() -> bool,
    tally: Tally,
    /// These fall when inputs cannot be judged.
    largest_size: i64,
    largest_radius: i64,
}

/// Tests a lemma or a function. It ends early, with what it has, once `interrupted` says so.
pub fn test(
    program: &Program,
    id: GlobalId,
    settings: Settings,
    interrupted: &dyn Fn() -> bool,
) -> Report {
    if is_axiom(program, id) && assumptions(program, id).next().is_some() {
        let reason = "it is an axiom about what is assumed; counterexamples to other contracts must respect it";
        return Report::without_tests(Status::Skipped, remark(reason));
    }
    let catalog = Catalog::new(program, Some(id));
    let mut campaign = Campaign {
        target: Target::new(program, id),
        axioms: Axioms::of(program, id),
        catalog: &catalog,
        interrupted,
        tally: Tally::default(),
        largest_size: LARGEST_SIZE,
        largest_radius: 1 << 20,
    };
    campaign.run(settings).unwrap_or_else(|early| *early)
}

/// Up to `count` distinct valid inputs, the smallest first, with type parameters at `int`.
pub fn valid_inputs(program: &Program, id: GlobalId, seed: u64, count: usize) -> Vec<Sample> {
    let (catalog, target) = (Catalog::new(program, Some(id)), Target::new(program, id));
    let (mut seen, mut found, mut total) = (
        FxHashSet::default(),
        Vec::new(),
        Budget::new(count as u64 * 4 * STEPS_PER_TEST),
    );
    for index in 0..count as u64 * 6 {
        let mut random = Random::new(seed, index);
        let world = World::new(&catalog, random.bits() & !1);
        let style = draw_style(index / 2, 12, 64, &mut random);
        let mut budget = Budget::new(STEPS_PER_INPUT);
        let built = target.build(
            &world,
            &Search::new(&world, style, random.bits()),
            plan(style, index),
            &mut budget,
        );
        if let Ok(Some(input)) = built
            // Inputs that differ only in their hashes are the same seed.
            && seen.insert(fingerprint(&input.complexity, if world.calls.borrow().is_empty() { &input.arguments } else { &[] }))
        {
            found.push((
                input.complexity,
                Sample {
                    arguments: input.arguments,
                    calls: world.calls.take(),
                },
            ));
        }
        if found.len() == count || total.spend(STEPS_PER_INPUT - budget.left()).is_err() {
            break;
        }
    }
    found.sort_by(|one, other| one.0.cmp(&other.0));
    found.into_iter().map(|row| row.1).collect()
}

fn remark(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Span::NONE, message)
}

/// Sizes start small, so that the first counterexample is already near a minimal one.
fn draw_style(index: u64, largest_size: i64, largest_radius: i64, random: &mut Random) -> Style {
    let size = random.within(0..=(1 + index as i64 / 5).min(largest_size));
    let radius = match random.below(if index < 30 { 4 } else { 8 }) {
        0 => 2,
        1..=3 => size + 2,
        4 | 5 => 4 * size + 16,
        6 => 300,
        _ => 5000,
    };
    let overdraft = [0, 0, 2, 6][random.below(4)];
    Style {
        overdraft,
        extremes: index >= 20 && random.chance(0.25),
        ..Style::random(size as i32, radius.min(largest_radius))
    }
}

fn plan(style: Style, index: u64) -> Plan<'static> {
    Plan {
        size: style.size,
        runs: 24 + 4 * (style.size + style.overdraft) as usize,
        steered: index % 4 != 3,
        hints: &[],
    }
}

/// An error is a report that ends the campaign.
type Step<T> = Result<T, Box<Report>>;

impl Campaign<'_> {
    fn run(&mut self, settings: Settings) -> Step<Report> {
        let name = self.target.program[self.target.id].name;
        let seed = fingerprint((settings.seed, name.as_str()), &[]);
        let allowance = (settings.tests.max(200) as u64)
            .saturating_mul(STEPS_PER_TEST)
            .saturating_mul(settings.effort);
        let mut exhausted = false;
        for index in 0.. {
            let tally = &self.tally;
            let patience = if tally.valid < ENOUGH {
                1000 * settings.effort
            } else {
                200
            };
            if exhausted
                || tally.valid >= settings.tests
                || tally.steps > allowance
                || tally.idle > patience
                || (self.interrupted)()
            {
                break;
            }
            if tally.idle == 30 {
                exhausted = self.walk_all()?;
            }
            self.try_one(&mut Random::new(seed, index), index)?;
        }
        Ok(self.verdict(exhausted, settings.tests))
    }

    fn try_one(&mut self, random: &mut Random, index: u64) -> Step<()> {
        let world = World::new(self.catalog, random.bits());
        let style = self.target.style(draw_style(
            index,
            self.largest_size,
            self.largest_radius,
            random,
        ));
        let search = Search::new(&world, style, random.bits());
        self.tally.idle += 1;
        let unjudged = self.tally.unjudged();
        if let Some(input) = self.build(&world, &search, plan(style, index))? {
            self.examine(&world, input)?;
        }
        if self.tally.unjudged() > unjudged {
            self.largest_radius = self.largest_radius.min(style.radius / 2).max(16);
            self.largest_size = (self.largest_size - 2).max(6);
        }
        Ok(())
    }

    /// Tries every input there is, if there are few. Says whether it got through them all.
    fn walk_all(&mut self) -> Step<bool> {
        let world = World::new(self.catalog, 0);
        let search = Search::new(
            &world,
            self.target.style(Style {
                order: Order::Exhaustive,
                ..Style::SIMPLEST
            }),
            0,
        );
        let plan = Plan {
            size: 0,
            runs: 20_000,
            steered: false,
            hints: &[],
        };

        for _ in 0..5000 {
            let found = self.build(&world, &search, plan)?;
            let more = found.is_some();
            if let Some(input) = found {
                self.examine(&world, input)?;
            }
            if search.truncated.get()
                || self.tally.unjudged() > 0
                || !world.calls.borrow().is_empty()
                || (self.interrupted)()
            {
                break;
            }
            if !more || !search.backtrack() {
                return Ok(self.tally.trouble.is_none());
            }
        }
        Ok(false)
    }

    fn build(&mut self, world: &World, search: &Search, plan: Plan) -> Step<Option<Input>> {
        let mut budget = Budget::new(STEPS_PER_INPUT);
        let built = self.target.build(world, search, plan, &mut budget);
        self.tally.steps += STEPS_PER_INPUT - budget.left();
        self.tally.trouble = search.trouble.take().or(self.tally.trouble.take());
        built.or_else(|stop| self.note(stop).map(|()| None))
    }

    fn note(&mut self, stop: Stop) -> Step<()> {
        match stop {
            Stop::Unsupported(reason) => {
                return Err(Report::without_tests(Status::Skipped, *reason).into());
            }
            Stop::Exhausted => self.tally.over_budget += 1,
            Stop::Undecided => self.tally.undecided += 1,
            Stop::Rejected | Stop::Fault(_) => {}
        }
        Ok(())
    }

    fn examine(&mut self, world: &World, input: Input) -> Step<()> {
        let assumes = !self.target.program.reach(self.target.id).assumed.is_empty();
        if !self
            .tally
            .seen
            .insert(fingerprint(assumes.then_some(world.seed), &input.arguments))
        {
            return Ok(());
        }
        let mut budget = Budget::new(STEPS_PER_INPUT);
        let mut judged = self.target.judge(world, &input.arguments, &mut budget);
        if matches!(judged, Err(Stop::Exhausted))
            && input
                .arguments
                .iter()
                .all(|argument| matches!(argument, Value::Unit))
        {
            // The only input there is can have the whole allowance.
            judged = self.target.judge(
                world,
                &input.arguments,
                &mut Budget::new(100 * STEPS_PER_INPUT),
            );
        }
        self.tally.steps += STEPS_PER_INPUT - budget.left();
        match judged {
            Ok(None) => self.count(&input),
            Ok(Some(failure)) => self.weigh(world, input, failure)?,
            Err(stop) => self.note(stop)?,
        }
        Ok(())
    }

    /// The same arguments in another world are another test, and not another input.
    fn count(&mut self, input: &Input) {
        let closed = input
            .arguments
            .iter()
            .all(|argument| matches!(argument, Value::Unit));
        if self
            .tally
            .seen
            .insert(fingerprint("valid", &input.arguments))
            || closed
        {
            self.tally.idle = 0;
            self.tally.valid += 1;
            self.tally.total_size += input.complexity.0;
            self.tally.doubtful += usize::from(input.doubtful);
        }
    }

    /// Ends the campaign with a counterexample, unless the failure is open to doubt.
    fn weigh(&mut self, world: &World, input: Input, failure: Failure) -> Step<()> {
        let program = self.target.program;
        let doubt = match self.axioms.broken(world, &input.arguments) {
            _ if input.doubtful => {
                Some("its precondition has a quantifier that could only be sampled".into())
            }
            Some(axiom) => Some(format!(
                "the stand-ins do not meet the assumed lemma `{}`",
                program[axiom].name
            )),
            None => None,
        };
        if let Some(doubt) = doubt {
            self.tally.steps += 10 * STEPS_PER_TEST;
            // A hash that collides in a world of small numbers says nothing against the other worlds.
            if input.doubtful || world.scatters() {
                self.tally.dismissal = Some(Diagnostic::error(
                    failure.cause.span,
                    format!("an input seems to fail, but {doubt}"),
                ));
            }
            return Ok(());
        }
        self.count(&input);
        let shrinker = Shrinker {
            target: &self.target,
            axioms: &self.axioms,
            world,
            interrupted: self.interrupted,
        };
        let (input, failure) = shrinker.shrink((input, failure));
        let counterexample = Some(Counterexample::new(&self.target, world, &input, &failure));
        Err(Report {
            counterexample,
            ..self.report(Status::Failed, Some(failure.cause))
        }
        .into())
    }

    fn report(&self, status: Status, reason: Option<Diagnostic>) -> Report {
        let Tally {
            valid, total_size, ..
        } = self.tally;
        Report {
            status,
            valid,
            mean_size: total_size as f64 / valid.max(1) as f64,
            counterexample: None,
            reason,
        }
    }

    fn verdict(&self, exhausted: bool, wanted: usize) -> Report {
        let Tally {
            valid,
            over_budget,
            undecided,
            doubtful,
            ..
        } = self.tally;
        let enough = valid >= ENOUGH.min(wanted) || (exhausted && valid > 0);
        let over = format!("{over_budget} inputs ran out of budget");
        let open =
            format!("{undecided} inputs were left open by a quantifier that could only be sampled");
        let reason = match (&self.tally.dismissal, &self.tally.trouble) {
            (Some(dismissal), _) => dismissal.clone(),
            _ if over_budget > 0 && (over_budget > valid || !enough) => {
                remark(format!("{over}: it is slow, or does not terminate"))
            }
            _ if undecided > 0 && (undecided > valid || !enough) => remark(open),
            _ if enough => {
                let sampled = format!(
                    "{doubtful} inputs meet the precondition only as far as it was sampled"
                );
                let notes = [
                    (exhausted, "these are all the inputs".into()),
                    (over_budget > 0, over),
                    (undecided > 0, open),
                    (doubtful > 0, sampled),
                ];
                let notes: Vec<String> = notes
                    .into_iter()
                    .filter(|note| note.0)
                    .map(|note| note.1)
                    .collect();
                return self.report(
                    Status::Passed,
                    (!notes.is_empty()).then(|| remark(notes.join("; "))),
                );
            }
            _ if (self.interrupted)() => remark("the time ran out"),
            (_, Some(Stop::Fault(fault))) if valid == 0 => Diagnostic::error(
                fault.span,
                format!("in the precondition, {}", fault.message),
            ),
            _ if exhausted => remark("no input satisfies the precondition"),
            _ if valid == 0 => remark("no valid input was found"),
            _ => remark(format!("only {valid} valid inputs were found")),
        };
        self.report(Status::GaveUp, Some(reason))
    }
}
