(* FStar.FiniteSet.Base. The lists are in no order, so `==` on sets is read as `equal`.
   `choose` and `set_as_list` are missing, since they would tell equal sets apart. *)
module L = FStar.List.Tot.Base

noeq abstract type set (a:eqtype) =
  | Nothing : set a
  | Inserted : a -> set a -> set a

private let rec listed (#a:eqtype) (s:set a) : list a =
  match s with
  | Nothing -> []
  | Inserted x rest -> x :: listed rest

let emptyset (#a:eqtype) : set a = Nothing
let insert (#a:eqtype) (x:a) (s:set a) : set a = Inserted x s
let singleton (#a:eqtype) (x:a) : set a = insert x emptyset
let mem (#a:eqtype) (x:a) (s:set a) : bool = L.mem x (listed s)
let notin (#a:eqtype) (x:a) (s:set a) : bool = not (mem x s)
let list_nonrepeating (#a:eqtype) (items:list a) : bool = L.noRepeats items

let rec cardinality (#a:eqtype) (s:set a) : GTot nat =
  match s with
  | Nothing -> 0
  | Inserted x rest -> cardinality rest + (if mem x rest then 0 else 1)

private let those (#a:eqtype) (test:a -> bool) (s:set a) : set a =
  L.fold_right insert (L.filter test (listed s)) emptyset

let union (#a:eqtype) (left right:set a) : set a = L.fold_right insert (listed left) right
let intersection (#a:eqtype) (left right:set a) : set a = those (fun x -> mem x right) left
let difference (#a:eqtype) (left right:set a) : set a = those (fun x -> notin x right) left
let remove (#a:eqtype) (x:a) (s:set a) : set a = those (fun y -> y <> x) s

let subset (#a:eqtype) (small large:set a) : prop = L.subset (listed small) (listed large)
let equal (#a:eqtype) (left right:set a) : prop = subset left right /\ subset right left
let disjoint (#a:eqtype) (left right:set a) : prop = Nothing? (intersection left right)
