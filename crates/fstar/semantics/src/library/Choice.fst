(* FStar.IndefiniteDescription and FStar.StrongExcludedMiddle. A choice gets a stand-in. *)

let strong_excluded_middle (p:prop) : GTot bool = p

assume val indefinite_description_ghost : a:Type -> p:(a -> prop){exists x. p x} -> GTot (x:a{p x})

let indefinite_description_tot (a:Type) (p:(a -> prop){exists x. p x}) : FStar.Ghost.erased a =
  FStar.Ghost.hide (indefinite_description_ghost a p)
