(* QCheck with `assume` on the properties of Insertion.fst. It prints the number of distinct valid
   inputs, and the keys in all of them.
   Usage: PROGRAM PROPERTY SECONDS (small | medium | wide) (derived | KEYS) *)

open QCheck
open Types
open Spec

let key =
  let generators =
    [ ("small", Gen.small_signed_int); ("medium", Gen.int_bound 1_000_000_000); ("wide", Gen.int) ]
  in
  let chosen = List.assoc Sys.argv.(3) generators in
  Derive.integers := (fun _ -> chosen);
  Gen.map Z.of_int chosen

let derived_tree =
  Derive.(variant [ constant Leaf ] (fun tree ->
      [ constructor (fun (l, (k, r)) -> Node (l, k, r)) (tree @* int @* tree) ]))

let colour = Derive.(variant [ constant Red; constant Black ] (fun _ -> []))

let derived_rb =
  Derive.(variant [ constant Tip ] (fun rb ->
      [ constructor (fun (c, (l, (k, r))) -> Fork (c, l, k, r)) (colour @* rb @* int @* rb) ]))

(* A tree of any shape with exactly this many nodes. *)
let rec shaped leaf node count state =
  if count = 0 then leaf
  else
    let left = Random.State.int state count in
    node (shaped leaf node left state) (shaped leaf node (count - 1 - left) state) state

let exact_tree = shaped Leaf (fun l r state -> Node (l, key state, r))
let exact_rb = shaped Tip (fun l r state -> Fork ((if Gen.bool state then Red else Black), l, key state, r))

(* With 1.8 for KEYS, one container in five has one key and the others have two. *)
let container derived exact =
  match float_of_string_opt Sys.argv.(4) with
  | Some keys -> fun state -> exact (int_of_float (keys +. Random.State.float state 1.)) state
  | None -> Peer.sized derived

let count keys container pre post =
  let seen, total = (Hashtbl.create 1_000_000, ref 0) in
  let note ((x, held) as input) =
    let hash = Hashtbl.hash_param 256 256 input in
    if not (Hashtbl.mem seen hash) then (Hashtbl.add seen hash (); total := !total + keys held);
    post x held
  in
  Peer.within (float_of_string Sys.argv.(2))
    (fun () ->
       Peer.check (Gen.pair key container) (fun (x, held) -> pre x held) note 0;
       failwith "the property is false")
    (fun () -> Printf.sprintf "%d %d" (Hashtbl.length seen) !total)

let rec nodes = function Leaf -> 0 | Node (l, _, r) -> nodes l + 1 + nodes r
let rec forks = function Tip -> 0 | Fork (_, l, _, r) -> forks l + 1 + forks r

let () =
  match Sys.argv.(1) with
  | "sorted_list" ->
    let lists = container Derive.(list int) (fun length -> Gen.list_repeat length key) in
    count List.length lists sorted_list_pre sorted_list_post
  | "search_tree" -> count nodes (container derived_tree exact_tree) search_tree_pre search_tree_post
  | _ -> count forks (container derived_rb exact_rb) red_black_tree_pre red_black_tree_post
