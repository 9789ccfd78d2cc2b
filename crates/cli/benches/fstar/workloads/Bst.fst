(* Finite maps as binary search trees. *)
module Bst

open FStar.List.Tot

#set-options "--admit_smt_queries true"

type tree =
  | Tip : tree
  | Fork : left:tree -> key:int -> value:bool -> right:tree -> tree

let rec insert (k:int) (v:bool) (t:tree) : tree =
  match t with
  | Tip -> Fork Tip k v Tip
  | Fork l key value r ->
    if k < key then Fork (insert k v l) key value r
    else if k > key then Fork l key value (insert k v r)
    else Fork l key v r

let rec glue (low high:tree) : tree =
  match low, high with
  | Tip, _ -> high
  | _, Tip -> low
  | Fork a k1 v1 b, Fork c k2 v2 d -> Fork a k1 v1 (Fork (glue b c) k2 v2 d)

let rec delete (k:int) (t:tree) : tree =
  match t with
  | Tip -> Tip
  | Fork l key value r ->
    if k < key then Fork (delete k l) key value r
    else if k > key then Fork l key value (delete k r)
    else glue l r

let rec under (k:int) (t:tree) : tree =
  match t with
  | Tip -> Tip
  | Fork l key value r -> if key < k then Fork l key value (under k r) else under k l

let rec over (k:int) (t:tree) : tree =
  match t with
  | Tip -> Tip
  | Fork l key value r -> if key > k then Fork (over k l) key value r else over k r

(* Where both have a key, the first wins. *)
let rec union (s t:tree) : tree =
  match s, t with
  | Tip, _ -> t
  | _, Tip -> s
  | Fork a k1 v1 b, Fork c k2 v2 d ->
    Fork (union a (under k1 t)) k1 v1 (union b (over k1 t))

let rec entries (t:tree) : list (int & bool) =
  match t with
  | Tip -> []
  | Fork l key value r -> entries l @ ((key, value) :: entries r)

let keys (t:tree) : list int = map fst (entries t)

let rec ordered (t:tree) : bool =
  match t with
  | Tip -> true
  | Fork l key _ r ->
    ordered l && ordered r
    && for_all (fun k -> k < key) (keys l) && for_all (fun k -> k > key) (keys r)

let rec lookup (k:int) (t:tree) : option bool =
  match t with
  | Tip -> None
  | Fork l key value r -> if k < key then lookup k l else if k > key then lookup k r else Some value

let without (k:int) (model:list (int & bool)) : list (int & bool) =
  filter (fun entry -> fst entry <> k) model

let rec placed (k:int) (v:bool) (model:list (int & bool)) : list (int & bool) =
  match model with
  | (key, value) :: rest -> if key < k then (key, value) :: placed k v rest else (k, v) :: model
  | [] -> [(k, v)]

let rec overlaid (top bottom:list (int & bool)) : list (int & bool) =
  match top with
  | [] -> bottom
  | (k, v) :: rest -> placed k v (without k (overlaid rest bottom))

let same (s t:tree) : bool = entries s = entries t

type bst = t:tree{ordered t}

let insert_valid (t:bst) (k:int) (v:bool) : Lemma (ordered (insert k v t)) = ()
let delete_valid (t:bst) (k:int) : Lemma (ordered (delete k t)) = ()
let union_valid (s t:bst) : Lemma (ordered (union s t)) = ()

let insert_finds (t:bst) (k j:int) (v:bool)
  : Lemma (lookup j (insert k v t) = (if k = j then Some v else lookup j t)) = ()

let delete_finds (t:bst) (k j:int)
  : Lemma (lookup j (delete k t) = (if k = j then None else lookup j t)) = ()

let union_finds (s:bst) (t:tree) (k:int)
  : Lemma (lookup k (union s t) = (if Some? (lookup k s) then lookup k s else lookup k t)) = ()

let insert_model (t:bst) (k:int) (v:bool)
  : Lemma (entries (insert k v t) = placed k v (without k (entries t))) = ()

let delete_model (t:bst) (k:int) : Lemma (entries (delete k t) = without k (entries t)) = ()
let union_model (s t:bst) : Lemma (entries (union s t) = overlaid (entries s) (entries t)) = ()

let insert_insert (t:bst) (k j:int) (v w:bool)
  : Lemma (same (insert k v (insert j w t))
                (if k = j then insert k v t else insert j w (insert k v t))) = ()

let insert_delete (t:bst) (k j:int) (v:bool)
  : Lemma (same (insert k v (delete j t))
                (if k = j then insert k v t else delete j (insert k v t))) = ()

let insert_union (s t:bst) (k:int) (v:bool)
  : Lemma (same (insert k v (union s t)) (union (insert k v s) t)) = ()

let delete_insert (t:bst) (k j:int) (w:bool)
  : Lemma (same (delete k (insert j w t))
                (if k = j then delete k t else insert j w (delete k t))) = ()

let delete_delete (t:bst) (k j:int)
  : Lemma (same (delete k (delete j t)) (delete j (delete k t))) = ()

let delete_union (s t:bst) (k:int)
  : Lemma (same (delete k (union s t)) (union (delete k s) (delete k t))) = ()

let union_delete_insert (s t:bst) (k:int) (v:bool)
  : Lemma (same (union (delete k s) (insert k v t)) (insert k v (union s t))) = ()

let union_idempotent (t:bst) : Lemma (same (union t t) t) = ()
let union_associative (s t u:bst) : Lemma (union (union s t) u = union s (union t u)) = ()
