//! The inputs that `gainsay fstar test` builds, and the stand-ins that it fits.

use crate::Folder;
use crate::test::{check, row};

fn refutes(declarations: &str, counterexample: &str) {
    let row = row(declarations);
    assert_eq!(row["counterexample"], counterexample, "{row}");
}

fn passes(declarations: &str) {
    let row = row(declarations);
    assert!(
        row["status"] == "passed" && row["valid"].as_u64() >= Some(100),
        "{row}"
    );
}

#[test]
fn factors_and_remainders_are_solved_for() {
    passes("let f (x:nat) : Lemma (requires x % 4096 = 17) (ensures x % 2 = 1) = ()");
    refutes(
        "let f (x:int) : Lemma (op_Multiply 3 x + 7 <> 1000000) = admit ()",
        "x = 333331",
    );
}

#[test]
fn an_antecedent_that_nothing_meets_is_no_pass() {
    for claim in [
        "length l > 5 /\\ length l < 3 ==> l = []",
        "forall x. mem x l /\\ x > 3 /\\ x < 2 ==> x = 0",
    ] {
        check(
            &format!("let f (l:list int) : Lemma ({claim}) = ()"),
            "gave_up",
            "reason",
            "meets the antecedent",
        );
    }
}

#[test]
fn an_antecedent_of_false_is_meant_not_to_be_met() {
    passes("let f (l:list nat) : Lemma (forall x. mem x l /\\ x < 0 ==> False) = ()");
}

#[test]
fn function_arguments_keep_the_laws_that_are_asked_of_them() {
    let preorder = "(le:int -> int -> bool{(forall x. le x x) /\\ (forall x y z. le x y /\\ le y z ==> le x z)})";
    let preorder = preorder.replace("int -> int -> bool", "(int -> int -> bool)");
    passes(&format!(
        "let f {preorder} (a b c:int) : Lemma (le a b /\\ le b c ==> le a c) = ()"
    ));
    check(
        &format!("let f {preorder} (a b:int) : Lemma (le a b ==> le b a) = admit ()"),
        "failed",
        "counterexample",
        "le = (fun x y -> x ",
    );
    refutes(
        "let f (g:int -> int) (a b:int) : Lemma (requires (forall x y. x <= y ==> g x <= g y) /\\ a < b) (ensures g a < g b) = admit ()",
        "g = (fun x -> 0), a = 0, b = 1",
    );
}

#[test]
fn a_call_of_a_function_argument_must_be_in_its_domain() {
    check(
        "let f (g:(pos -> nat)) (n:nat) : nat = g n",
        "failed",
        "reason",
        "(M.fst:3:40): g n",
    );
    passes("let f (g:(pos -> nat)) (n:nat) : nat = g (n + 1)");
}

#[test]
fn indexed_types_and_dependent_pairs_are_built_and_shrunk() {
    let vector = "type vector : nat -> Type = | End : vector 0 | More : #n:nat -> bool -> vector n -> vector (n + 1)\n\
        let rec count (#n:nat) (v:vector n) : nat = match v with | End -> 0 | More _ rest -> 1 + count rest";
    passes(&format!(
        "{vector}\nlet f (p:(n:nat & vector n)) : Lemma (count (dsnd p) = dfst p) = admit ()"
    ));
    refutes(
        &format!("{vector}\nlet f (#n:nat) (v:vector n) : Lemma (count v < 2) = admit ()"),
        "#n = 2, v = More false (More false End)",
    );
}

