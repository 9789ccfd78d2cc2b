(* FStar.Set. All that its functions can build is finite or the complement of a finite set.
   The lists are in no order, so `==` on sets is read as `equal`. *)
module L = FStar.List.Tot.Base

private type finite (a:eqtype) = | Excluded : list a -> finite a

noeq abstract type set (a:eqtype) =
  | Members : list a -> set a
  | Complement : finite a -> set a

(* The values on which a set may differ from the rest of its type. *)
private let listed (#a:eqtype) (s:set a) : list a =
  match s with
  | Members items | Complement (Excluded items) -> items

let mem (#a:eqtype) (x:a) (s:set a) : bool =
  match s with
  | Members items -> L.mem x items
  | Complement (Excluded items) -> not (L.mem x items)

let as_set (#a:eqtype) (items:list a) : set a = Members items
let as_set' (#a:eqtype) (items:list a) : set a = Members items
let empty (#a:eqtype) : set a = Members []
let singleton (#a:eqtype) (x:a) : set a = Members [x]

let complement (#a:eqtype) (s:set a) : set a =
  if Members? s then Complement (Excluded (listed s)) else Members (listed s)

let intersect (#a:eqtype) (left right:set a) : set a =
  match left, right with
  | Members items, other | other, Members items -> Members (L.filter (fun x -> mem x other) items)
  | _ -> Complement (Excluded (L.append (listed left) (L.filter (fun x -> mem x left) (listed right))))

let union (#a:eqtype) (left right:set a) : set a = complement (intersect (complement left) (complement right))
let add (#a:eqtype) (x:a) (s:set a) : set a = union s (singleton x)
let remove (#a:eqtype) (x:a) (s:set a) : set a = intersect s (complement (singleton x))

let disjoint (#a:eqtype) (left right:set a) : prop =
  match intersect left right with
  | Members items -> Nil? items
  | Complement (Excluded items) -> forall (x:a). L.mem x items

let subset (#a:eqtype) (small large:set a) : prop = disjoint small (complement large)
let equal (#a:eqtype) (left right:set a) : prop = subset left right /\ subset right left
