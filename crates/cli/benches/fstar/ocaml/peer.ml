(* The two peers, QCheck with `assume` and exhaustive enumeration, on one property.
   Usage: PROGRAM (refute | enumerate | small | wide) PROPERTY SECONDS [SEED] *)

type property =
  | Property : {
      inputs : 'a Derive.t;
      pre : 'a -> bool;
      post : 'a -> bool;
      keys : 'a -> int;
    } -> property

let property ?(keys = fun _ -> 0) inputs pre post = Property { inputs; pre; post; keys }

(* For lemmas of one to five arguments. *)
let one a pre post = property a pre post

let two ?keys a b pre post =
  let on f (x, y) = f x y in
  property ?keys Derive.(a @* b) (on pre) (on post)

let three a b c pre post =
  let on f (x, y) = f x y in
  two Derive.(a @* b) c (on pre) (on post)

let four a b c d pre post =
  let on f (x, y) = f x y in
  three Derive.(a @* b) c d (on pre) (on post)

let five a b c d e pre post =
  let on f (x, y) = f x y in
  four Derive.(a @* b) c d e (on pre) (on post)

let holds post input = try post input with Match_failure _ | Failure _ | Stack_overflow -> false

(* Prints what `work` gives, or what `otherwise` does once the time is up. *)
let within seconds work otherwise =
  let finish text = print_endline text; flush stdout; Unix._exit 0 in
  Sys.set_signal Sys.sigalrm (Signal_handle (fun _ -> finish (otherwise ())));
  ignore (Unix.setitimer ITIMER_REAL { it_value = seconds; it_interval = 0. });
  finish (work ())

(* Runs QCheck until a test fails. Short runs keep it from storing every input. *)
let check inputs pre post seed =
  let gen state = inputs.Derive.gen (Random.State.int state 100) state in
  let law input = QCheck.assume (pre input); holds post input in
  let cell = QCheck.Test.make_cell ~count:200 ~max_gen:200 (QCheck.make gen) law in
  let rand = Random.State.make [| seed |] in
  while QCheck.TestResult.is_success (QCheck.Test.check_cell ~rand cell) do () done

(* The seconds until the first failure. *)
let refute (Property { inputs; pre; post; _ }) seed () =
  let start = Unix.gettimeofday () in
  check inputs pre post seed;
  Printf.sprintf "%f" (Unix.gettimeofday () -. start)

(* The size of the smallest counterexample. *)
let enumerate (Property { inputs; pre; post; _ }) () =
  let exception Found in
  let rec from size =
    match inputs.each size (fun input -> if pre input && not (holds post input) then raise Found) with
    | () -> from (size + 1)
    | exception Found -> string_of_int size
  in
  from 1

(* The number of distinct valid inputs, and the keys in all of them. *)
let count (Property { inputs; pre; post; keys }) seconds integers =
  let seen, total = (Hashtbl.create 1_000_000, ref 0) in
  let note input =
    let hash = Hashtbl.hash_param 256 256 input in
    if not (Hashtbl.mem seen hash) then (Hashtbl.add seen hash (); total := !total + keys input);
    post input
  in
  Derive.integers := (fun _ -> integers);
  within seconds
    (fun () -> check inputs pre note 0; failwith "the property is false")
    (fun () -> Printf.sprintf "%d %d" (Hashtbl.length seen) !total)

let main properties =
  let property, seconds = (List.assoc Sys.argv.(2) properties, float_of_string Sys.argv.(3)) in
  match Sys.argv.(1) with
  | "refute" -> within seconds (refute property (int_of_string Sys.argv.(4))) (fun () -> "")
  | "enumerate" -> within seconds (enumerate property) (fun () -> "")
  | "small" -> count property seconds QCheck.Gen.small_signed_int
  | _ -> count property seconds QCheck.Gen.int
