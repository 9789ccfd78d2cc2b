(* FStar.Ghost. Nothing is erased, so that contracts can look at ghost values. *)

noeq abstract type erased (a:Type) = | Hidden : contents:a -> erased a

let hide (#a:Type) (x:a) : erased a = Hidden x
let reveal (#a:Type) (x:erased a) : GTot a = Hidden?.contents x
let return (#a:Type) (x:a) : erased a = hide x
let bind (#a #b:Type) (x:erased a) (f:a -> erased b) : erased b = f (reveal x)
let ( let@ ) (#a #b:Type) (x:erased a) (f:a -> erased b) : erased b = bind x f
let elift1 (#a #b:Type) (f:a -> GTot b) (x:erased a) : erased b = hide (f (reveal x))

let elift2 (#a #b #c:Type) (f:a -> b -> GTot c) (x:erased a) (y:erased b) : erased c =
  hide (f (reveal x) (reveal y))

let elift3 (#a #b #c #d:Type) (f:a -> b -> c -> GTot d) (x:erased a) (y:erased b) (z:erased c) : erased d =
  hide (f (reveal x) (reveal y) (reveal z))
