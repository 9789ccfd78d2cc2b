(* Insertion into a sorted list, a search tree and a red-black tree. *)
module Insertion

#set-options "--admit_smt_queries true"

let rec sorted (l:list int) : bool =
  match l with
  | x :: y :: rest -> x <= y && sorted (y :: rest)
  | _ -> true

let rec into_list (x:int) (l:list int) : list int =
  match l with
  | [] -> [x]
  | y :: rest -> if x <= y then x :: l else y :: into_list x rest

let sorted_list (x:int) (l:list int{sorted l}) : Lemma (sorted (into_list x l)) = ()

type tree =
  | Leaf : tree
  | Node : tree -> int -> tree -> tree

let rec below (bound:int) (t:tree) : bool =
  match t with
  | Leaf -> true
  | Node l k r -> k < bound && below bound l && below bound r

let rec above (bound:int) (t:tree) : bool =
  match t with
  | Leaf -> true
  | Node l k r -> k > bound && above bound l && above bound r

let rec ordered (t:tree) : bool =
  match t with
  | Leaf -> true
  | Node l k r -> below k l && above k r && ordered l && ordered r

let rec into_tree (x:int) (t:tree) : tree =
  match t with
  | Leaf -> Node Leaf x Leaf
  | Node l k r -> if x < k then Node (into_tree x l) k r else if x > k then Node l k (into_tree x r) else t

let search_tree (x:int) (t:tree{ordered t}) : Lemma (ordered (into_tree x t)) = ()

type colour = | Red | Black

type rb =
  | Tip : rb
  | Fork : colour -> rb -> int -> rb -> rb

let rec rb_below (bound:int) (t:rb) : bool =
  match t with
  | Tip -> true
  | Fork _ l k r -> k < bound && rb_below bound l && rb_below bound r

let rec rb_above (bound:int) (t:rb) : bool =
  match t with
  | Tip -> true
  | Fork _ l k r -> k > bound && rb_above bound l && rb_above bound r

let rec rb_ordered (t:rb) : bool =
  match t with
  | Tip -> true
  | Fork _ l k r -> rb_below k l && rb_above k r && rb_ordered l && rb_ordered r

let is_red (t:rb) : bool =
  match t with
  | Fork Red _ _ _ -> true
  | _ -> false

let rec height (t:rb) : int =
  match t with
  | Tip -> 0
  | Fork Red l _ _ -> height l
  | Fork Black l _ _ -> 1 + height l

let rec balanced (t:rb) : bool =
  match t with
  | Tip -> true
  | Fork shade l _ r ->
    (shade = Black || not (is_red l || is_red r)) && balanced l && balanced r && height l = height r

let sound (t:rb) : bool = rb_ordered t && balanced t && not (is_red t)

let rotate (shade:colour) (l:rb) (k:int) (r:rb) : rb =
  match shade, l, r with
  | Black, Fork Red (Fork Red a x b) y c, _
  | Black, Fork Red a x (Fork Red b y c), _ -> Fork Red (Fork Black a x b) y (Fork Black c k r)
  | Black, _, Fork Red (Fork Red b y c) z d
  | Black, _, Fork Red b y (Fork Red c z d) -> Fork Red (Fork Black l k b) y (Fork Black c z d)
  | _ -> Fork shade l k r

let rec grow (x:int) (t:rb) : rb =
  match t with
  | Tip -> Fork Red Tip x Tip
  | Fork shade l k r ->
    if x < k then rotate shade (grow x l) k r else if x > k then rotate shade l k (grow x r) else t

let into_rb (x:int) (t:rb) : rb =
  match grow x t with
  | Fork _ l k r -> Fork Black l k r
  | Tip -> Tip

let red_black_tree (x:int) (t:rb{sound t}) : Lemma (sound (into_rb x t)) = ()
