(* The end of FStar.GSet and of FStar.TSet: a set is its test of membership. *)

let empty (#a:Type) : set a = Those (fun _ -> false)
let singleton (#a:Type) (x:a) : set a = Those (fun y -> y == x)
let as_set' (#a:Type) (items:list a) : set a = Those (fun x -> FStar.List.Tot.memP x items)
let union (#a:Type) (left right:set a) : set a = Those (fun x -> left.holds x || right.holds x)
let intersect (#a:Type) (left right:set a) : set a = Those (fun x -> left.holds x && right.holds x)
let complement (#a:Type) (s:set a) : set a = Those (fun x -> not (s.holds x))

let subset (#a:Type) (small large:set a) : prop = forall (x:a). mem x small ==> mem x large
let equal (#a:Type) (left right:set a) : prop = forall (x:a). mem x left <==> mem x right
let disjoint (#a:Type) (left right:set a) : prop = subset left (complement right)
