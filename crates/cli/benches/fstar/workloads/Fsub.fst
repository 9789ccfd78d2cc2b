(* System F with subtyping, with de Bruijn indices and parallel reduction. Term variables and type
   variables are numbered apart. *)
module Fsub

#set-options "--admit_smt_queries true"

type ty =
  | Top : ty
  | TVar : int -> ty
  | Arrow : ty -> ty -> ty
  | All : ty -> ty -> ty

type term =
  | Var : int -> term
  | Lam : ty -> term -> term
  | App : term -> term -> term
  | TLam : ty -> term -> term
  | TApp : term -> ty -> term

let rec lift_ty (cutoff:int) (t:ty) : Tot ty (decreases t) =
  match t with
  | Top -> Top
  | TVar n -> if cutoff <= n then TVar (n + 1) else TVar n
  | Arrow a b -> Arrow (lift_ty cutoff a) (lift_ty cutoff b)
  | All bound body -> All (lift_ty cutoff bound) (lift_ty (cutoff + 1) body)

let rec lift (cutoff:int) (e:term) : Tot term (decreases e) =
  match e with
  | Var n -> if cutoff <= n then Var (n + 1) else Var n
  | Lam t body -> Lam t (lift (cutoff + 1) body)
  | App f x -> App (lift cutoff f) (lift cutoff x)
  | TLam t body -> TLam t (lift cutoff body)
  | TApp f t -> TApp (lift cutoff f) t

let rec lift_types (cutoff:int) (e:term) : Tot term (decreases e) =
  match e with
  | Var _ -> e
  | Lam t body -> Lam (lift_ty cutoff t) (lift_types cutoff body)
  | App f x -> App (lift_types cutoff f) (lift_types cutoff x)
  | TLam t body -> TLam (lift_ty cutoff t) (lift_types (cutoff + 1) body)
  | TApp f t -> TApp (lift_types cutoff f) (lift_ty cutoff t)

let rec replace_ty (t:ty) (target:int) (image:ty) : ty =
  match t with
  | Top -> Top
  | TVar n -> if n < target then TVar n else if n = target then image else TVar (n - 1)
  | Arrow a b -> Arrow (replace_ty a target image) (replace_ty b target image)
  | All bound body -> All (replace_ty bound target image) (replace_ty body (target + 1) (lift_ty 0 image))

let rec replace (e:term) (target:int) (image:term) : term =
  match e with
  | Var n -> if n < target then Var n else if n = target then image else Var (n - 1)
  | Lam t body -> Lam t (replace body (target + 1) (lift 0 image))
  | App f x -> App (replace f target image) (replace x target image)
  | TLam t body -> TLam t (replace body target (lift_types 0 image))
  | TApp f t -> TApp (replace f target image) t

let rec replace_types (e:term) (target:int) (image:ty) : term =
  match e with
  | Var _ -> e
  | Lam t body -> Lam (replace_ty t target image) (replace_types body target image)
  | App f x -> App (replace_types f target image) (replace_types x target image)
  | TLam t body -> TLam (replace_ty t target image) (replace_types body (target + 1) (lift_ty 0 image))
  | TApp f t -> TApp (replace_types f target image) (replace_ty t target image)

let or_else (stepped:option term) (e:term) : term =
  match stepped with
  | Some next -> next
  | None -> e

let within (stepped:option term) (wrap:term -> term) : option term =
  match stepped with
  | Some next -> Some (wrap next)
  | None -> None

let rec step (e:term) : option term =
  match e with
  | Var _ -> None
  | Lam t body -> within (step body) (fun next -> Lam t next)
  | TLam t body -> within (step body) (fun next -> TLam t next)
  | App (Lam _ body) x -> Some (replace (or_else (step body) body) 0 (or_else (step x) x))
  | App f x ->
    (match step f, step x with
     | None, None -> None
     | next_f, next_x -> Some (App (or_else next_f f) (or_else next_x x)))
  | TApp (TLam _ body) t -> Some (replace_types (or_else (step body) body) 0 t)
  | TApp f t -> within (step f) (fun next -> TApp next t)

