
(* What FStar.UInt128 has beyond the others. *)
let uint64_to_uint128 (x:FStar.UInt64.t) : t = Mk (FStar.UInt64.v x)
let uint128_to_uint64 (x:t) : FStar.UInt64.t = FStar.UInt64.uint_to_t (v x % pow2 64)
let mul_wide (x y:FStar.UInt64.t) : t = Mk (op_Multiply (FStar.UInt64.v x) (FStar.UInt64.v y))
let mul32 (x:FStar.UInt64.t) (y:FStar.UInt32.t) : t = Mk (op_Multiply (FStar.UInt64.v x) (FStar.UInt32.v y))
