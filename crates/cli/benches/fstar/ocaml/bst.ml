(* The types and properties of Bst.fst. *)

open Derive
open Peer
open Types
open Spec

let tree =
  variant [ constant Tip ] (fun tree ->
      [ constructor (fun (l, (k, (v, r))) -> Fork (l, k, v, r)) (tree @* int @* bool @* tree) ])

let () = main [
    ("insert_valid", three tree int bool insert_valid_pre insert_valid_post);
    ("delete_valid", two tree int delete_valid_pre delete_valid_post);
    ("union_valid", two tree tree union_valid_pre union_valid_post);
    ("insert_finds", four tree int int bool insert_finds_pre insert_finds_post);
    ("delete_finds", three tree int int delete_finds_pre delete_finds_post);
    ("union_finds", three tree tree int union_finds_pre union_finds_post);
    ("insert_model", three tree int bool insert_model_pre insert_model_post);
    ("delete_model", two tree int delete_model_pre delete_model_post);
    ("union_model", two tree tree union_model_pre union_model_post);
    ("insert_insert", five tree int int bool bool insert_insert_pre insert_insert_post);
    ("insert_delete", four tree int int bool insert_delete_pre insert_delete_post);
    ("insert_union", four tree tree int bool insert_union_pre insert_union_post);
    ("delete_insert", four tree int int bool delete_insert_pre delete_insert_post);
    ("delete_delete", three tree int int delete_delete_pre delete_delete_post);
    ("delete_union", three tree tree int delete_union_pre delete_union_post);
    ("union_delete_insert", four tree tree int bool union_delete_insert_pre union_delete_insert_post);
    ("union_idempotent", one tree union_idempotent_pre union_idempotent_post);
    ("union_associative", three tree tree tree union_associative_pre union_associative_post);
  ]
