use crate::{Folder, example};

/// The predicates of `f`, with each run of white space as one space.
fn extracted(declarations: &str) -> String {
    let run = Folder::module(declarations).fstar(&["extract", "M.fst", "f"]);
    assert_eq!(run.code, 0, "{}", run.err);
    run.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn check(declarations: &str, expected: &str) {
    let text = extracted(declarations);
    assert!(text.contains(expected), "{expected}\nis not in\n{text}");
}

#[test]
fn refinements_join_requires_and_the_result_joins_ensures() {
    assert_eq!(
        extracted(
            "assume val f : x:int{x > 1} -> Pure nat (requires (x < 9)) (ensures (fun y -> y < x))"
        ),
        "let f_pre (x:int) : bool = x > 1 && x < 9 let f_post (x:int) (y:int) : bool = y >= 0 && y < x"
    );
}

#[test]
fn binders_are_unified_without_capture() {
    check(
        "assume val f : v:int -> x:(w:(u:int{u > v}){w < 5}) -> int",
        "x > v && x < 5",
    );
    check(
        "let n = 3\ntype small = k:int{k < n}\nassume val f : n:small -> int",
        "(n':int) : bool = n' < n",
    );
    check(
        "assume val f : x:int -> x:int{x > 0} -> int",
        "(x:int) (x':int) : bool = x' > 0",
    );
}

#[test]
fn synonyms_unfold_and_values_and_eqtype_do_not() {
    check(
        "let top = 9\nlet upto (n:int) = k:nat{k <= n}\nlet digit = upto top\nassume val f : d:digit -> int",
        "(d:int) : bool = d >= 0 && d <= top",
    );
    check(
        "assume val f : #a:eqtype -> x:a -> y:a{x <> y} -> int",
        "f_pre (#a:eqtype) (x:a) (y:a) : bool = x <> y",
    );
}

#[test]
fn connectives_become_booleans() {
    let text = "type odd (n:int) = b2t (n % 2 = 1)\nassume val f : x:int{(odd x \\/ ~(x < 0)) /\\ (x == 1 ==> x =!= 2) /\\ (x > 5 <==> odd x)} -> int";
    check(
        text,
        "(x % 2 = 1 || not (x < 0)) && (x <> 1 || x <> 2) && (x > 5) = (x % 2 = 1)",
    );
}

#[test]
fn every_form_of_lemma_has_a_post_without_a_result() {
    for form in [
        "(x > 0)",
        "(ensures x > 0)",
        "(requires True) (ensures (x > 0)) (decreases x) [SMTPat (x + 1)]",
        "(ensures fun _ -> x > 0)",
    ] {
        check(
            &format!("val f : x:int -> Lemma {form}\nlet f x = admit ()"),
            "let f_post (x:int) : bool = x > 0",
        );
    }
}

#[test]
fn polymorphism_and_nested_arrows_add_no_argument() {
    let expected = "let f_pre (#a:Type) (#b:Type) (x:a) (y:list b) : bool = true";
    check("assume val f : x:'a -> y:list 'b -> int", expected);
    check(
        "assume val f : x:'a -> Tot (y:list 'b -> Tot int)",
        expected,
    );
}

#[test]
fn an_unbounded_quantifier_gets_a_located_message() {
    let run = Folder::module("assume val f : x:int{forall (y:int). y + y <> x} -> int")
        .fstar(&["extract", "M.fst", "f"]);
    assert_eq!(run.code, 2);
    assert!(
        run.err.contains("M.fst:3:22") && run.err.contains("no bound"),
        "{}",
        run.err
    );
}

#[test]
fn a_message_points_at_the_file_and_not_into_a_built_in_module() {
    let run = Folder::module("assume val f : below:Seq.tot_ord int -> int")
        .fstar(&["extract", "M.fst", "f"]);
    assert!(run.err.contains("M.fst:3:22"), "{}", run.err);
}

#[test]
fn an_implicit_width_is_written_out() {
    check(
        "assume val f : #n:pos -> x:UInt.uint_t n -> Lemma (UInt.logxor x x = 0)",
        "FStar.UInt.logxor #n x x = 0",
    );
}

pub const SEARCH_TREE: &str = r"type tree (a:Type) = | Leaf | Node : tree a -> a -> tree a -> tree a
let rec holds (#a:eqtype) (t:tree a) (x:a) : bool = match t with | Leaf -> false | Node l v r -> x = v || holds l x || holds r x
let rec finds (x:int) (t:tree int) : bool =
  match t with | Leaf -> false | Node l v r -> if x < v then finds x l else if x > v then finds x r else true
let rec has_key (k:int) (l:list (int & bool)) : bool = match l with | [] -> false | (own, _) :: rest -> own = k || has_key k rest
let rec heap (t:tree int) : prop = match t with | Leaf -> True | Node l v r -> (forall k. holds l k \/ holds r k ==> k >= v) /\ heap l /\ heap r
assume val least : t:tree int{heap t} -> int
assume val add : #a:eqtype -> t:tree a -> x:a -> r:tree a{forall k. holds r k <==> holds t k \/ k = x}
assume val positive : t:tree int{forall k. finds k t ==> k > 0} -> l:list (int & bool){exists k. has_key k l /\ k > 5} -> int";

#[test]
fn membership_of_a_users_type_bounds_a_quantifier() {
    let folder = Folder::module(SEARCH_TREE);
    let run = folder.fstar(&["extract", "M.fst", "--out", "out/M.fst"]);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    let calls = "let one (x:int) = Node Leaf x Leaf in \
        add_post (one 1) 2 (Node (one 2) 1 Leaf), add_post (one 1) 2 (one 2), add_post Leaf 2 (Node (one 3) 2 Leaf), \
        positive_pre (Node Leaf 4 (one 0)) [6, true], positive_pre (Node (one 0) 4 Leaf) [6, true], positive_pre Leaf [5, true]";
    assert_eq!(
        folder.eval("out/M.fst", calls),
        "(true, false, false, true, false, false)"
    );
}

#[test]
fn a_function_that_finds_more_than_it_holds_bounds_nothing() {
    let text = "let rec covers (x:int) (l:list int) : bool = match l with | [] -> false | top :: rest -> x <= top || covers x rest\n\
                assume val f : l:list int{forall x. covers x l ==> x > 0} -> int";
    let run = Folder::module(text).fstar(&["extract", "M.fst", "f"]);
    assert!(run.code == 2 && run.err.contains("no bound"), "{}", run.err);
}

#[test]
fn a_splice_right_after_a_body_chooses_what_is_extracted() {
    let text = "open SpecExtraction\nlet other (x:nat) : nat = x\nlet f (x:pos) : nat = x\n%splice[] (make_pre_post (`%f))";
    let out = Folder::module(text).fstar(&["extract", "M.fst"]).out;
    assert!(
        out.contains("let f_pre") && !out.contains("other_pre"),
        "{out}"
    );
}

#[test]
fn out_puts_definitions_in_place_of_splices() {
    let folder = Folder::with("Merkle.fst", &example("merkle/Merkle.fst"));
    assert_eq!(
        folder
            .fstar(&["extract", "Merkle.fst", "--out", "out/Merkle.fst"])
            .code,
        0
    );
    let text = folder.read("out/Merkle.fst");
    assert!(
        !text.contains("%splice") && !text.contains("SpecExtraction") && !text.contains("size_pre")
    );
    assert!(text.find("let insert_below_post").unwrap() < text.find("let has_room").unwrap());
    assert_eq!(
        folder.eval(
            "out/Merkle.fst",
            "has_room 0 Empty, has_room 0 (Leaf (hash_leaf 1) 1)"
        ),
        "(true, false)"
    );
}

pub const CONTRACT_CALLS: &str = "scale_pre 3 100, scale_pre 3 101, gap_pre 2 3, gap_pre 3 4, divide_post 7 2 3, \
    divide_post 7 2 4, largest_pre [1; 1; 2], largest_pre [2; 1], largest_post [1; 2] 2, largest_post [1; 2] 1, \
    first_is_least_pre [0; 5; 5], first_is_least_pre [0; 5; 4], first_is_least_post [4], next_is_onto_post Red, \
    even_post 3 true, twice_post 1 [1; 1], twice_post 1 [1], mirror_twice_post (Pair Dot (Pair Dot Dot)), \
    lighter_post 1 2 (-3)";

#[test]
fn the_written_booleans_agree_with_the_propositions() {
    let folder = Folder::with("Contracts.fst", &example("Contracts.fst"));
    assert_eq!(
        folder
            .fstar(&["extract", "Contracts.fst", "--out", "out/Contracts.fst"])
            .code,
        0
    );
    let calls = format!("[{}]", CONTRACT_CALLS.replace(", ", "; "));
    let expected: Vec<String> = "1010101010101101010"
        .chars()
        .map(|bit| (bit == '1').to_string())
        .collect();
    for file in ["Contracts.fst", "out/Contracts.fst"] {
        assert_eq!(
            folder.eval(file, &calls),
            format!("[{}]", expected.join("; ")),
            "{file}"
        );
    }
}
