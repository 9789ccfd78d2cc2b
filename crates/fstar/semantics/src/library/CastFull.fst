(* FStar.Int.Cast.Full *)
include FStar.Int.Cast

let uint64_to_uint128 = FStar.UInt128.uint64_to_uint128
let uint128_to_uint64 = FStar.UInt128.uint128_to_uint64
