//! Against the real F* compiler.

use std::env;

use crate::extract::{CONTRACT_CALLS, SEARCH_TREE};
use crate::{Folder, example};

const MERKLE_CALLS: &str = "insert_list_pre 1 Empty 0 [1; 2], insert_list_pre 1 Empty 0 [1; 2; 3], insert_list_pre 7 Empty 0 [], \
    get_pre 0 (Leaf (hash_leaf 3) 3) 0, get_pre 0 (Leaf (hash_leaf 3) 3) 1, get_post 0 (Leaf (hash_leaf 3) 3) 0 4, \
    insert_below_pre 1 Empty Empty 0 [1], insert_list_post 0 Empty 0 [5] (Leaf (hash_leaf 5) 5)";

const QUEUE_CALLS: &str =
    "push_appends_post 1 (Mkqueue [2] [3]), merge_appends_post (Mkqueue [] [0]) (Mkqueue [1] [])";

#[test]
#[ignore = "needs GAINSAY_FSTAR"]
fn f_star_verifies_the_predicates_and_agrees_on_their_values() {
    let fstar = env::var("GAINSAY_FSTAR").unwrap();
    for (name, calls) in [
        ("Contracts.fst", CONTRACT_CALLS),
        ("Queue.fst", QUEUE_CALLS),
        ("merkle/Merkle.fst", MERKLE_CALLS),
    ] {
        let (folder, out) = (
            Folder::with(name, &example(name)),
            format!("out/{}", name.trim_start_matches("merkle/")),
        );
        assert_eq!(folder.fstar(&["extract", name, "--out", &out]).code, 0);
        let claim = |call| {
            format!(
                "\nlet _ = assert_norm (({call}) = {})",
                folder.eval(name, call)
            )
        };
        folder.write(
            &out,
            &(folder.read(&out) + &calls.split(", ").map(claim).collect::<String>()),
        );
        let run = folder.run(&fstar, &[&out]);
        assert!(
            run.code == 0 && run.out.contains("Verified module"),
            "{name}: {}{}",
            run.out,
            run.err
        );
    }
}

#[test]
#[ignore = "needs GAINSAY_FSTAR"]
fn f_star_verifies_the_predicates_of_unusual_contracts() {
    let unusual = r"module U8 = FStar.UInt8
type span = { low : nat; high : h:int{h > low} }
let unit_span (n:nat) : s:span{s == { low = n; high = n + 1 } /\ s.low = n} = { low = n; high = n + 1 }
let is_zero (x:U8.t) : b:bool{b <==> (match x with | 0uy -> true | _ -> false)} = x = 0uy
let sized (p:(n:nat & l:list int{length l = n})) : r:nat{r = dfst p} = length (dsnd p)
let hidden (x:Ghost.erased nat) : Lemma (Ghost.reveal x >= 0) = ()
let pairs (l:list (nat & pos)) : Lemma (forall x y. mem (x, y) l ==> x + y > 0) = ()
let present (o:option int) : Lemma (requires (exists v. o = Some v)) (ensures Some? o) = ()
let counted (l m:list int) : Lemma (requires (forall x. count x l = count x m)) (ensures count 0 l = count 0 m) = ()
let grow (t:tree nat) : tree nat = Node t 0 Leaf
let cancels (#n:pos) (x:UInt.uint_t n) : Lemma (UInt.logxor x x = 0) = admit ()
type vector : nat -> Type = | Empty : vector 0 | More : #n:nat -> vector n -> vector (n + 1)
let longer (#n:nat) (v:vector n) : vector (n + 1) = More v
open FStar.List
let mapped (l:list int) : Lemma (List.Tot.map id l == l) = admit ()";
    let folder = Folder::module(&format!("{SEARCH_TREE}\n{unusual}"));
    let run = folder.fstar(&["extract", "M.fst", "--out", "out/M.fst"]);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    let run = folder.run(&env::var("GAINSAY_FSTAR").unwrap(), &["out/M.fst"]);
    assert_eq!(run.code, 0, "{}{}", run.err, folder.read("out/M.fst"));
}
