(* FStar.UIntWIDTH. The loader fills in the width. *)
module U = FStar.UInt

let n : nat = WIDTH
type t = | Mk : bits:int{0 <= bits && bits < pow2 WIDTH} -> t

let v (x:t) : U.uint_t n = x.bits
let uint_to_t (x:U.uint_t n) : t = Mk x
let zero : t = Mk 0
let one : t = Mk 1

let add (x:t) (y:t{U.size (v x + v y) n}) : t = Mk (v x + v y)
let sub (x:t) (y:t{U.size (v x - v y) n}) : t = Mk (v x - v y)
let mul (x:t) (y:t{U.size (v x * v y) n}) : t = Mk (v x * v y)
let div (x:t) (y:t{v y <> 0}) : t = Mk (v x / v y)
let rem (x:t) (y:t{v y <> 0}) : t = Mk (v x % v y)
let add_mod (x y:t) : t = Mk (U.add_mod #n (v x) (v y))
let sub_mod (x y:t) : t = Mk (U.sub_mod #n (v x) (v y))
let mul_mod (x y:t) : t = Mk (U.mul_mod #n (v x) (v y))
let logand (x y:t) : t = Mk (U.logand #n (v x) (v y))
let logor (x y:t) : t = Mk (U.logor #n (v x) (v y))
let logxor (x y:t) : t = Mk (U.logxor #n (v x) (v y))
let lognot (x:t) : t = Mk (U.lognot #n (v x))

let shift_left (x:t) (places:FStar.UInt32.t{FStar.UInt32.v places < n}) : t =
  Mk (U.shift_left #n (v x) (FStar.UInt32.v places))

let shift_right (x:t) (places:FStar.UInt32.t{FStar.UInt32.v places < n}) : t =
  Mk (U.shift_right #n (v x) (FStar.UInt32.v places))

let eq (x y:t) : bool = v x = v y
let gt (x y:t) : bool = v x > v y
let gte (x y:t) : bool = v x >= v y
let lt (x y:t) : bool = v x < v y
let lte (x y:t) : bool = v x <= v y
let eq_mask (x y:t) : t = if eq x y then lognot zero else zero
let gte_mask (x y:t) : t = if gte x y then lognot zero else zero

let ( +^ ) = add
let ( +%^ ) = add_mod
let ( -^ ) = sub
let ( -%^ ) = sub_mod
let ( *^ ) = mul
let ( *%^ ) = mul_mod
let ( /^ ) = div
let ( %^ ) = rem
let ( &^ ) = logand
let ( |^ ) = logor
let ( ^^ ) = logxor
let ( <<^ ) = shift_left
let ( >>^ ) = shift_right
let ( =^ ) = eq
let ( >^ ) = gt
let ( >=^ ) = gte
let ( <^ ) = lt
let ( <=^ ) = lte
