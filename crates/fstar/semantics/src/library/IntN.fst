(* FStar.IntWIDTH, up to what MachineInteger.fst adds. The loader fills in the width. *)
module N = FStar.Int

let n : pos = WIDTH
abstract type t = | Mk : bits:int{- (pow2 (WIDTH - 1)) <= bits && bits < pow2 (WIDTH - 1)} -> t

let v (x:t) : N.int_t n = x.bits
let int_to_t (x:N.int_t n) : t = Mk x

let shift_arithmetic_right (x:t) (places:FStar.UInt32.t{FStar.UInt32.v places < n}) : t =
  Mk (N.shift_arithmetic_right #n (v x) (FStar.UInt32.v places))

let ( >>>^ ) = shift_arithmetic_right
