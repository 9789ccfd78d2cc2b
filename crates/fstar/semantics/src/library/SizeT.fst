(* FStar.SizeT, up to what MachineInteger.fst adds. F* leaves the width open, so 64 bits will do. *)
module N = FStar.UInt

private let n : nat = 64
abstract type t = | Mk : bits:int{0 <= bits && bits < pow2 64} -> t

let fits (x:int) : prop = N.size x n
let fits_u32 : prop = True
let fits_u64 : prop = True
let v (x:t) : nat = x.bits
let uint_to_t (x:nat{fits x}) : t = Mk x

let uint16_to_sizet (x:FStar.UInt16.t) : t = Mk (FStar.UInt16.v x)
let uint32_to_sizet (x:FStar.UInt32.t) : t = Mk (FStar.UInt32.v x)
let uint64_to_sizet (x:FStar.UInt64.t) : t = Mk (FStar.UInt64.v x)
let of_u32 = uint32_to_sizet
let of_u64 = uint64_to_sizet
let sizet_to_uint32 (x:t) : FStar.UInt32.t = FStar.UInt32.uint_to_t (v x % pow2 32)
let sizet_to_uint64 (x:t) : FStar.UInt64.t = FStar.UInt64.uint_to_t (v x)
