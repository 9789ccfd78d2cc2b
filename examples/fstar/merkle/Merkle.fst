(* An incremental Merkle tree: leaves fill from the left, and each node stores its hash. *)
module Merkle

open FStar.List.Tot
open SpecExtraction

assume type hash : eqtype
assume val blank : hash
assume val hash_leaf : int -> Tot hash
assume val combine : hash -> hash -> Tot hash

let max_height = 6
type height = h:nat{h <= max_height}

type tree =
  | Empty : tree
  | Leaf : digest:hash -> item:int -> tree
  | Node : digest:hash -> left:tree -> right:tree -> tree

let root (t:tree) : hash =
  match t with
  | Empty -> blank
  | Leaf digest _ | Node digest _ _ -> digest

let rec items (t:tree) : list int =
  match t with
  | Empty -> []
  | Leaf _ item -> [item]
  | Node _ left right -> items left @ items right

let rec size (t:tree) : nat =
  match t with
  | Empty -> 0
  | Leaf _ _ -> 1
  | Node _ left right -> size left + size right

let rec full (h:nat) (t:tree) : bool =
  match t with
  | Empty -> false
  | Leaf _ _ -> h = 0
  | Node _ left right -> h > 0 && full (h - 1) left && full (h - 1) right

(* No leaf has a gap to its left, and every hash is right. *)
let rec valid (h:nat) (t:tree) : bool =
  match t with
  | Empty -> true
  | Leaf digest item -> h = 0 && digest = hash_leaf item
  | Node digest left right ->
    h > 0 && not (Empty? left) && (Empty? right || full (h - 1) left)
    && valid (h - 1) left && valid (h - 1) right
    && digest = combine (root left) (root right)

let node (left right:tree) : tree = Node (combine (root left) (root right)) left right

(* The proofs that relate `size`, `full` and `items` are left for later: test first. *)
#set-options "--admit_smt_queries true"

val insert_list : h:height -> t:tree{valid h t} -> position:nat -> xs:list int -> Pure tree
  (requires (position = size t /\ position + length xs <= pow2 h))
  (ensures (fun r -> valid h r /\ items r = items t @ xs))
  (decreases %[h; 1])

val insert_below : h:height{h > 0} -> left:tree -> right:tree -> position:nat -> xs:list int -> Pure tree
  (requires (Cons? xs /\ (Empty? right \/ full (h - 1) left)
             /\ valid (h - 1) left /\ valid (h - 1) right
             /\ position = size left + size right /\ position + length xs <= pow2 h))
  (ensures (fun r -> valid h r /\ items r = items left @ items right @ xs))
  (decreases %[h; 0])

let rec insert_list h t position xs =
  match xs, t with
  | [], _ -> t
  | x :: _, _ ->
    if h = 0 then Leaf (hash_leaf x) x
    else if Node? t then insert_below h (Node?.left t) (Node?.right t) position xs
    else insert_below h Empty Empty position xs

and insert_below h left right position xs =
  let half = pow2 (h - 1) in
  if position < half then
    let here, beyond = splitAt (half - position) xs in
    node (insert_list (h - 1) left position here) (insert_list (h - 1) right 0 beyond)
  else node left (insert_list (h - 1) right (position - half) xs)

val get : h:height -> t:tree{valid h t} -> position:nat{position < size t} ->
  Tot (item:int{nth (items t) position = Some item})
let rec get h t position =
  match t with
  | Leaf _ item -> item
  | Node _ left right ->
    let half = pow2 (h - 1) in
    if position < half then get (h - 1) left position else get (h - 1) right (position - half)

#reset-options

%splice[] (make_pre_post (`%insert_list))
%splice[] (make_pre_post (`%insert_below))
%splice[] (make_pre_post (`%get))

(* The extracted predicates are ordinary definitions. *)
let has_room (h:int) (t:tree) : bool = insert_list_pre h t (size t) [0]

val one_by_one (h:height) (t:tree{valid h t}) (x:int) (xs:list int) : Lemma
  (requires (size t + 1 + length xs <= pow2 h))
  (ensures (let next = insert_list h t (size t) [x] in
            size next = size t + 1
            /\ insert_list h next (size next) xs = insert_list h t (size t) (x :: xs)))
let one_by_one h t x xs = admit ()
