(* Finite maps as red-black trees. A deletion gives None if it finds the invariant broken. *)
module Rbt

open FStar.List.Tot

#set-options "--admit_smt_queries true"

type colour = | Red | Black

type tree =
  | Tip : tree
  | Fork : shade:colour -> left:tree -> key:int -> value:bool -> right:tree -> tree

let blacken (t:tree) : tree =
  match t with
  | Tip -> Tip
  | Fork _ l k v r -> Fork Black l k v r

let is_black (t:tree) : bool =
  match t with
  | Fork Black _ _ _ _ -> true
  | _ -> false

let is_red (t:tree) : bool =
  match t with
  | Fork Red _ _ _ _ -> true
  | _ -> false

let redden (t:tree) : option tree =
  match t with
  | Fork Black l k v r -> Some (Fork Red l k v r)
  | _ -> None

let spread (a:tree) (k1:int) (v1:bool) (b:tree) (k2:int) (v2:bool) (c:tree) (k3:int) (v3:bool) (d:tree) : tree =
  Fork Red (Fork Black a k1 v1 b) k2 v2 (Fork Black c k3 v3 d)

let balance (shade:colour) (l:tree) (k:int) (v:bool) (r:tree) : tree =
  match shade, l, r with
  | Black, Fork Red (Fork Red a k1 v1 b) k2 v2 c, _ -> spread a k1 v1 b k2 v2 c k v r
  | Black, Fork Red a k1 v1 (Fork Red b k2 v2 c), _ -> spread a k1 v1 b k2 v2 c k v r
  | Black, _, Fork Red (Fork Red b k2 v2 c) k3 v3 d -> spread l k v b k2 v2 c k3 v3 d
  | Black, _, Fork Red b k2 v2 (Fork Red c k3 v3 d) -> spread l k v b k2 v2 c k3 v3 d
  | _ -> Fork shade l k v r

let rec grow (k:int) (v:bool) (t:tree) : tree =
  match t with
  | Tip -> Fork Red Tip k v Tip
  | Fork shade l key value r ->
    if k < key then balance shade (grow k v l) key value r
    else if k > key then balance shade l key value (grow k v r)
    else Fork shade l key v r

let insert (k:int) (v:bool) (t:tree) : tree = blacken (grow k v t)

(* The left subtree has lost a black level. *)
let mend_left (l:tree) (k:int) (v:bool) (r:tree) : option tree =
  match l, r with
  | Fork Red _ _ _ _, _ -> Some (Fork Red (blacken l) k v r)
  | _, Fork Black a k1 v1 b -> Some (balance Black l k v (Fork Red a k1 v1 b))
  | _, Fork Red (Fork Black a k1 v1 b) k2 v2 far_right ->
    (match redden far_right with
     | Some c -> Some (Fork Red (Fork Black l k v a) k1 v1 (balance Black b k2 v2 c))
     | None -> None)
  | _ -> None

let mend_right (l:tree) (k:int) (v:bool) (r:tree) : option tree =
  match l, r with
  | _, Fork Red _ _ _ _ -> Some (Fork Red l k v (blacken r))
  | Fork Black a k1 v1 b, _ -> Some (balance Black (Fork Red a k1 v1 b) k v r)
  | Fork Red far_left k1 v1 (Fork Black b k2 v2 c), _ ->
    (match redden far_left with
     | Some a -> Some (Fork Red (balance Black a k1 v1 b) k2 v2 (Fork Black c k v r))
     | None -> None)
  | _ -> None

let rec glue (low high:tree) : option tree =
  match low, high with
  | Tip, _ -> Some high
  | _, Tip -> Some low
  | Fork Red a k1 v1 b, Fork Red c k2 v2 d ->
    (match glue b c with
     | Some (Fork Red p k v q) -> Some (Fork Red (Fork Red a k1 v1 p) k v (Fork Red q k2 v2 d))
     | Some middle -> Some (Fork Red a k1 v1 (Fork Red middle k2 v2 d))
     | None -> None)
  | Fork Black a k1 v1 b, Fork Black c k2 v2 d ->
    (match glue b c with
     | Some (Fork Red x k v y) -> Some (Fork Red (Fork Black a k1 v1 x) k v (Fork Black y k2 v2 d))
     | Some middle -> mend_left a k1 v1 (Fork Black middle k2 v2 d)
     | None -> None)
  | _, Fork Red c k v d ->
    (match glue low c with
     | Some middle -> Some (Fork Red middle k v d)
     | None -> None)
  | Fork _ a k v b, _ ->
    (match glue b high with
     | Some middle -> Some (Fork Red a k v middle)
     | None -> None)

let after_left (old:tree) (pruned:option tree) (k:int) (v:bool) (r:tree) : option tree =
  match pruned with
  | Some l -> if is_black old then mend_left l k v r else Some (Fork Red l k v r)
  | None -> None

