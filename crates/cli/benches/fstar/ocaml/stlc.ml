(* The types and properties of Stlc.fst. *)

open Derive
open Peer
open Types
open Spec

let ty = variant [ constant Truth ] (fun ty -> [ constructor (fun (a, b) -> Arrow (a, b)) (ty @* ty) ])

let term =
  variant [ constructor (fun n -> Var n) int; constructor (fun b -> Flag b) bool ] (fun term ->
      [
        constructor (fun (t, e) -> Lam (t, e)) (ty @* term);
        constructor (fun (f, x) -> App (f, x)) (term @* term);
      ])

let () = main [
    ("one_step", one term one_step_pre one_step_post);
    ("many_steps", one term many_steps_pre many_steps_post);
  ]