#[test]
fn stand_ins_are_fitted_to_a_monoid_an_order_and_a_round_trip() {
    let monoid = "assume type t : eqtype\nassume val op : t -> t -> t\nassume val e : t\n\
        assume val associates (a b c:t) : Lemma (op (op a b) c = op a (op b c))\n\
        assume val neutral (a:t) : Lemma (op e a = a /\\ op a e = a)";
    passes(&format!(
        "{monoid}\nlet f (a b c:t) : Lemma (op (op a e) (op b c) = op (op a b) c) = admit ()"
    ));
    let order = "assume type t : eqtype\nassume val le : t -> t -> bool\n\
        assume Total : (forall x y z. le x y /\\ le y z ==> le x z) /\\ (forall x y. le x y \\/ le y x)";
    passes(&format!(
        "{order}\nlet f (a b c:t) : Lemma (not (le a b) /\\ le a c ==> le b c) = ()"
    ));
    let cipher = "assume val seal : int -> int -> int\nassume val unseal : int -> int -> int\n\
        assume val opens (k m:int) : Lemma (unseal k (seal k m) = m)";
    passes(&format!(
        "{cipher}\nlet f (k m:int) : Lemma (unseal k (unseal k (seal k (seal k m))) = m) = admit ()"
    ));
    check(
        &format!("{cipher}\nlet f (k j m:int) : Lemma (unseal j (seal k m) = m) = admit ()"),
        "failed",
        "reason",
        "does not hold",
    );
}

#[test]
fn a_world_in_which_an_assumed_constant_cannot_exist_refutes_nothing() {
    for assumed in [
        "assume val d : x:nat{x > c /\\ x < 7}",
        "assume val d : x:nat{x > c}\nassume val sum : squash (c + d = 11)",
    ] {
        let row = row(&format!(
            "assume val c : nat\n{assumed}\nlet f () : Lemma (c <= 5) = ()"
        ));
        assert_ne!(row["status"], "failed", "{row}");
    }
}

#[test]
fn a_branch_that_no_input_takes_is_named() {
    let row = row("let f (x:nat) : nat = if x < 0 then 7 else x");
    assert_eq!(row["unreached"][0]["text"], "7", "{row}");
    assert_eq!(row["unreached"].as_array().unwrap().len(), 1);
}

#[test]
fn one_contract_shared_among_threads_gives_the_same_result() {
    let folder = Folder::module("let f (l:list int) : Lemma (length l >= 0) = ()");
    let heading = |threads| {
        let run = folder.fstar(&[
            "test",
            "M.fst",
            "--seed",
            "1",
            "--tests",
            "70000",
            "--max-cpus",
            threads,
        ]);
        run.out.lines().next().unwrap().to_owned()
    };
    assert!(heading("1").contains("70000 inputs"));
    assert_eq!(heading("1"), heading("3"));
}

#[test]
fn made_up_functions_agree_on_equal_sets_and_equal_functions() {
    passes(
        "assume val card : Set.set int -> nat\nlet f (s t:Set.set int) : Lemma (card (Set.union s t) = card (Set.union t s)) = admit ()",
    );
    passes(
        "let f (k:(int -> int) -> bool) (g:int -> int) : Lemma (k (fun x -> g x) = k g) = admit ()",
    );
}

#[test]
fn a_function_may_index_a_type() {
    let chain = "type chain : (int -> bool) -> int -> Type =\n\
        | Start : #p:(int -> bool) -> n:int{p n} -> chain p n\n\
        | Next : #p:(int -> bool) -> #n:int -> chain p n -> chain p (n + 1)";
    check(
        &format!(
            "{chain}\nlet f (#p:(int -> bool)) (#n:int) (c:chain p n) : Lemma (p n) = admit ()"
        ),
        "failed",
        "counterexample",
        "c = Next (Start ",
    );
}

#[test]
fn a_function_argument_keeps_to_a_type_that_depends_on_another_argument() {
    let folder = Folder::module(
        "let f (n:pos) (g:(i:nat{i < n} -> j:nat{j < n})) (i:nat{i < n}) : Lemma (g (g i) < n) = ()",
    );
    let run = folder.fstar(&["test", "M.fst", "--seed", "1", "--tests", "5000"]);
    assert_eq!(run.code, 0, "{}", run.out);
}

