//! What every checker offers, and how a batch that fails is narrowed down to one entry.

use std::path::PathBuf;
use std::{env, io};

use gainsay_tla_generate::Entry;
use gainsay_tla_generate::sites::has_infinite_set;

use crate::Answer;
use crate::tlc::is_sanys;

/// Why a checker gave no answers. None of these says anything about an entry.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("the campaign was stopped")]
    Stopped,
    #[error("the checker in {jar} does not start: {output}")]
    Broken { jar: PathBuf, output: String },
    #[error(
        "a checker is killed again and again, most likely for want of memory\n\
         help: lower --max-cpus, or `max_heap_mb` in config.toml"
    )]
    Killed,
    #[error(
        "cannot run a checker in {}: {source}\nhelp: TMPDIR names another temporary folder",
        env::temp_dir().display()
    )]
    Io {
        #[from]
        source: io::Error,
    },
}

/// A process that is killed says nothing about what it was given, so another gets the same.
pub(crate) fn despite_kills<T>(mut work: impl FnMut() -> Result<T, Halt>) -> Result<T, Halt> {
    const TRIES: usize = 3;
    (0..TRIES)
        .map(|_| work())
        .find(|outcome| !matches!(outcome, Err(Halt::Killed)))
        .unwrap_or(Err(Halt::Killed))
}

/// The outcome of sending a batch once.
pub enum Attempt {
    /// One slot for each entry; an empty one asks for the entry to be sent again.
    Answers(Vec<Option<Answer>>),
    /// What the batch as a whole came to, which is some entry's doing.
    Failed(Answer),
}

/// How to put one entry to a stock tool.
#[derive(Clone, Debug)]
pub struct Input {
    /// Names and contents. The first is the module as people read it.
    pub files: Vec<(String, String)>,
    pub arguments: Vec<String>,
    /// What the tool prints if it is right, and what it then does not print.
    pub present: Vec<String>,
    pub absent: Vec<String>,
}

/// What the stock tool made of one entry.
#[derive(Clone, Debug)]
pub struct Replay {
    pub input: Input,
    pub answer: Answer,
    /// The value or the states as they stand in the tool's output, dump or trace.
    pub printed: Option<String>,
}

impl Input {
    pub fn module(&self) -> &str {
        &self.files[0].1
    }
}

/// Sends the entries that are like the first one, and leaves the others to be sent again.
pub(crate) fn attempt_alike(
    entries: &[&Entry],
    is_alike: impl Fn(&Entry) -> bool,
    send: impl FnOnce(&[&Entry]) -> Result<Attempt, Halt>,
) -> Result<Attempt, Halt> {
    let positions = (0..entries.len()).filter(|&at| at == 0 || is_alike(entries[at]));
    let positions: Vec<usize> = positions.collect();
    let answers = match send(&Vec::from_iter(positions.iter().map(|&at| entries[at])))? {
        Attempt::Answers(answers) => answers,
        Attempt::Failed(answer) if positions.len() == 1 => vec![Some(answer)],
        failed => return Ok(failed),
    };
    let mut slots = vec![None; entries.len()];
    positions
        .into_iter()
        .zip(answers)
        .for_each(|(at, answer)| slots[at] = answer);
    Ok(Attempt::Answers(slots))
}

pub trait Checker: Send {
    /// Sends the entries to the warm worker, which is started first if need be.
    fn attempt(&mut self, entries: &[&Entry]) -> Result<Attempt, Halt>;

    /// Runs the entry alone, through the checker's own `main` in a fresh process.
    fn replay(&mut self, entry: &Entry) -> Result<Replay, Halt>;

    /// An answer to every entry. An error, a crash or a hang is the answer to one entry only.
    fn answer_all(&mut self, entries: &[&Entry]) -> Result<Vec<Answer>, Halt> {
        let mut answers = vec![None; entries.len()];
        while answers.contains(&None) {
            self.answer_some(entries, &mut answers)?;
        }
        Ok(answers.into_iter().flatten().collect())
    }

    /// Fills the empty slots, more or less in order. It returns early once an entry has cost it
    /// the worker, so that a caller can keep what there is before it waits for the next one.
    fn answer_some(
        &mut self,
        entries: &[&Entry],
        answers: &mut [Option<Answer>],
    ) -> Result<(), Halt> {
        let open = (0..entries.len()).filter(|&index| answers[index].is_none());
        let mut groups = vec![open.collect::<Vec<usize>>()];
        while let Some(mut group) = groups.pop() {
            if group.is_empty() {
                continue;
            }
            let batch: Vec<&Entry> = group.iter().map(|&index| entries[index]).collect();
            let slots = match despite_kills(|| self.attempt(&batch))? {
                Attempt::Answers(slots) => slots,
                Attempt::Failed(answer) if group.len() == 1 => vec![Some(answer)],
                Attempt::Failed(answer) => {
                    // Halving would wait for the same hang, and lose a warm JVM, at every level.
                    let parts = if answer.ends_the_worker() { 25 } else { 2 };
                    groups.extend(
                        group
                            .chunks(group.len().div_ceil(parts))
                            .rev()
                            .map(<[usize]>::to_vec),
                    );
                    continue;
                }
            };
            let is_lost = slots.iter().flatten().any(Answer::ends_the_worker);
            group.iter().zip(slots).for_each(|(&index, slot)| {
                answers[index] = slot.map(|it| excused(it, entries[index]))
            });
            if is_lost {
                break;
            }
            group.retain(|&index| answers[index].is_none());
            groups.push(group);
        }
        Ok(())
    }
}

/// No checker need deal with every infinite set, so with one it may refuse or give up. Its parser may not.
pub(crate) fn excused(answer: Answer, entry: &Entry) -> Answer {
    let is_refusal = match &answer {
        Answer::Error(message) => !is_sanys(message),
        answer => *answer == Answer::Timeout,
    };
    if is_refusal && !answer.is_right(&entry.expected) && has_infinite_set(&entry.expression) {
        return Answer::Inconclusive(answer.to_string());
    }
    answer
}
