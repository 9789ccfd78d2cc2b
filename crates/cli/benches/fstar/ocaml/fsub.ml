(* The types and properties of Fsub.fst. *)

open Derive
open Peer
open Types
open Spec

let ty =
  variant [ constant Top; constructor (fun n -> TVar n) int ] (fun ty ->
      [
        constructor (fun (a, b) -> Arrow (a, b)) (ty @* ty);
        constructor (fun (a, b) -> All (a, b)) (ty @* ty);
      ])

let term =
  variant [ constructor (fun n -> Var n) int ] (fun term ->
      [
        constructor (fun (t, e) -> Lam (t, e)) (ty @* term);
        constructor (fun (f, x) -> App (f, x)) (term @* term);
        constructor (fun (t, e) -> TLam (t, e)) (ty @* term);
        constructor (fun (f, t) -> TApp (f, t)) (term @* ty);
      ])

let () = main [
    ("one_step", one term one_step_pre one_step_post);
    ("many_steps", one term many_steps_pre many_steps_post);
  ]
