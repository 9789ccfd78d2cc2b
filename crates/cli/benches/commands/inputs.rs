//! Modules and a library file with any number of definitions.

/// The name and the text of each.
pub fn files(size: u64) -> [(&'static str, String); 4] {
    let each = |unit: fn(u64) -> String| String::from_iter((0..size).map(unit));
    let module = |name: &str, units: String| {
        format!("---- MODULE {name} ----\nEXTENDS Integers, Sequences, Apalache\n{units}====\n")
    };
    let library = format!(
        "[generator]\nclasspath = [\"lib\"]\n[[generator.custom_operators]]\nmodule = \"Folds\"\n\
         link = \"diff\"\ntlc_module = \"Recursive\"\noperators = [{}]\n",
        each(|number| format!("\"Op{number}\", "))
    );
    [
        ("lib/Recursive.tla", module("Recursive", each(recursion))),
        ("lib/Folds.tla", module("Folds", each(fold))),
        ("library.toml", library),
        ("Lemmas.fst", format!("module Lemmas\n{}", each(lemma))),
    ]
}

fn recursion(number: u64) -> String {
    format!(
        "RECURSIVE Op{number}(_)\n\
         Op{number}(s) == IF s = <<>> THEN {number} ELSE Head(s) + Op{number}(Tail(s))\n"
    )
}

fn fold(number: u64) -> String {
    format!(
        "\\* @type: Seq(Int) => Int;\n\
         Op{number}(s) == LET Add(a, b) == a + b IN ApaFoldSeqLeft(Add, {number}, s)\n"
    )
}

fn lemma(number: u64) -> String {
    format!(
        "let rec sum{number} (l: list nat) : nat =\n  \
         match l with | [] -> {number} | x :: rest -> x + sum{number} rest\n\
         val least{number} (l: list nat) : Lemma (sum{number} l >= {number})\n\
         let least{number} l = admit ()\n"
    )
}
