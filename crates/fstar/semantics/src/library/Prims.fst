(* Prims and FStar.Pervasives, after `bool` and the tuples, which the loader writes.
   Each `assume` here is a primitive of the evaluator. *)

assume type int
assume type unit
assume type char
assume type string

assume val ( + ) : int -> int -> int
assume val ( - ) : int -> int -> int
assume val ( * ) : int -> int -> int
assume val ( / ) : int -> int -> int
assume val ( % ) : int -> int -> int
assume val op_Minus : int -> int
assume val ( < ) : int -> int -> bool
assume val ( <= ) : int -> int -> bool
assume val ( > ) : int -> int -> bool
assume val ( >= ) : int -> int -> bool
assume val ( = ) : #a:eqtype -> a -> a -> bool
assume val ( <> ) : #a:eqtype -> a -> a -> bool
assume val not : bool -> bool
assume val ( && ) : bool -> bool -> bool
assume val ( || ) : bool -> bool -> bool

assume val ( == ) : #a:Type -> a -> a -> prop
assume val eq3 : #a:Type -> #b:Type -> a -> b -> prop
assume val ( =!= ) : #a:Type -> a -> a -> prop
assume val ( === ) : #a:Type -> #b:Type -> a -> b -> prop
assume val ( ~ ) : prop -> prop
assume val ( /\ ) : prop -> prop -> prop
assume val ( \/ ) : prop -> prop -> prop
assume val ( ==> ) : prop -> prop -> prop
assume val ( <==> ) : prop -> prop -> prop
assume val b2t : bool -> prop
assume val ( << ) : #a:Type -> #b:Type -> a -> b -> prop
assume val precedes : #a:Type -> #b:Type -> a -> b -> prop

assume val op_Addition : int -> int -> int
assume val op_Multiply : int -> int -> int
assume val op_Division : int -> int -> int
assume val op_Modulus : int -> int -> int
assume val op_LessThan : int -> int -> bool
assume val op_LessThanOrEqual : int -> int -> bool
assume val op_GreaterThan : int -> int -> bool
assume val op_GreaterThanOrEqual : int -> int -> bool
assume val op_Equality : #a:eqtype -> a -> a -> bool
assume val op_disEquality : #a:eqtype -> a -> a -> bool
assume val op_Negation : bool -> bool
assume val op_AmpAmp : bool -> bool -> bool
assume val op_BarBar : bool -> bool -> bool
assume val eq2 : #a:Type -> a -> a -> prop
assume val l_not : prop -> prop
assume val l_and : prop -> prop -> prop
assume val l_or : prop -> prop -> prop
assume val l_imp : prop -> prop -> prop
assume val l_iff : prop -> prop -> prop

assume val assert : prop -> unit
assume val assert_norm : prop -> unit
assume val assert_spinoff : prop -> unit
assume val _assert : prop -> unit
assume val cut : prop -> unit
assume val op_Assume : prop -> unit
assume val admit : #a:Type -> unit -> a
assume val magic : #a:Type -> unit -> a

type nat = n:int{n >= 0}
type pos = n:int{n > 0}
type nonzero = n:int{n <> 0}
type squash (p:prop) = _:unit{p}
let inversion (a:Type) : prop = True
let hasEq (a:Type) : prop = True

assume val pow2 : nat -> pos
assume val string_of_int : int -> string
let abs (x:int) : int = if x >= 0 then x else -x
let min (x y:int) : int = if x <= y then x else y
let string_of_bool (b:bool) : string = if b then "true" else "false"

type list (a:Type) =
  | Nil : list a
  | Cons : hd:a -> tl:list a -> list a

type option (a:Type) =
  | None : option a
  | Some : v:a -> option a

type either (a b:Type) =
  | Inl : v:a -> either a b
  | Inr : v:b -> either a b

type equals (#a:Type) (x:a) : a -> Type = | Refl : equals x x

type dtuple2 (a:Type) (b:a -> Type) =
  | Mkdtuple2 : _1:a -> _2:b _1 -> dtuple2 a b

type dtuple3 (a:Type) (b:a -> Type) (c:(x:a -> b x -> Type)) =
  | Mkdtuple3 : _1:a -> _2:b _1 -> _3:c _1 _2 -> dtuple3 a b c

type dtuple4 (a:Type) (b:a -> Type) (c:(x:a -> b x -> Type)) (d:(x:a -> y:b x -> c x y -> Type)) =
  | Mkdtuple4 : _1:a -> _2:b _1 -> _3:c _1 _2 -> _4:d _1 _2 _3 -> dtuple4 a b c d

let fst (#a #b:Type) (pair:a & b) : a = let first, _ = pair in first
let snd (#a #b:Type) (pair:a & b) : b = let _, second = pair in second
let dfst (#a:Type) (#b:a -> Type) (pair:dtuple2 a b) : a = pair._1
let dsnd (#a:Type) (#b:a -> Type) (pair:dtuple2 a b) : b pair._1 = pair._2
let id (#a:Type) (x:a) : a = x
let ignore (#a:Type) (x:a) : unit = ()
let normalize_term (#a:Type) (x:a) : a = x
let normalize (p:prop) : prop = p
let norm (steps:unit) (#a:Type) (x:a) : a = x
let t2b (p:prop) : GTot bool = p
let spinoff (p:prop) : prop = p
let l_ITE (p yes no:prop) : prop = (p ==> yes) /\ (~p ==> no)
let l_Forall (#a:Type) (p:a -> prop) : prop = forall (x:a). p x
let l_Exists (#a:Type) (p:a -> prop) : prop = exists (x:a). p x
let coerce_eq (#a #b:Type) (same:unit) (x:a) : b = x
let unsafe_coerce (#a #b:Type) (x:a) : b = x
let false_elim (#a:Type) (impossible:unit{False}) : a = admit ()

assume val list_of_string : string -> list char
assume val string_of_list : list char -> string

let strcat (first second:string) : string =
  let rec join (front:list char) : list char =
    match front with
    | [] -> list_of_string second
    | head :: tail -> head :: join tail in
  string_of_list (join (list_of_string first))

let ( ^ ) (first second:string) : string = strcat first second

(* What bounded quantifiers become. *)
assume val for_all_range : int -> int -> (int -> bool) -> bool

let rec for_all_members (#a:Type) (items:list a) (test:a -> bool) : bool =
  match items with
  | [] -> true
  | head :: tail -> test head && for_all_members tail test

(* `collect` gathers at least the items of type `sought whole`. *)
let parts_of (#a #b:Type) (#sought:a -> Type) (collect:a -> list b -> list b) (whole:a) : list b = collect whole []

(* Marks a check that F*'s types make needless, so that `extract` leaves it out. *)
let by_typing (check:bool) : bool = check
