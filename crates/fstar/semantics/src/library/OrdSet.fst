(* FStar.OrdSet: a set is its elements in strictly ascending order. *)
module L = FStar.List.Tot.Base

let total_order (a:eqtype) (below:a -> a -> bool) : prop = FStar.Seq.total_order a below
type cmp (a:eqtype) = below:(a -> a -> bool){total_order a below}

let sorted (#a:eqtype) (below:a -> a -> bool) (l:list a) : bool =
  L.sorted (fun x y -> x <> y && below x y) l

type ordset (a:eqtype) (below:a -> a -> bool) = l:list a{sorted below l}

let empty (#a:eqtype) (#f:a -> a -> bool) : ordset a f = []
let singleton (#a:eqtype) (#f:a -> a -> bool) (x:a) : ordset a f = [x]
let mem (#a:eqtype) (#f:a -> a -> bool) (x:a) (s:ordset a f) : bool = L.mem x s
let size (#a:eqtype) (#f:a -> a -> bool) (s:ordset a f) : nat = L.length s
let choose (#a:eqtype) (#f:a -> a -> bool) (s:ordset a f) : option a = L.nth s 0
let subset (#a:eqtype) (#f:a -> a -> bool) (small large:ordset a f) : bool = L.subset small large
let equal (#a:eqtype) (#f:a -> a -> bool) (left right:ordset a f) : prop = left == right

let remove (#a:eqtype) (#f:a -> a -> bool) (x:a) (s:ordset a f) : ordset a f =
  L.filter (fun y -> y <> x) s

let intersect (#a:eqtype) (#f:a -> a -> bool) (left right:ordset a f) : ordset a f =
  L.filter (fun x -> L.mem x right) left

let minus (#a:eqtype) (#f:a -> a -> bool) (left right:ordset a f) : ordset a f =
  L.filter (fun x -> not (L.mem x right)) left

let union (#a:eqtype) (#f:a -> a -> bool) (left right:ordset a f) : ordset a f =
  let rec merge (xs ys:list a) : list a =
    match xs, ys with
    | [], rest | rest, [] -> rest
    | x :: xs', y :: ys' ->
      if x = y then merge xs' ys else if f x y then x :: merge xs' ys else y :: merge xs ys' in
  merge left right

let as_list (#a:eqtype) (#f:a -> a -> bool) (s:ordset a f) : list a = s
let as_set (#a:eqtype) (#f:a -> a -> bool) (s:ordset a f) : FStar.Set.set a = FStar.Set.as_set s
let strict_subset (#a:eqtype) (#f:a -> a -> bool) (small large:ordset a f) : bool = small <> large && subset small large
let disjoint (#a:eqtype) (#f:a -> a -> bool) (left right:ordset a f) : bool = Nil? (intersect left right)
let superset (#a:eqtype) (#f:a -> a -> bool) (large small:ordset a f) : bool = L.subset small large
let head (#a:eqtype) (#f:a -> a -> bool) (s:ordset a f{Cons? s}) : a = L.hd s
let tail (#a:eqtype) (#f:a -> a -> bool) (s:ordset a f{Cons? s}) : ordset a f = L.tl s
let last (#a:eqtype) (#f:a -> a -> bool) (s:ordset a f{Cons? s}) : a = L.last s
let liat (#a:eqtype) (#f:a -> a -> bool) (s:ordset a f{Cons? s}) : ordset a f = L.init s

let fold (#a:eqtype) (#b:Type) (#f:a -> a -> bool) (step:b -> a -> b) (start:b) (s:ordset a f) : b =
  L.fold_left step start s

let distinct (#a:eqtype) (f:a -> a -> bool) (items:list a) : ordset a f =
  L.fold_right (fun x s -> union #a #f [x] s) items []
