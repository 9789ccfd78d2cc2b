(* FStar.UIntWIDTH, up to what MachineInteger.fst adds. The loader fills in the width. *)
module N = FStar.UInt

let n : nat = WIDTH
abstract type t = | Mk : bits:int{0 <= bits && bits < pow2 WIDTH} -> t

let v (x:t) : N.uint_t n = x.bits
let uint_to_t (x:N.uint_t n) : t = Mk x

let add_mod (x y:t) : t = Mk (N.add_mod #n (v x) (v y))
let sub_mod (x y:t) : t = Mk (N.sub_mod #n (v x) (v y))
let mul_mod (x y:t) : t = Mk (N.mul_mod #n (v x) (v y))
let minus (x:t) : t = Mk (N.minus #n (v x))
let eq_mask (x y:t) : t = Mk (if v x = v y then N.ones n else 0)
let gte_mask (x y:t) : t = Mk (if v x >= v y then N.ones n else 0)

(* F* leaves their value on overflow open, so any will do. *)
let add_underspec = add_mod
let sub_underspec = sub_mod
let mul_underspec = mul_mod

let rotate_left (x:t) (places:FStar.UInt32.t{FStar.UInt32.v places < n}) : t =
  Mk (N.rotate_left #n (v x) (FStar.UInt32.v places))

let rotate_right (x:t) (places:FStar.UInt32.t{FStar.UInt32.v places < n}) : t =
  Mk (N.rotate_right #n (v x) (FStar.UInt32.v places))

let ( +%^ ) = add_mod
let ( -%^ ) = sub_mod
let ( *%^ ) = mul_mod
let ( +?^ ) = add_mod
let ( -?^ ) = sub_mod
let ( *?^ ) = mul_mod
