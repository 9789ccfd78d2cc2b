(* FStar.GSet, up to what Comprehension.fst adds. *)

noeq abstract type set (a:Type) = | Those : holds:(a -> bool) -> set a

let comprehend (#a:Type) (holds:a -> GTot bool) : set a = Those holds
let mem (#a:Type) (x:a) (s:set a) : GTot bool = s.holds x
let of_set (#a:eqtype) (s:FStar.Set.set a) : set a = Those (fun x -> FStar.Set.mem x s)
