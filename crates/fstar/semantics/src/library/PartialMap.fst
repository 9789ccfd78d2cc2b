(* FStar.PartialMap: a map is the function that looks keys up in it. *)

noeq abstract type t (k:eqtype) (v:Type) = | Literal : at:(k -> option v) -> t k v

let literal (#k:eqtype) (#v:Type) (at:k -> option v) : t k v = Literal at
let empty (k:eqtype) (v:Type) : t k v = Literal (fun _ -> None)
let const (k:eqtype) (#v:Type) (value:v) : t k v = Literal (fun _ -> Some value)
let sel (#k:eqtype) (#v:Type) (m:t k v) (key:k) : option v = m.at key
let contains (#k:eqtype) (#v:Type) (m:t k v) (key:k) : bool = Some? (sel m key)

private let set (#k:eqtype) (#v:Type) (m:t k v) (key:k) (entry:option v) : t k v =
  Literal (fun other -> if other = key then entry else sel m other)

let upd (#k:eqtype) (#v:Type) (m:t k v) (key:k) (value:v) : t k v = set m key (Some value)
let remove (#k:eqtype) (#v:Type) (m:t k v) (key:k) : t k v = set m key None
let equal (#k:eqtype) (#v:Type) (left right:t k v) : prop = left == right
