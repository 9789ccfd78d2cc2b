(* FStar.Endianness *)
module L = FStar.List.Tot.Base
module S = FStar.Seq
module U8 = FStar.UInt8
module U32 = FStar.UInt32
module U64 = FStar.UInt64

type bytes = S.seq U8.t

let be_to_n (b:bytes) : nat = L.fold_left (fun high byte -> 256 * high + U8.v byte) 0 (S.seq_to_list b)
let le_to_n (b:bytes) : nat = L.fold_right (fun byte high -> 256 * high + U8.v byte) (S.seq_to_list b) 0

private let digit (x:nat) (place:nat) : U8.t = U8.uint_to_t (x / pow2 (8 * place) % 256)
let n_to_le (count:nat) (x:nat{x < pow2 (8 * count)}) : bytes = S.init count (digit x)
let n_to_be (count:nat) (x:nat{x < pow2 (8 * count)}) : bytes = S.init count (fun i -> digit x (count - 1 - i))

let uint32_of_le (b:S.lseq U8.t 4) : U32.t = U32.uint_to_t (le_to_n b)
let uint32_of_be (b:S.lseq U8.t 4) : U32.t = U32.uint_to_t (be_to_n b)
let uint64_of_le (b:S.lseq U8.t 8) : U64.t = U64.uint_to_t (le_to_n b)
let uint64_of_be (b:S.lseq U8.t 8) : U64.t = U64.uint_to_t (be_to_n b)
let le_of_uint32 (x:U32.t) : bytes = n_to_le 4 (U32.v x)
let be_of_uint32 (x:U32.t) : bytes = n_to_be 4 (U32.v x)
let le_of_uint64 (x:U64.t) : bytes = n_to_le 8 (U64.v x)
let be_of_uint64 (x:U64.t) : bytes = n_to_be 8 (U64.v x)
