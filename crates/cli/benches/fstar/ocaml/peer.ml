(* The two peers, QCheck with `assume` and exhaustive enumeration, on one property.
   Usage: PROGRAM (refute | enumerate) PROPERTY SECONDS [SEED] *)

type property =
  | Property : {
      inputs : 'a Derive.t;
      pre : 'a -> bool;
      post : 'a -> bool;
    } -> property

let property inputs pre post = Property { inputs; pre; post }

(* For lemmas of one to five arguments. *)
let one a pre post = property a pre post

let two a b pre post =
  let on f (x, y) = f x y in
  property Derive.(a @* b) (on pre) (on post)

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

let sized inputs state = inputs.Derive.gen (Random.State.int state 100) state

(* Runs QCheck until a test fails. Short runs keep it from storing every input. *)
let check gen pre post seed =
  let law input = QCheck.assume (pre input); holds post input in
  let cell = QCheck.Test.make_cell ~count:200 ~max_gen:200 (QCheck.make gen) law in
  let rand = Random.State.make [| seed |] in
  while QCheck.TestResult.is_success (QCheck.Test.check_cell ~rand cell) do () done

(* The seconds until the first failure. *)
let refute (Property { inputs; pre; post }) seed () =
  let start = Unix.gettimeofday () in
  check (sized inputs) pre post seed;
  Printf.sprintf "%f" (Unix.gettimeofday () -. start)

(* The size of the smallest counterexample. *)
let enumerate (Property { inputs; pre; post }) () =
  let exception Found in
  let rec from size =
    match inputs.each size (fun input -> if pre input && not (holds post input) then raise Found) with
    | () -> from (size + 1)
    | exception Found -> string_of_int size
  in
  from 1

let main properties =
  let property, seconds = (List.assoc Sys.argv.(2) properties, float_of_string Sys.argv.(3)) in
  match Sys.argv.(1) with
  | "refute" -> within seconds (refute property (int_of_string Sys.argv.(4))) (fun () -> "")
  | _ -> within seconds (enumerate property) (fun () -> "")
