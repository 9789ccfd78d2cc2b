//! Each construct is tested in earnest: what is true of it passes, and what is false fails.

use crate::Folder;

/// Every contract whose name starts with `wrong` must fail, and every other must pass.
fn check(declarations: &str, contracts: usize) -> Folder {
    let folder = Folder::module(declarations);
    let rows = folder.rows(&["M.fst"]);
    for row in &rows {
        let wrong = row["name"].as_str().unwrap().starts_with("wrong");
        assert_eq!(
            row["status"],
            if wrong { "failed" } else { "passed" },
            "{row}"
        );
    }
    assert_eq!(rows.len(), contracts, "{rows:?}");
    folder
}

#[test]
fn sets_and_maps_are_equal_when_their_contents_are() {
    let folder = check(
        r"module S = FStar.Set
let commutes (s t:S.set int) : Lemma (S.union s t == S.union t s) = admit ()
let de_morgan (#a:eqtype) (s t:S.set a)
  : Lemma (S.equal (S.complement (S.union s t)) (S.intersect (S.complement s) (S.complement t))) = admit ()
let whole (s:S.set bool) : Lemma (requires S.mem true s /\ S.mem false s) (ensures s == S.complement S.empty) = admit ()
let wrong_subset (s t:S.set nat) : Lemma (S.subset (S.union s t) s) = admit ()
let swaps (m:Map.t int bool) (j k:int)
  : Lemma (Map.upd (Map.upd m j true) k true == Map.upd (Map.upd m k true) j true) = admit ()
let concatenates (m n:Map.t int int) (k:int)
  : Lemma (Map.sel (Map.concat m n) k = (if Map.contains n k then Map.sel n k else Map.sel m k)) = admit ()
let wrong_update (m:Map.t string int) (k:string) : Lemma (Map.equal (Map.upd m k (Map.sel m k)) m) = admit ()",
        7,
    );
    let row = &folder.rows(&["M.fst", "--only", "wrong_update"])[0];
    let input = row["counterexample"]
        .as_str()
        .unwrap()
        .replace(", k =", " in let k =");
    assert_eq!(
        folder.eval("M.fst", &format!("let {input} in Map.contains m k")),
        "false"
    );
}

#[test]
fn machine_integers_are_signed_or_not_and_overflow_is_a_failure() {
    let folder = check(
        r"module I = FStar.Int8
let negate (x:I.t{I.v x > -128}) : y:I.t{I.v y + I.v x = 0} = I.sub 0y x
let wrong_negate (x:I.t) : y:I.t{I.v y + I.v x = 0} = I.sub 0y x
let widen (x:I.t) : y:Int32.t{Int32.v y = I.v x} = Int.Cast.int8_to_int32 x
let half (n:SizeT.t) : m:SizeT.t{SizeT.v m <= SizeT.v n} = SizeT.div n 2sz",
        4,
    );
    let terms = "I.div (-7y) 2y, I.rem (-7y) 2y, I.logand (-2y) 7y, Int.Cast.uint8_to_int8 200uy, Some (Int.Cast.int8_to_uint16 (-1y))";
    assert_eq!(
        folder.eval("M.fst", terms),
        "(-3y, -1y, 6y, -56y, Some 65535us)"
    );
}

#[test]
fn instances_are_found_through_parameters_and_superclasses() {
    let folder = check(
        r"open FStar.Tactics.Typeclasses
class monoid (a:Type) = { unit' : a; join : a -> a -> a; neutral : x:a -> Lemma (join unit' x == x) }
class group (a:Type) = { [@@@tcinstance] base : monoid a; invert : a -> a }
instance sums : monoid int = { unit' = 0; join = (fun x y -> x + y); neutral = (fun _ -> ()) }
instance lists (a:Type) : monoid (list a) = { unit' = []; join = append; neutral = (fun _ -> ()) }
instance pairs (#a #b:Type) {| monoid a |} (_:monoid b) : monoid (a & b) =
  { unit' = (unit', unit'); join = (fun (x, y) (x', y') -> join x x', join y y'); neutral = (fun _ -> admit ()) }
instance integers : group int = { base = solve; invert = (fun x -> 0 - x) }
let rec total' (#a:Type) {| monoid a |} (l:list a) : a = match l with | [] -> unit' | x :: r -> join x (total' r)
let less (#a:Type) {| group a |} (x y:a) : a = join x (invert y)
let commutes (x y:int) : Lemma (join x y = join y x) = ()
let wrong_commutes (x y:list int) : Lemma (join x y = join y x) = admit ()
let lawful (#a:Type) {| monoid a |} (x:a) : Lemma (total' [unit'; x] == join x unit') = admit ()",
        3,
    );
    assert_eq!(
        folder.eval("M.fst", "total' [1, [true]; 2, [false]], less 5 3"),
        "((3, [true; false]), 2)"
    );
}

#[test]
fn a_name_is_overloaded_by_the_types_of_its_arguments_and_result() {
    let folder = Folder::module("open FStar.Seq\nopen FStar.UInt8\nlet double x = x + x");
    let terms =
        "length [1; 2], length (create 3 0), 1uy + 2uy * 3uy, 200 + 100, double 200, index [7] 0";
    assert_eq!(folder.eval("M.fst", terms), "(2, 3, 7uy, 300, 400, 7)");
    folder.write(
        "A.fst",
        "module A\nlet none : int = 0\nlet parse (s:string) : int = 1",
    );
    folder.write(
        "B.fst",
        "module B\nlet parse (s:string) : bool = true\nprivate let none = 5",
    );
    folder.write("C.fst", "module C\ninclude A\ninclude B");
    assert_eq!(
        folder.eval("M.fst", "C.(pow2 (parse \"\") + none, not (parse \"\"))"),
        "(2, false)"
    );
}

#[test]
fn binding_operators_call_what_the_file_defines() {
    let folder = Folder::module(
        r"let (let?) (o:option 'a) (f:'a -> option 'b) : option 'b = match o with | Some x -> f x | None -> None
let (and?) (o:option 'a) (p:option 'b) : option ('a & 'b) = let? x = o in let? y = p in Some (x, y)
let ( let* ) (l:list 'a) (f:'a -> list 'b) : list 'b = concatMap f l
let bind = (let?)",
    );
    for (term, value) in [
        ("let? x = Some 1 and? y = Some 2 in Some (x + y)", "Some 3"),
        (
            "let* x = [1; 2] in let* y = [10; 20] in [x + y]",
            "[11; 21; 12; 22]",
        ),
        (
            "match? Some [4] with | [] -> None | x :: _ -> Some x",
            "Some 4",
        ),
        ("if? Some false then Some 1 else Some 2", "Some 2"),
        ("None #unit;? Some 1", "None"),
        ("x <-- Some 1; y <-- Some 2; Some (x - y)", "Some (-1)"),
    ] {
        assert_eq!(folder.eval("M.fst", term), value, "{term}");
    }
}

#[test]
fn a_lemma_as_an_argument_is_a_hypothesis() {
    check(
        r"let weakens (#t:Type) (p q:t -> bool) (l:list t) (proof:(x:t{x << l} -> Lemma (requires p x) (ensures q x)))
  : Lemma (for_all p l ==> for_all q l) = admit ()
let wrong_way (#t:Type) (p q:t -> bool) (l:list t) (proof:(x:t{memP x l} -> Lemma (requires p x) (ensures q x)))
  : Lemma (for_all q l ==> for_all p l) = admit ()
let modus_ponens (p q:Type0) (proof:squash p -> squash q) : Lemma (requires p) (ensures q) = admit ()
let smaller (l:list int{Cons? l}) : r:list int{r << l /\ %[0; l] << %[1; r]} = tl l
let wrong_smaller (n:nat) : m:int{m << n} = n - 1",
        5,
    );
}

#[test]
fn functions_are_equal_when_their_results_are() {
    check(
        r"open FStar.FunctionalExtensionality
noeq type counter = { name : string; step : int -> int }
let set (f:int -> int) (k v:int) : int -> int = fun x -> if x = k then v else f x
let overwrites (f:int -> int) (k v w:int) : Lemma (feq (set (set f k v) k w) (set f k w)) = ()
let wrong_swap (c:counter) (j k:int)
  : Lemma ({ c with step = set (set c.step j 0) k 1 } == { c with step = set (set c.step k 1) j 0 }) = admit ()",
        2,
    );
}

#[test]
fn refinements_inside_any_type_are_part_of_the_contract() {
    let folder = check(
        r"type tree (a:Type) = | Leaf | Node : list (tree a) -> a -> tree a
let grow (t:tree nat) : tree nat = Node [t] 0
let wrong_grow (t:tree nat) (x:int) : tree nat = Node [t; Node [] x] 0
let sized (l:list int) : (n:nat & m:list int{length m = n}) = (| length l, l |)
let wrong_sized (l:list int) : (n:nat & m:list int{length m = n}) = (| 1, l |)
let wrong_hidden (x:Ghost.erased nat) : Ghost.erased nat = Ghost.hide (x - 1)",
        5,
    );
    assert_eq!(
        folder.eval(
            "M.fst",
            "grow_pre (Node [Node [] (-1)] 0), grow_pre (Node [Leaf] 0)"
        ),
        "(false, true)"
    );
}

#[test]
fn types_may_be_computed_and_indexed() {
    check(
        r"type kind = | Number | Truth
let carrier (k:kind) : Type = match k with | Number -> nat | Truth -> bool
let wrong_number (x:carrier Number) : carrier Number = x - 1
type vector (a:Type) : nat -> Type = | Empty : vector a 0 | More : #n:nat -> a -> vector a n -> vector a (n + 1)
let rec items #a #n (v:vector a n) : l:list a{length l = n} = match v with | Empty -> [] | More x r -> x :: items r
let rec wrong_double #a #n (v:vector a n) : vector a (n + n) = match v with | Empty -> Empty | More x r -> More x (wrong_double r)
type shape = | Dot | Box { width : nat; height : nat }
let wrong_width (s:shape) : pos = match s with | Dot -> 1 | Box b -> b.width",
        4,
    );
}

#[test]
fn a_definition_that_is_expected_to_fail_is_left_out() {
    check(
        "let one : pos = 1\n[@@expect_failure [19]]\nlet one : pos = 0\nlet still () : Lemma (one = 1) = ()",
        2,
    );
}

#[test]
fn sort_with_ascends() {
    assert_eq!(
        Folder::module("").eval("M.fst", "sortWith (fun x y -> x - y) [2; 3; 1]"),
        "[1; 2; 3]"
    );
}

#[test]
fn a_string_is_split_by_each_separator_in_turn() {
    assert_eq!(
        Folder::module("").eval("M.fst", r#"String.split ['-'; '+'] "-a+b+""#),
        r#"["a"; "b"; ""]"#
    );
}

#[test]
fn refinements_on_local_definitions_are_checked() {
    check(
        r"let wrong_let (x:int) : int = let y : nat = x in y
let wrong_ascription (x:int) : int = (x - 1 <: nat)
let wrong_call (x:int) : int = let twice (n:nat) = n + n in twice x
let wrong_result (x:nat) : int = let half (n:nat) : Pure int (requires True) (ensures fun h -> h < n) = n / 2 in half x
let sum (n:nat{n < 50}) : nat = let rec go (i:nat{i <= n}) (acc:nat) : nat = if i = n then acc else go (i + 1) (acc + i) in go 0 0
let inferred x = let y : (n:int{n > 3}) = x in y",
        5,
    );
}

#[test]
fn finite_and_ghost_collections_are_built_in() {
    check(
        r"module S = FStar.FiniteSet.Base
module F = FStar.FiniteMap.Base
let commutes (s t:S.set int) : Lemma (S.union s t == S.union t s) = admit ()
let counts (s t:S.set int)
  : Lemma (S.cardinality (S.union s t) + S.cardinality (S.intersection s t) = S.cardinality s + S.cardinality t) = admit ()
let wrong_count (s:S.set int) (x:int) : Lemma (S.cardinality (S.insert x s) = S.cardinality s + 1) = admit ()
let overwrites (m:F.map int bool) (k:int) : Lemma (F.insert k true (F.remove k m) == F.insert k true m) = admit ()
let wrong_merge (m n:F.map int bool) : Lemma (F.merge m n == F.merge n m) = admit ()
let updates (m:PartialMap.t int bool) (k:int) : Lemma (PartialMap.sel (PartialMap.upd m k true) k == Some true) = admit ()
let wrong_subset (s t:GSet.set int) : Lemma (GSet.subset s (GSet.intersect s t)) = admit ()
let ordered (m:OrdMap.ordmap int bool (fun x y -> x <= y)) (k:int) : Lemma (OrdMap.select k (OrdMap.update k true m) = Some true) = admit ()
let rejoins (b:Bytes.bytes) (i:UInt32.t{UInt32.v i <= Bytes.length b})
  : Lemma (Bytes.append (fst (Bytes.split b i)) (snd (Bytes.split b i)) = b) = admit ()
let wrong_prime (n:nat{n < 50}) : Lemma (Math.Euclid.is_prime (op_Multiply n n + n + 41)) = admit ()",
        10,
    );
}

#[test]
fn equality_is_extensional_inside_recursive_types() {
    check(
        r"let swaps (s t:Set.set int) (l:list (Set.set int)) : Lemma (Set.union s t :: l == Set.union t s :: l) = admit ()
let wrong_drop (s t:Set.set int) (l:list (Set.set int)) : Lemma (l @ [Set.union s t] == l @ [s]) = admit ()",
        2,
    );
}

#[test]
fn each_alternative_of_a_pattern_has_its_own_indices() {
    check(
        r"type color = | Red | Black
type node : color -> Type = | Dot : node Black | Ring : node Black -> node Red
type two = | Left : #c:color -> node c -> node Red -> two | Right : #c:color -> node Red -> node c -> two
type any = | Any : #c:color -> node c -> nat -> any
let first (t:two) (n:nat) : a:any{Any?._2 a = n} = match t with | Left x _ | Right x _ -> Any x n",
        1,
    );
}

#[test]
fn indices_are_inferred_through_erased_and_sums() {
    check(
        r"noeq type vector (a:Type) : nat -> Type = | Empty : vector a 0 | More : #n:Ghost.erased nat -> a -> vector a n -> vector a (n + 1)
let rec join #a (#m #n:Ghost.erased nat) (v:vector a m) (w:vector a n) : vector a (m + n) =
  match v with | Empty -> w | More x r -> More x (join r w)
let rest #a (#n:pos) (v:vector a n) : k:nat{k = n - 1} = match v with | More #_ #k _ _ -> k",
        2,
    );
}

#[test]
fn an_inferred_type_may_mention_an_earlier_parameter() {
    check(
        "let rec times (#a:eqtype) (l:list a) x : nat = match l with | [] -> 0 | y :: r -> times r x + (if x = y then 1 else 0)",
        1,
    );
}

#[test]
fn a_type_written_in_a_pattern_guides_inference() {
    check(
        r"type above (n:int) = l:list int{for_all (fun x -> x > n) l}
let floor (#n:int) (l:above n) : int = n
let wrong_floor (n:int) (l:above n) : r:int{r = n} = match l with | [] -> n | _ :: (rest:above n) -> floor rest + 1",
        1,
    );
}

#[test]
fn a_type_argument_is_that_of_the_values_and_not_of_their_uses() {
    check(
        r"type inverse (#a #b:Type) (same:b -> b -> bool) (f:a -> b) = y:b -> x:a{same (f x) y}
let succ (n:nat) : pos = n + 1
let close (x y:int) : bool = x = y
val pred : inverse close succ
let pred y = y - 1",
        2,
    );
}

#[test]
fn a_choice_is_any_value_that_meets_its_description() {
    check(
        r"open FStar.IndefiniteDescription
let some (l:list int{Cons? l}) : GTot (x:int{mem x l}) = indefinite_description_ghost int (fun x -> mem x l)
let wrong_first (l:list int{Cons? l}) : Lemma (some l = hd l) = admit ()",
        2,
    );
}

#[test]
fn a_class_may_range_over_type_constructors() {
    check(
        r"class monad (m:Type -> Type) = { return : #a:Type -> a -> m a; ( let! ) : #a:Type -> #b:Type -> m a -> (a -> m b) -> m b }
let state (s a:Type) = s -> a & s
instance states s : monad (state s) =
  { return = (fun #a x -> fun now -> x, now); ( let! ) = (fun #a #b f g now -> let x, next = f now in g x next) }
let tick : state int int = fun now -> now, now + 1
let twice : state int int = let! x = tick in let! y = tick in return (x + y)
let counts (now:int) : Lemma (twice now = (now + now + 1, now + 2)) = ()
let wrong_count (now:int) : Lemma (snd (twice now) = now + 1) = admit ()",
        2,
    );
}

#[test]
fn an_untyped_variable_ranges_over_what_its_uses_accept() {
    let folder = check(
        r"let differ (i:int) (j:int{j <> i}) : bool = i < j || j < i
let pairs (l:list int) : Lemma (forall i j. mem i l /\ mem j l ==> differ i j) = ()
let first (l:list int{Cons? l}) : Lemma (requires (forall i. index l i > 0)) (ensures hd l > 0) = admit ()
let wrong_first (l:list int{Cons? l}) : Lemma (requires (forall i. index l i >= 0)) (ensures hd l > 0) = admit ()
let renamed #n = differ n 3",
        3,
    );
    assert_eq!(
        folder.eval("M.fst", "first_pre [1; 2], first_pre [1; 0]"),
        "(true, false)"
    );
}

#[test]
fn an_open_may_list_and_rename_what_it_takes() {
    let folder = Folder::module("open A { one, two as pair }");
    folder.write(
        "A.fst",
        "module A\nlet one = 1\nlet two = 2\nlet length (l:list int) = 99",
    );
    assert_eq!(
        folder.eval("M.fst", "one, pair, length [7], Seq.length seq![1; 2; 3]"),
        "(1, 2, 1, 3)"
    );
}

#[test]
fn an_open_in_the_implementation_does_not_hide_the_interface() {
    let folder = Folder::module(
        "let before = rev [1; 2]\nlet rev l = 0 :: l\nlet after = rev [1; 2], length [5]",
    );
    folder.write(
        "M.fsti",
        "module M\nval before : list int\nlet length (l:list int) = 9\nval rev : list int -> list int",
    );
    assert_eq!(
        folder.eval("M.fst", "before, after"),
        "([2; 1], ([0; 1; 2], 9))"
    );
}

#[test]
fn nothing_is_checked_after_a_callee_gives_an_admitted_value() {
    check(
        "let absurd () : int = admit ()
let inlined (x:int) : nat = let unused = absurd () in assert (x = 1); 0
let wrong_result (x:int) : nat = let unused = absurd () in x
let wrong_though_put_off (x:int) : nat = admit (); assert (x = 1); 0",
        3,
    );
}

#[test]
fn a_family_of_types_is_made_up() {
    check(
        "let every (#a:Type) (b:a -> Type) (x:a) (g:b x -> nat) : Lemma (forall (y:b x). g y >= 0) = ()
let wrong_every (b:int -> Type) (x:int) : Lemma (forall (y:b x). x > 0) = admit ()",
        2,
    );
}

#[test]
fn a_claim_about_a_type_alone_needs_only_its_few_instances() {
    check(
        "let same (a:eqtype) () : Lemma (forall (x y:a). x = y <==> y = x) = ()
let wrong_same (a:eqtype) () : Lemma (forall (x y:a). x = y) = admit ()",
        2,
    );
}

#[test]
fn bit_vectors_wrap_and_op_minus_has_both_its_meanings() {
    let folder = check(
        "open FStar.BV
let undoes (a b:bv_t 8) : Lemma (bvsub (bvadd a b) b == a) = admit ()
let wrong_growth (a b:bv_t 8) : Lemma (not (bvult (bvadd a b) a)) = admit ()",
        2,
    );
    assert_eq!(folder.eval("M.fst", "op_Minus 5 3, op_Minus 5"), "(2, -5)");
}
