(* The types and properties of Insertion.fst. *)

open Derive
open Peer
open Types
open Spec

let tree =
  variant [ constant Leaf ] (fun tree ->
      [ constructor (fun (l, (k, r)) -> Node (l, k, r)) (tree @* int @* tree) ])

let colour = variant [ constant Red; constant Black ] (fun _ -> [])

let rb =
  variant [ constant Tip ] (fun rb ->
      [ constructor (fun (c, (l, (k, r))) -> Fork (c, l, k, r)) (colour @* rb @* int @* rb) ])

let rec nodes = function Leaf -> 0 | Node (l, _, r) -> nodes l + 1 + nodes r
let rec forks = function Tip -> 0 | Fork (_, l, _, r) -> forks l + 1 + forks r
let insertion keys container = two ~keys:(fun (_, held) -> keys held) int container

let () = main [
    ("sorted_list", insertion List.length (list int) sorted_list_pre sorted_list_post);
    ("search_tree", insertion nodes tree search_tree_pre search_tree_post);
    ("red_black_tree", insertion forks rb red_black_tree_pre red_black_tree_post);
  ]
