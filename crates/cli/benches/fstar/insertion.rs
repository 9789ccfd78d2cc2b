//! Distinct valid inputs a second, for insertion into three ordered containers.

use crate::testers::Subject;
use crate::workloads::source;

const SECONDS: f64 = 2.0;
/// For each configuration among which the best is sought.
const TUNING_SECONDS: f64 = 0.2;

/// Each property, with the constructors and scalars that a key adds to an input.
const PROPERTIES: [(&str, f64); 3] = [
    ("sorted_list", 2.0),
    ("search_tree", 3.0),
    ("red_black_tree", 4.0),
];

/// The key to insert, and the empty container.
const LEAST_SIZE: f64 = 2.0;
/// QCheck is tuned to reach each of these mean sizes.
const SIZES: [f64; 4] = [8.0, 12.0, 16.0, 20.0];
/// The generators of integers in ocaml/insertion.ml.
const INTEGERS: [&str; 3] = ["small", "medium", "wide"];

struct Workload<'w> {
    subject: &'w Subject,
    property: &'w str,
    per_key: f64,
}

#[derive(Clone, Copy)]
struct Yield {
    rate: f64,
    size: f64,
}

pub fn compare() {
    let subject = Subject::new("Insertion", &source("Insertion"));
    subject.build_peer();
    println!(
        "{:<16}{:<36}{:>12}{:>11}",
        "", "", "distinct/s", "mean size"
    );
    for (property, per_key) in PROPERTIES {
        let workload = Workload {
            subject: &subject,
            property,
            per_key,
        };
        let print = |tester: &str, Yield { rate, size }| {
            println!("{property:<16}{tester:<36}{rate:>12.0}{size:>11.1}");
        };
        print("gainsay", workload.gainsay());
        let derived = INTEGERS.map(|integers| format!("{integers} derived"));
        for configuration in derived
            .into_iter()
            .chain(SIZES.map(|size| workload.tuned(size)))
        {
            print(
                &format!("QCheck, {configuration}"),
                workload.qcheck(&configuration, SECONDS),
            );
        }
    }
}

impl Workload<'_> {
    fn gainsay(&self) -> Yield {
        let (row, seconds) = self.subject.test(self.property, SECONDS as u32, 1);
        assert_eq!(row["status"], "passed", "{row}");
        let [valid, size] = ["valid", "mean_size"].map(|field| row[field].as_f64().unwrap());
        Yield {
            rate: valid / seconds,
            size,
        }
    }

    fn qcheck(&self, configuration: &str, seconds: f64) -> Yield {
        let counts = self
            .subject
            .peer(&format!("{} {seconds} {configuration}", self.property));
        Yield {
            rate: counts[0] / seconds,
            size: LEAST_SIZE + self.per_key * counts[1] / counts[0],
        }
    }

    /// The fastest configuration whose valid inputs have this mean size. Each key more makes a valid
    /// input rarer, so it draws containers of just enough keys.
    fn tuned(&self, size: f64) -> String {
        let least = ((size - LEAST_SIZE) / self.per_key * 20.0).ceil() as u32;
        let best_with = |integers: &str| {
            let mut trials = (least..least + 20).map(|twentieths| {
                let configuration = format!("{integers} {}", f64::from(twentieths) / 20.0);
                (self.qcheck(&configuration, TUNING_SECONDS), configuration)
            });
            trials.find(|trial| trial.0.size >= size)
        };
        let trials = INTEGERS.into_iter().filter_map(best_with);
        let best = trials.max_by(|one, other| one.0.rate.total_cmp(&other.0.rate));
        best.unwrap().1
    }
}