#[test]
fn an_assumed_lemma_that_could_not_be_tried_leaves_a_failure_in_doubt() {
    let rare = "assume val v : int -> int\n\
        assume val rare (x:int) : Lemma (requires op_Multiply x x = 1000014000049) (ensures v (x + x) = v (x + 7))";
    check(
        &format!("{rare}\nlet f () : Lemma (v 2000014 = v 1000014) = rare 1000007"),
        "gave_up",
        "reason",
        "assumed lemma `rare`",
    );
}

#[test]
fn no_function_into_an_empty_type_is_a_counterexample() {
    let row = row("let fin (n:nat) = k:nat{k < n}\n\
        let f (m:nat) (n:nat{n < m}) (g:fin m -> fin n) : Lemma (exists (x y:fin m). x <> y /\\ g x = g y) = admit ()");
    assert_ne!(row["status"], "failed", "{row}");
}

#[test]
fn an_antecedent_about_the_result_is_no_precondition() {
    check(
        "let f (x:int) : l:list int{Nil? l ==> x = 0} = [x]",
        "passed",
        "reason",
        "no input met the antecedent",
    );
}

#[test]
fn a_stand_in_meets_its_contract_on_each_closure() {
    passes(
        "assume val at_zero : g:(int -> int) -> y:int{y = g 0}\n\
        let f (j k:int) : Lemma (at_zero (fun x -> x + j) + at_zero (fun x -> x - k) = j - k) = ()",
    );
}

#[test]
fn a_relation_is_tried_with_its_sides_equal() {
    check(
        "type t = | A | B | Pair : t -> t -> t | Triple : t -> t -> t -> t
        let rec size (x:t) : nat = match x with
          | Pair l r -> 1 + size l + size r | Triple l m r -> 1 + size l + size m + size r | _ -> 1
        let rec text (x:t) : list int = match x with
          | A -> [0] | B -> [1] | Pair l r -> 2 :: text l @ text r | Triple l m r -> 3 :: text l @ text m @ text r
        let fits (x y:t) : bool = size x <= size y
        let code (x:t) : int = fold_left (fun sum digit -> op_Multiply sum 4 + digit) 1 (text x)
        let f (x y:t) : Lemma (requires fits x y) (ensures size x < 20 || op_Multiply (code x) 2 <> code y + code y) = admit ()",
        "failed",
        "reason",
        "this does not hold",
    );
}

#[test]
fn derivations_of_a_judgement_are_built() {
    let typing = "type ty = | Unit | Arrow : ty -> ty -> ty
        type term = | Nothing | Var : nat -> term | Fun : ty -> term -> term | Call : term -> term -> term
        noeq type scope = { find:nat -> option ty }
        let under (t:ty) (s:scope) : scope = { find = fun n -> if n = 0 then Some t else s.find (n - 1) }
        let top : scope = { find = fun _ -> None }
        noeq type typed : scope -> term -> ty -> Type =
          | ByNothing : #s:scope -> typed s Nothing Unit
          | ByVar : #s:scope -> n:nat{Some? (s.find n)} -> typed s (Var n) (Some?.v (s.find n))
          | ByFun : #s:scope -> #a:ty -> #b:ty -> #e:term -> typed (under a s) e b -> typed s (Fun a e) (Arrow a b)
          | ByCall : #s:scope -> #a:ty -> #b:ty -> #g:term -> #e:term ->
              typed s g (Arrow a b) -> typed s e a -> typed s (Call g e) b
        let rec within (depth:nat) (e:term) : bool = match e with
          | Nothing -> true | Var n -> n < depth | Fun _ e -> within (depth + 1) e
          | Call g e -> within depth g && within depth e
        let f (#e:term) (#t:ty) (proof:typed top e t)";
    passes(&format!("{typing} : Lemma (within 0 e) = admit ()"));
    check(
        &format!("{typing} : Lemma (not (Call? e)) = admit ()"),
        "failed",
        "counterexample",
        "#e = Call (Fun Unit ",
    );
}
