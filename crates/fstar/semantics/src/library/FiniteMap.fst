(* FStar.FiniteMap.Base. The latest entry for a key counts, so `==` on maps is read as `equal`. *)
module L = FStar.List.Tot.Base
module S = FStar.FiniteSet.Base

noeq abstract type map (a:eqtype) (b:Type) =
  | Nothing : map a b
  | Inserted : a -> b -> map a b -> map a b

let emptymap (#a:eqtype) (#b:Type) : map a b = Nothing
let insert (#a:eqtype) (#b:Type) (key:a) (value:b) (m:map a b) : map a b = Inserted key value m

let rec domain (#a:eqtype) (#b:Type) (m:map a b) : S.set a =
  match m with
  | Nothing -> S.emptyset
  | Inserted key _ older -> S.insert key (domain older)

let rec elements (#a:eqtype) (#b:Type) (m:map a b) (key:a) : option b =
  match m with
  | Nothing -> None
  | Inserted own value older -> if own = key then Some value else elements older key

let mem (#a:eqtype) (#b:Type) (key:a) (m:map a b) : bool = Some? (elements m key)
let notin (#a:eqtype) (#b:Type) (key:a) (m:map a b) : bool = not (mem key m)
let lookup (#a:eqtype) (#b:Type) (key:a) (m:map a b{mem key m}) : b = Some?.v (elements m key)
let cardinality (#a:eqtype) (#b:Type) (m:map a b) : GTot nat = S.cardinality (domain m)
let items (#a:eqtype) (#b:Type) (m:map a b) (item:a & b) : prop = elements m (fst item) == Some (snd item)

let values (#a:eqtype) (#b:Type) (m:map a b) (value:b) : prop =
  exists key. L.mem key (S.listed (domain m)) /\ lookup key m == value

let glue (#a:eqtype) (#b:Type) (keys:S.set a) (at:a -> option b) : map a b =
  L.fold_right (fun key m -> insert key (Some?.v (at key)) m) (S.listed keys) emptymap

let merge (#a:eqtype) (#b:Type) (under over:map a b) : map a b =
  glue (S.union (domain under) (domain over)) (fun key -> elements (if mem key over then over else under) key)

let subtract (#a:eqtype) (#b:Type) (m:map a b) (keys:S.set a) : map a b =
  glue (S.difference (domain m) keys) (elements m)

let remove (#a:eqtype) (#b:Type) (key:a) (m:map a b) : map a b = subtract m (S.singleton key)
let disjoint (#a:eqtype) (#b:Type) (left right:map a b) : prop = S.disjoint (domain left) (domain right)

let equal (#a:eqtype) (#b:Type) (left right:map a b) : prop =
  S.equal (domain left) (domain right)
  /\ (forall key. L.mem key (S.listed (domain left)) ==> lookup key left == lookup key right)
