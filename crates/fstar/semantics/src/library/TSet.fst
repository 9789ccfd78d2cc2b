(* FStar.TSet, up to what Comprehension.fst adds. *)

noeq abstract type set (a:Type) = | Those : holds:(a -> bool) -> set a

let intension (#a:Type) (holds:a -> prop) : set a = Those holds
let mem (#a:Type) (x:a) (s:set a) : prop = s.holds x
let tset_of_set (#a:eqtype) (s:FStar.Set.set a) : set a = Those (fun x -> FStar.Set.mem x s)
let filter (#a:Type) (test:a -> prop) (s:set a) : set a = Those (fun x -> s.holds x /\ test x)
let map (#a #b:Type) (f:a -> b) (s:set a) : set b = Those (fun y -> exists (x:a). s.holds x /\ f x == y)
