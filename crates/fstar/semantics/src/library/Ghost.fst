(* FStar.Ghost. Nothing is erased, so that contracts can look at ghost values. *)

noeq type erased (a:Type) = | Hidden : contents:a -> erased a

let hide (#a:Type) (x:a) : erased a = Hidden x
let reveal (#a:Type) (x:erased a) : GTot a = Hidden?.contents x
