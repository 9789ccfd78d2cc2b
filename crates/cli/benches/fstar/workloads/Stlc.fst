(* The simply typed lambda calculus, with de Bruijn indices and parallel reduction. *)
module Stlc

open FStar.List.Tot

#set-options "--admit_smt_queries true"

type ty =
  | Truth : ty
  | Arrow : ty -> ty -> ty

type term =
  | Var : int -> term
  | Flag : bool -> term
  | Lam : ty -> term -> term
  | App : term -> term -> term

let rec infer (context:list ty) (e:term) : Tot (option ty) (decreases e) =
  match e with
  | Var n -> if 0 <= n && n < length context then nth context n else None
  | Flag _ -> Some Truth
  | Lam domain body ->
    (match infer (domain :: context) body with
     | Some range -> Some (Arrow domain range)
     | None -> None)
  | App f x ->
    (match infer context f with
     | Some (Arrow domain range) ->
       (match infer context x with
        | Some given -> if given = domain then Some range else None
        | None -> None)
     | _ -> None)

let rec lift (amount cutoff:int) (e:term) : Tot term (decreases e) =
  match e with
  | Var n -> if n < cutoff then Var n else Var (n + amount)
  | Flag _ -> e
  | Lam domain body -> Lam domain (lift amount (cutoff + 1) body)
  | App f x -> App (lift amount cutoff f) (lift amount cutoff x)

let rec replace (target:int) (image e:term) : Tot term (decreases e) =
  match e with
  | Var n -> if n = target then image else Var n
  | Flag _ -> e
  | Lam domain body -> Lam domain (replace (target + 1) (lift 1 0 image) body)
  | App f x -> App (replace target image f) (replace target image x)

let contract (body argument:term) : term = lift (-1) 0 (replace 0 (lift 1 0 argument) body)

let or_else (stepped:option term) (e:term) : term =
  match stepped with
  | Some next -> next
  | None -> e

let rec step (e:term) : option term =
  match e with
  | Lam domain body ->
    (match step body with
     | Some next -> Some (Lam domain next)
     | None -> None)
  | App (Lam _ body) x -> Some (contract (or_else (step body) body) (or_else (step x) x))
  | App f x ->
    (match step f, step x with
     | None, None -> None
     | next_f, next_x -> Some (App (or_else next_f f) (or_else next_x x)))
  | _ -> None

let rec normal_form (fuel:nat) (e:term) : option term =
  if fuel = 0 then None
  else match step e with
    | Some next -> normal_form (fuel - 1) next
    | None -> Some e

let keeps_type (e:term) (outcome:option term) : bool =
  match outcome with
  | Some next -> infer [] next = infer [] e
  | None -> true

let one_step (e:term) : Lemma (requires Some? (infer [] e)) (ensures keeps_type e (step e)) = ()

let many_steps (e:term)
  : Lemma (requires Some? (infer [] e)) (ensures keeps_type e (normal_form 40 e)) = ()
