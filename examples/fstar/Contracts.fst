(* One definition for each shape of contract that `gainsay fstar extract` turns into booleans. *)
module Contracts

open FStar.List.Tot
open FStar.Mul

(* Synonyms unfold through chains and parameters. `limit` is a value, and stays as it is. *)
let limit = 100
type below (n:int) = k:nat{k < n}
type percent = below (limit + 1)

val scale : x:nat -> p:percent -> Tot (r:nat{r <= x})
let scale x p = if p = 100 then x else if p >= 50 then x / 2 else 0

(* Nested and dependent refinements, whose binders must not capture one another. *)
val gap : low:(x:(v:int{v > 0}){x % 2 = 0}) -> x:(low':int{low' > low}) -> Tot (low':pos{low' < x})
let gap a b = b - a

val divide : x:int -> d:int{d <> 0} -> Pure int
  (requires (x >= 0 /\ ~(d < 0)))
  (ensures (fun q -> q == x / d /\ (q = 0 <==> x < d) /\ (x = 0 ==> q =!= 1)))
let divide x d = x / d

(* A recursive proposition, and a named one with a quantifier over members. *)
let rec ascending (l:list int) : prop =
  match l with
  | x :: y :: rest -> x <= y /\ ascending (y :: rest)
  | _ -> True

type bounded_by (top:int) (l:list int) = forall x. mem x l ==> x <= top

val largest : l:list int{Cons? l} -> Pure int
  (requires (ascending l))
  (ensures (fun top -> mem top l /\ bounded_by top l))
let rec largest l =
  match l with
  | [only] -> only
  | _ :: rest -> largest rest

(* Quantifiers over ranges and over a finite type. *)
val first_is_least (l:list int) : Lemma
  (requires (forall (i j:nat). i < j /\ j < length l ==> index l i <= index l j))
  (ensures (Cons? l ==> (exists (i:nat{i < length l}). index l i = hd l)))
let first_is_least l = if Cons? l then assert (index l 0 = hd l)

type colour = | Red | Green | Blue

let next (c:colour) : colour = match c with | Red -> Green | Green -> Blue | Blue -> Red

let next_is_onto (c:colour) : Lemma (exists d. next d = c) = assert (next (next (next c)) = c)

(* Mutual recursion. *)
val even : n:nat -> Tot (b:bool{b <==> n % 2 = 0})
val odd : n:nat -> Tot (b:bool{b <==> n % 2 = 1})
let rec even n = n = 0 || odd (n - 1)
and odd n = n <> 0 && even (n - 1)

(* Polymorphism. `==` makes an `eqtype` of `'a`, and a `noeq` type gets an equality of its own. *)
val twice : x:'a -> Tot (l:list 'a{l == [x; x]})
let twice x = [x; x]

noeq type shape = | Dot : shape | Pair : shape -> shape -> shape

let rec mirror (s:shape) : shape = match s with | Dot -> Dot | Pair l r -> Pair (mirror r) (mirror l)

let rec mirror_twice (s:shape) : Lemma (mirror (mirror s) == s) =
  match s with
  | Dot -> ()
  | Pair l r -> mirror_twice l; mirror_twice r

(* A ghost callee, and arrows that nest. *)
let weight (x:int) : GTot nat = if x < 0 then -x else x

val lighter : x:int -> Tot (y:int -> Ghost int (requires (x <> y)) (ensures (fun r -> weight r <= weight x)))
let lighter x y = if weight x <= weight y then x else y
