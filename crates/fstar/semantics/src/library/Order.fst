(* FStar.Order *)

type order = | Lt | Eq | Gt

let lt (o:order) : bool = Lt? o
let eq (o:order) : bool = Eq? o
let gt (o:order) : bool = Gt? o
let ge (o:order) : bool = not (Lt? o)
let ne (o:order) : bool = not (Eq? o)
let le (o:order) : bool = not (Gt? o)
let lex (first:order) (next:unit -> order) : order = if Eq? first then next () else first
let compare_int (x y:int) : order = if x = y then Eq else if x < y then Lt else Gt
let order_from_int (sign:int) : order = compare_int sign 0
let int_of_order (o:order) : int = if Eq? o then 0 else if Lt? o then -1 else 1

let compare_option (#a:Type) (compare:a -> a -> order) (left right:option a) : order =
  if Some? left && Some? right then compare (Some?.v left) (Some?.v right)
  else if Some? left then Gt
  else if Some? right then Lt
  else Eq
