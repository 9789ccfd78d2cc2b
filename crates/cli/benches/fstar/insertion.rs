//! Distinct valid inputs a second, for insertion into three ordered containers.

use crate::testers::Subject;
use crate::workloads::source;

const SECONDS: u32 = 2;

/// Each property, with the constructors and scalars that a key adds to an input.
const PROPERTIES: [(&str, f64); 3] = [
    ("sorted_list", 2.0),
    ("search_tree", 3.0),
    ("red_black_tree", 4.0),
];

/// The key to insert, and the empty container.
const LEAST_SIZE: f64 = 2.0;

pub fn compare() {
    let subject = Subject::new("Insertion", &source("Insertion"));
    subject.build_peer();
    println!(
        "{:<16}{:<28}{:>12}{:>11}{:>11}",
        "", "", "distinct/s", "mean size", "mean keys"
    );
    for (property, per_key) in PROPERTIES {
        let print = |tester: &str, rate: f64, keys: f64| {
            let size = LEAST_SIZE + per_key * keys;
            println!("{property:<16}{tester:<28}{rate:>12.0}{size:>11.1}{keys:>11.1}");
        };
        let (row, seconds) = subject.test(property, SECONDS, 1);
        assert_eq!(row["status"], "passed", "{row}");
        let [valid, size] = ["valid", "mean_size"].map(|field| row[field].as_f64().unwrap());
        print("gainsay", valid / seconds, (size - LEAST_SIZE) / per_key);
        for (mode, tester) in [
            ("small", "QCheck, small_signed_int"),
            ("wide", "QCheck, int"),
        ] {
            let counts = subject.peer(&format!("{mode} {property} {SECONDS}"));
            print(
                tester,
                counts[0] / f64::from(SECONDS),
                counts[1] / counts[0],
            );
        }
    }
}
