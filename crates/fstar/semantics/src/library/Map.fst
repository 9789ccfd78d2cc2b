(* FStar.Map: a value for every key, and a domain. `==` on maps is read as `equal`. *)
module L = FStar.List.Tot.Base
module S = FStar.Set

private noeq type table (key:eqtype) (value:Type) =
  | Everywhere : value -> table key value
  | Updated : table key value -> key -> value -> table key value

noeq abstract type t (key:eqtype) (value:Type) =
  | Restricted : keys:S.set key -> values:table key value -> t key value

private let rec look_up (#key:eqtype) (#value:Type) (values:table key value) (k:key) : value =
  match values with
  | Everywhere v -> v
  | Updated older updated v -> if k = updated then v else look_up older k

private let rec elsewhere (#key:eqtype) (#value:Type) (values:table key value) : value =
  match values with
  | Everywhere v -> v
  | Updated older _ _ -> elsewhere older

private let rec updated (#key:eqtype) (#value:Type) (values:table key value) : list key =
  match values with
  | Everywhere _ -> []
  | Updated older k _ -> k :: updated older

private let tabulate (#key:eqtype) (#value:Type) (keys:list key) (at:key -> value) (rest:value) : table key value =
  L.fold_right (fun k values -> Updated values k (at k)) keys (Everywhere rest)

let sel (#key:eqtype) (#value:Type) (m:t key value) (k:key) : value = look_up m.values k
let domain (#key:eqtype) (#value:Type) (m:t key value) : S.set key = m.keys
let contains (#key:eqtype) (#value:Type) (m:t key value) (k:key) : bool = S.mem k m.keys
let const (#key:eqtype) (#value:Type) (v:value) : t key value = Restricted (S.complement S.empty) (Everywhere v)
let const_on (#key:eqtype) (#value:Type) (keys:S.set key) (v:value) : t key value = Restricted keys (Everywhere v)

let upd (#key:eqtype) (#value:Type) (m:t key value) (k:key) (v:value) : t key value =
  Restricted (S.add k m.keys) (Updated m.values k v)

let restrict (#key:eqtype) (#value:Type) (keys:S.set key) (m:t key value) : t key value =
  Restricted (S.intersect keys m.keys) m.values

let map_val (#a #b:Type) (f:a -> b) (#key:eqtype) (m:t key a) : t key b =
  Restricted m.keys (tabulate (updated m.values) (fun k -> f (sel m k)) (f (elsewhere m.values)))

let concat (#key:eqtype) (#value:Type) (under over:t key value) : t key value =
  let keys = L.flatten [updated under.values; updated over.values; S.listed over.keys] in
  let at (k:key) = if contains over k then sel over k else sel under k in
  let rest = elsewhere (if S.Members? over.keys then under.values else over.values) in
  Restricted (S.union under.keys over.keys) (tabulate keys at rest)

let disjoint_dom (#key:eqtype) (#value:Type) (left right:t key value) : prop = S.disjoint left.keys right.keys
let has_dom (#key:eqtype) (#value:Type) (m:t key value) (keys:S.set key) : prop = S.equal m.keys keys

let equal (#key:eqtype) (#value:Type) (left right:t key value) : prop =
  let keys = L.append (updated left.values) (updated right.values) in
  S.equal left.keys right.keys
  /\ (forall k. L.mem k keys ==> sel left k == sel right k)
  /\ (elsewhere left.values == elsewhere right.values \/ S.subset (S.complement (S.as_set keys)) S.empty)
