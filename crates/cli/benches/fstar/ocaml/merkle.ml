(* The types and properties of Merkle.fst. *)

open Derive
open Peer
open Types
open Spec

let hash = map Runtime.abstract int

let tree =
  variant [ constant Empty; constructor (fun (d, x) -> Leaf (d, x)) (hash @* int) ] (fun tree ->
      [ constructor (fun (d, (l, r)) -> Node (d, l, r)) (hash @* tree @* tree) ])

let inserts h t position xs = insert_list_post h t position xs (insert_list h t position xs)
let gets h t position = get_post h t position (get h t position)

let () = main [
    ("insert_list", four int tree int (list int) insert_list_pre inserts);
    ("get", three int tree int get_pre gets);
  ]