let rec normal_form (fuel:nat) (e:term) : option term =
  if fuel = 0 then None
  else match step e with
    | Some next -> normal_form (fuel - 1) next
    | None -> Some e

type context =
  | Bare : context
  | Typed : context -> ty -> context
  | Bounded : context -> ty -> context

let lifted (found:option ty) : option ty =
  match found with
  | Some t -> Some (lift_ty 0 t)
  | None -> None

let rec bound_of (c:context) (n:int) : option ty =
  match c with
  | Bare -> None
  | Typed outer _ -> bound_of outer n
  | Bounded outer t -> lifted (if n = 0 then Some t else bound_of outer (n - 1))

let rec type_of (c:context) (n:int) : option ty =
  match c with
  | Bare -> None
  | Typed outer t -> if n = 0 then Some t else type_of outer (n - 1)
  | Bounded outer _ -> lifted (type_of outer n)

let rec closed (c:context) (t:ty) : Tot bool (decreases t) =
  match t with
  | Top -> true
  | TVar n -> Some? (bound_of c n)
  | Arrow a b -> closed c a && closed c b
  | All bound body -> closed c bound && closed (Bounded c bound) body

let rec proper (c:context) : bool =
  match c with
  | Bare -> true
  | Typed outer t | Bounded outer t -> closed outer t && proper outer

let rec subtype (fuel:nat) (c:context) (s t:ty) : bool =
  if fuel = 0 then false
  else match s, t with
    | _, Top -> proper c && closed c s
    | TVar n, _ ->
      if s = t then proper c && closed c s
      else (match bound_of c n with
            | Some bound -> subtype (fuel - 1) c bound t
            | None -> false)
    | Arrow s1 s2, Arrow t1 t2 -> subtype (fuel - 1) c t1 s1 && subtype (fuel - 1) c s2 t2
    | All s1 s2, All t1 t2 -> subtype (fuel - 1) c t1 s1 && subtype (fuel - 1) (Bounded c t1) s2 t2
    | _ -> false

(* Follows the bounds of a variable up to a type that is none. *)
let rec expose (fuel:nat) (c:context) (t:ty) : option ty =
  if fuel = 0 || not (proper c && closed c t) then None
  else match t with
    | TVar n ->
      (match bound_of c n with
       | Some bound -> expose (fuel - 1) c bound
       | None -> None)
    | _ -> Some t

let bind (found:option ty) (next:ty -> option ty) : option ty =
  match found with
  | Some t -> next t
  | None -> None

let rec infer (fuel:nat) (c:context) (e:term) : Tot (option ty) (decreases e) =
  match e with
  | Var n -> if proper c then type_of c n else None
  | Lam t body -> bind (infer fuel (Typed c t) body) (fun range -> Some (Arrow t range))
  | TLam t body -> bind (infer fuel (Bounded c t) body) (fun range -> Some (All t range))
  | App f x ->
    (match bind (infer fuel c f) (expose fuel c) with
     | Some (Arrow domain range) ->
       bind (infer fuel c x) (fun given -> if subtype fuel c given domain then Some range else None)
     | _ -> None)
  | TApp f t ->
    (match bind (infer fuel c f) (expose fuel c) with
     | Some (All bound body) -> if subtype fuel c t bound then Some (replace_ty body 0 t) else None
     | _ -> None)

let keeps_type (e:term) (outcome:option term) : bool =
  match outcome, infer 40 Bare e with
  | Some next, Some before ->
    (match infer 1000 Bare next with
     | Some after -> subtype 1000 Bare after before
     | None -> false)
  | _ -> true

let one_step (e:term) : Lemma (requires Some? (infer 40 Bare e)) (ensures keeps_type e (step e)) = ()

let many_steps (e:term)
  : Lemma (requires Some? (infer 40 Bare e)) (ensures keeps_type e (normal_form 40 e)) = ()
