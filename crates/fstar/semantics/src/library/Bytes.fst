(* FStar.Bytes. F* has only an interface for it, so this holds what that interface settles. *)
module S = FStar.Seq
module U8 = FStar.UInt8
module U32 = FStar.UInt32

type u8 = U8.t
type u16 = FStar.UInt16.t
type u32 = U32.t
type byte = u8

abstract type bytes = | Hidden : contents:S.seq byte -> bytes

let hide (s:S.seq byte{S.length s < pow2 32}) : GTot bytes = Hidden s
let reveal (b:bytes) : GTot (S.seq byte) = b.contents
let length (b:bytes) : nat = S.length b.contents
let len (b:bytes) : u32 = U32.uint_to_t (length b)

type lbytes (count:nat) = b:bytes{length b = count}
type kbytes (bits:nat) = b:bytes{length b < pow2 bits}
type lbytes32 (count:u32) = lbytes (U32.v count)

let empty_bytes : bytes = Hidden S.empty
let create (count:u32) (x:byte) : bytes = Hidden (S.create (U32.v count) x)
let init (count:u32) (item:u32 -> byte) : bytes = Hidden (S.init (U32.v count) (fun i -> item (U32.uint_to_t i)))
let index (b:bytes) (i:nat{i < length b}) : byte = S.index b.contents i
let get (b:bytes) (i:u32{U32.v i < length b}) : byte = index b (U32.v i)
let ( .[] ) = get
let equal (left right:bytes) : prop = left == right

let append (front:bytes) (back:bytes{length front + length back < pow2 32}) : bytes =
  Hidden (S.append front.contents back.contents)

let ( @| ) = append
let slice_ (b:bytes) (i:nat) (j:nat{i <= j && j <= length b}) : bytes = Hidden (S.slice b.contents i j)
let slice (b:bytes) (i:u32) (j:u32{U32.v i <= U32.v j && U32.v j <= length b}) : bytes = slice_ b (U32.v i) (U32.v j)
let sub (b:bytes) (i:u32) (count:u32{U32.v i + U32.v count <= length b}) : bytes = slice b i (U32.add i count)
let split (b:bytes) (i:u32{U32.v i <= length b}) : bytes & bytes = slice b 0ul i, slice b i (len b)
