(* The types and properties of Rbt.fst. *)

open Derive
open Peer
open Types
open Spec

let colour = variant [ constant Red; constant Black ] (fun _ -> [])

let tree =
  variant [ constant Tip ] (fun tree ->
      [ constructor (fun (c, (l, (k, (v, r)))) -> Fork (c, l, k, v, r)) (colour @* tree @* int @* bool @* tree) ])

let () = main [
    ("insert_valid", three tree int bool insert_valid_pre insert_valid_post);
    ("delete_valid", two tree int delete_valid_pre delete_valid_post);
    ("insert_finds", four tree int int bool insert_finds_pre insert_finds_post);
    ("delete_finds", three tree int int delete_finds_pre delete_finds_post);
    ("insert_model", three tree int bool insert_model_pre insert_model_post);
    ("delete_model", two tree int delete_model_pre delete_model_post);
    ("insert_insert", five tree int int bool bool insert_insert_pre insert_insert_post);
    ("insert_delete", four tree int int bool insert_delete_pre insert_delete_post);
    ("delete_insert", four tree int int bool delete_insert_pre delete_insert_post);
    ("delete_delete", three tree int int delete_delete_pre delete_delete_post);
  ]
