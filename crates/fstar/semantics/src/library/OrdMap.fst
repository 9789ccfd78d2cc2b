(* FStar.OrdMap: a map is its entries, in strictly ascending order of their keys. *)
module L = FStar.List.Tot.Base
module S = FStar.OrdSet

let total_order (a:eqtype) (below:a -> a -> bool) : prop = S.total_order a below
type cmp (a:eqtype) = S.cmp a
type ordmap (k:eqtype) (v:Type) (f:k -> k -> bool) = entries:list (k & v){S.sorted f (L.map fst entries)}

let empty (#k:eqtype) (#v:Type) (#f:k -> k -> bool) : ordmap k v f = []
let dom (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (m:ordmap k v f) : S.ordset k f = L.map fst m
let size (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (m:ordmap k v f) : nat = L.length m
let choose (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (m:ordmap k v f) : option (k & v) = L.nth m 0
let select (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (key:k) (m:ordmap k v f) : option v = L.assoc key m
let contains (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (key:k) (m:ordmap k v f) : bool = Some? (L.assoc key m)
let equal (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (left right:ordmap k v f) : prop = left == right

let const_on (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (keys:S.ordset k f) (value:v) : ordmap k v f =
  L.map (fun key -> key, value) keys

let remove (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (key:k) (m:ordmap k v f) : ordmap k v f =
  L.filter (fun entry -> fst entry <> key) m

let update (#k:eqtype) (#v:Type) (#f:k -> k -> bool) (key:k) (value:v) (m:ordmap k v f) : ordmap k v f =
  let before, after = L.partition (fun entry -> f (fst entry) key) (remove #k #v #f key m) in
  L.append before ((key, value) :: after)
