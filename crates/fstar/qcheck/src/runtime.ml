(* The input at hand proves nothing: it is over budget, or a value could not be made up. *)
exception Unmet

(* F*'s primitives. Integers are unbounded, and division is Euclidean. *)
module Prims = struct
  let z = Z.of_int
  let ( * ) x y = if Z.numbits x + Z.numbits y > 1 lsl 24 then raise Unmet else Z.mul x y
  let ( + ), ( - ), ( / ), ( % ) = Z.(add, sub, ediv, erem)
  let ( < ), ( <= ), ( > ), ( >= ) = Z.(lt, leq, gt, geq)
end

(* The calls that the translated F* has made for the input at hand. *)
let steps = ref 0

(* How many sampled quantifiers enclose the code that is running. *)
let depth = ref 0

let within_budget () = !steps <= 1_000_000

let step () =
  incr steps;
  if not (within_budget ()) then raise Unmet

let with_budget run =
  steps := 0;
  depth := 0;
  try run () with Stack_overflow when !steps > 10_000 -> raise Unmet

let pow2 n = if Z.numbits n > 24 then raise Unmet else Z.shift_left Z.one (Z.to_int n)

let rec for_all_range low high test =
  step ();
  Z.geq low high || (test low && for_all_range (Z.succ low) high test)

(* A character is its code point, and a string is UTF-8. *)
let list_of_string text =
  let add codes byte =
    match (Char.code byte, codes) with
    | byte, code :: rest when byte land 0xC0 = 0x80 -> ((code lsl 6) lor (byte land 0x3F)) :: rest
    | byte, _ when byte >= 0xF0 -> (byte land 0x07) :: codes
    | byte, _ when byte >= 0xE0 -> (byte land 0x0F) :: codes
    | byte, _ when byte >= 0xC0 -> (byte land 0x1F) :: codes
    | byte, _ -> byte :: codes
  in
  List.rev (Seq.fold_left add [] (String.to_seq text))

let string_of_list codes =
  let text = Buffer.create 16 in
  List.iter (fun code -> Buffer.add_utf_8_uchar text (Uchar.of_int code)) codes;
  Buffer.contents text

(* Generators take a size and a random state. *)

let within low high state = QCheck.Gen.int_range low high state

let gen_bounded low high size state =
  let clamp n =
    let n = Option.fold ~none:n ~some:(Z.max n) low in
    Option.fold ~none:n ~some:(Z.min n) high
  in
  let anchor = clamp Z.zero in
  let radius = match within 0 15 state with 0 -> 300 | 1 | 2 -> 2 | _ -> size + 2 in
  let reach offset = Z.to_int (Z.sub (clamp (Z.add anchor (Z.of_int offset))) anchor) in
  match (low, high) with
  | Some _, Some high when within 0 7 state = 0 -> clamp (Z.sub high (Z.of_int (within 0 2 state)))
  | _ -> Z.add anchor (Z.of_int (within (reach (-radius)) (reach radius) state))

let gen_int size state = gen_bounded None None size state
let gen_bool _ state = Random.State.bool state
let gen_unit _ _ = ()
let gen_char _ state = within 97 101 state

let gen_list item size state =
  List.init (within 0 (max size 0) state) (fun _ -> item ((size / 3) + 1) state)

let gen_string size state = string_of_list (gen_list gen_char size state)

(* The size for each of a constructor's recursive fields. *)
let share size fields = (size - 1) / fields

(* Picks a constructor. `recursive` says which ones make the value grow. *)
let choose recursive size state =
  let stops = List.mem false recursive in
  let weight index grows = ((if not grows then 1 else if stops then 2 * max size 0 else 1), index) in
  QCheck.Gen.frequencyl (List.mapi weight recursive) state

let digest salt value = Digest.string (Marshal.to_string (salt, value) Marshal.[ No_sharing; Closures ])
let state_of salt value = Random.State.make (Array.of_seq (Seq.map Char.code (String.to_seq (digest salt value))))

let gen_such gen meets size state =
  let rec attempt count =
    if count > 20_000 then raise Unmet;
    let result = gen (size + (count mod 64)) state in
    if meets result then result else attempt (count + 1)
  in
  attempt 0

(* `key` is what the result may depend on. Equal sets or functions need not look alike. *)
let gen_function key result _ state =
  let salt = Random.State.bits state in
  fun argument -> result argument 2 (state_of salt (key argument))

(* A random relation is almost never an order, so the usual ones are drawn too. *)
let gen_relation gen size state =
  if Random.State.bool state then gen size state
  else QCheck.Gen.oneofl [ Z.leq; Z.geq; Z.lt; Z.equal ] state

(* A pseudo-random function of all its arguments, with a result that meets its contract. *)
let stand_in name arguments gen meets = gen_such gen meets 4 (state_of name arguments)

(* The call that made each value of an assumed type, which is how F* would write it. *)
let origins : (string, string * (unit -> string list)) Hashtbl.t = Hashtbl.create 64

let made_by name arguments result =
  if not (Hashtbl.mem origins result) then Hashtbl.add origins result (name, arguments);
  result

let abstract n = made_by (Z.to_string n) (fun () -> []) ("h" ^ Z.to_string n)
let gen_abstract size state = abstract (gen_int size state)

let gen_digest _ state = String.sub (Digest.to_hex (digest 0 (Random.State.int64 state Int64.max_int))) 0 12
let gen_scattered _ state = Z.of_int64 (Random.State.int64 state 0x1000_0000_0000L)

(* Quantifiers with no bound. *)

(* Since these were cleared: whether one was run, and whether its outcome was only a guess. *)
let quantified, guessed = (ref false, ref false)

(* A type parameter is tested at seven numbers. F* may have given the variable a narrower type, so
   here and below a value that raises is passed over. *)
let for_all_elements test =
  quantified := true;
  let passes value = try test value with _ when within_budget () -> guessed := true; true in
  for_all_range Z.zero (Z.of_int 7) passes

(* A sample that fails is a true counterexample. Inner quantifiers draw fewer. *)
let sampled gen test =
  let state = Random.State.make [| !depth |] in
  let passes index = try test (gen (index / 4) state) with _ when within_budget () -> true in
  quantified := true;
  incr depth;
  let outcome = List.for_all passes (List.init (max 3 (120 / (!depth * !depth * !depth))) Fun.id) in
  decr depth;
  outcome

let seems_for_all gen test =
  let outcome = sampled gen test in
  if outcome then guessed := true;
  outcome

(* Printers write F*, in a form that may stand as an argument. *)

let show_int n = if Z.sign n < 0 then "(" ^ Z.to_string n ^ ")" else Z.to_string n
let show_bool = string_of_bool
let show_unit () = "()"
let show_char code = if code < 256 then Printf.sprintf "%C" (Char.chr code) else Printf.sprintf "'\\u%04x'" code
let show_string = Printf.sprintf "%S"
let show_function _ = "<fun>"
let enclose left separator right parts = left ^ String.concat separator parts ^ right
let show_list item items = enclose "[" "; " "]" (List.map item items)

let show_abstract value =
  match Hashtbl.find_opt origins value with
  | Some (name, arguments) -> enclose "(" " " ")" (name :: arguments ())
  | None -> show_string value

(* Shrinkers pass each smaller value to `yield`. *)

let shrink_nothing _ _ = ()

let shrink_int n yield =
  let rec toward step =
    if Z.sign step <> 0 then (yield (Z.sub n step); toward (Z.div step (Z.of_int 2)))
  in
  toward n;
  if Z.sign n < 0 then yield (Z.neg n)

let shrink_bool truth yield = if truth then yield false
let shrink_string text yield = QCheck.Shrink.string text yield

let rec shrink_list item items yield =
  match items with
  | [] -> ()
  | head :: tail ->
    yield [];
    yield tail;
    shrink_list item tail (fun tail -> yield (head :: tail));
    item head (fun head -> yield (head :: tail))

(* Tests. *)

type ('input, 'result) contract = {
  name : string;
  provided : bool;  (* The adapter has what the test is about. *)
  parameters : string list;
  seeds : (unit -> 'input) list;
  gen : int -> Random.State.t -> 'input;
  show : 'input -> string list;
  shrink : 'input -> ('input -> unit) -> unit;
  well_formed : 'input -> bool;
  pre : 'input -> bool;
  run : 'input -> 'result;
  show_result : 'result -> string list;
  post : 'input -> 'result -> bool;
}

type test = Test : ('input, 'result) contract -> test

let valid contract input =
  try with_budget (fun () -> contract.well_formed input && contract.pre input) with _ -> false

let valid_seeds contract =
  let built = List.filter_map (fun seed -> try Some (with_budget seed) with _ -> None) contract.seeds in
  Array.of_list (List.filter (valid contract) built)

(* The seeds in order, then random inputs, with a seed again where those are not valid. *)
let inputs contract seeds =
  let count = ref (-1) in
  fun state ->
    incr count;
    let rec attempt left =
      let input = contract.gen (within 0 16 state) state in
      if valid contract input then input
      else if left > 0 then attempt (left - 1)
      else if Array.length seeds > 0 then QCheck.Gen.oneofa seeds state
      else input
    in
    if !count < Array.length seeds then seeds.(!count) else attempt 10

let qcheck_test contract =
  let seeds = valid_seeds contract in
  let print input =
    String.concat "\n" (List.map2 (Printf.sprintf "%s = %s") contract.parameters (contract.show input))
  in
  let measure input = let text = print input in (String.length text, text) in
  (* A value with a stored hash has few valid neighbours, so smaller seeds are candidates too. *)
  let shrink input yield =
    let limit = measure input in
    let offer smaller = if valid contract smaller && compare (measure smaller) limit < 0 then yield smaller in
    Array.iter offer seeds;
    contract.shrink input offer
  in
  let warning =
    lazy (Printf.printf "%s: some inputs were left open, being over budget or only sampled\n" contract.name)
  in
  QCheck.Test.make ~name:contract.name ~count:1000 ~max_gen:5000 ~if_assumptions_fail:(`Fatal, 0.002)
    (QCheck.make ~print ~shrink (inputs contract seeds))
    (fun input ->
       guessed := false;
       QCheck.assume (valid contract input);
       match with_budget (fun () -> contract.post input (contract.run input)) with
       | true -> true
       | false when not !guessed -> false
       | exception failure when failure <> Unmet && not !guessed -> raise failure
       | false | (exception _) ->
         Lazy.force warning;
         QCheck.assume_fail ())

(* Prints calls of the predicates with their values here, as F* expressions that should be true. *)
let print_samples contract =
  let state = Random.State.make [| 1 |] in
  let line suffix arguments predicate =
    quantified := false;
    match with_budget predicate with
    | exception Unmet -> ()
    | _ when !quantified || List.mem "<fun>" arguments -> ()
    | value -> Printf.printf "%s%s %s = %b\n" contract.name suffix (String.concat " " arguments) value
  in
  let seeds = valid_seeds contract in
  let draw index =
    if index mod 2 = 0 && Array.length seeds > 0 then QCheck.Gen.oneofa seeds state
    else contract.gen (index / 4) state
  in
  let drawn = List.filter contract.well_formed (List.init 24 draw) in
  List.iter (fun input -> line "_pre" (contract.show input) (fun () -> contract.pre input)) drawn;
  let post input other =
    match with_budget (fun () -> contract.run other) with
    | exception Unmet -> ()
    | result ->
      line "_post" (contract.show input @ contract.show_result result) (fun () -> contract.post input result)
  in
  let valid = List.filter (valid contract) drawn in
  List.iter2 post (valid @ valid) (valid @ List.rev valid)

let main tests =
  let provided (Test contract) =
    if not contract.provided then Printf.printf "skipped %s: the adapter does not supply it\n" contract.name;
    contract.provided
  in
  match (List.filter provided tests, Array.mem "--samples" Sys.argv) with
  | [], _ -> prerr_endline "nothing was tested"; exit 3
  | tests, true -> List.iter (fun (Test contract) -> print_samples contract) tests
  | tests, false -> QCheck_base_runner.run_tests_main (List.map (fun (Test contract) -> qcheck_test contract) tests)