let after_right (old:tree) (l:tree) (k:int) (v:bool) (pruned:option tree) : option tree =
  match pruned with
  | Some r -> if is_black old then mend_right l k v r else Some (Fork Red l k v r)
  | None -> None

let rec prune (k:int) (t:tree) : option tree =
  match t with
  | Tip -> Some Tip
  | Fork _ l key value r ->
    if k < key then after_left l (prune k l) key value r
    else if k > key then after_right r l key value (prune k r)
    else glue l r

let delete (k:int) (t:tree) : option tree =
  match prune k t with
  | Some pruned -> Some (blacken pruned)
  | None -> None

let rec all_keys (test:int -> bool) (t:tree) : bool =
  match t with
  | Tip -> true
  | Fork _ l key _ r -> test key && all_keys test l && all_keys test r

let rec ordered (t:tree) : bool =
  match t with
  | Tip -> true
  | Fork _ l key _ r ->
    all_keys (fun k -> k < key) l && all_keys (fun k -> k > key) r && ordered l && ordered r

(* Whether all paths have as many black nodes, and how many the leftmost has. *)
let rec black_height (t:tree) : bool & int =
  match t with
  | Tip -> true, 0
  | Fork shade l _ _ r ->
    let left_even, left_height = black_height l in
    let right_even, right_height = black_height r in
    left_even && right_even && left_height = right_height,
    left_height + (if shade = Black then 1 else 0)

let rec reds_apart (t:tree) : bool =
  match t with
  | Tip -> true
  | Fork Black l _ _ r -> reds_apart l && reds_apart r
  | Fork Red l _ _ r -> not (is_red l) && not (is_red r) && reds_apart l && reds_apart r

let sound (t:tree) : bool = ordered t && fst (black_height t) && reds_apart t && not (is_red t)

let rec entries (t:tree) : list (int & bool) =
  match t with
  | Tip -> []
  | Fork _ l key value r -> entries l @ ((key, value) :: entries r)

let rec lookup (k:int) (t:tree) : option bool =
  match t with
  | Tip -> None
  | Fork _ l key value r -> if k < key then lookup k l else if k > key then lookup k r else Some value

let without (k:int) (model:list (int & bool)) : list (int & bool) =
  filter (fun entry -> fst entry <> k) model

let rec placed (k:int) (v:bool) (model:list (int & bool)) : list (int & bool) =
  match model with
  | (key, value) :: rest -> if key < k then (key, value) :: placed k v rest else (k, v) :: model
  | [] -> [(k, v)]

let holds (outcome:option tree) (test:tree -> bool) : bool =
  match outcome with
  | Some t -> test t
  | None -> false

let same (s t:option tree) : bool = holds s (fun s -> holds t (fun t -> entries s = entries t))

let then_insert (k:int) (v:bool) (outcome:option tree) : option tree =
  match outcome with
  | Some t -> Some (insert k v t)
  | None -> None

let then_delete (k:int) (outcome:option tree) : option tree =
  match outcome with
  | Some t -> delete k t
  | None -> None

type rbt = t:tree{sound t}

let insert_valid (t:rbt) (k:int) (v:bool) : Lemma (sound (insert k v t)) = ()
let delete_valid (t:rbt) (k:int) : Lemma (holds (delete k t) sound) = ()

let insert_finds (t:rbt) (k j:int) (v:bool)
  : Lemma (lookup j (insert k v t) = (if k = j then Some v else lookup j t)) = ()

let delete_finds (t:rbt) (k j:int)
  : Lemma (holds (delete k t) (fun s -> lookup j s = (if k = j then None else lookup j t))) = ()

let insert_model (t:rbt) (k:int) (v:bool)
  : Lemma (entries (insert k v t) = placed k v (without k (entries t))) = ()

let delete_model (t:rbt) (k:int)
  : Lemma (holds (delete k t) (fun s -> entries s = without k (entries t))) = ()

let insert_insert (t:rbt) (k j:int) (v w:bool)
  : Lemma (entries (insert k v (insert j w t))
           = entries (if k = j then insert k v t else insert j w (insert k v t))) = ()

let insert_delete (t:rbt) (k j:int) (v:bool)
  : Lemma (same (then_insert k v (delete j t))
                (if k = j then Some (insert k v t) else delete j (insert k v t))) = ()

let delete_insert (t:rbt) (k j:int) (w:bool)
  : Lemma (same (delete k (insert j w t))
                (if k = j then delete k t else then_insert j w (delete k t))) = ()

let delete_delete (t:rbt) (k j:int)
  : Lemma (same (then_delete k (delete j t)) (then_delete j (delete k t))) = ()
