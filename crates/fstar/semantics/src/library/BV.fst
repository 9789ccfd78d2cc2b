(* FStar.BV. A vector is held as the number that its bits spell. *)

module U = FStar.UInt

type bv_t (n:nat) = | Bits : number:U.uint_t n -> bv_t n

let int2bv (#n:pos) (number:U.uint_t n) : bv_t n = Bits number
let bv2int (#n:pos) (vector:bv_t n) : U.uint_t n = Bits?.number vector
let bv_zero (#n:pos) : bv_t n = int2bv #n 0

let bvand (#n:pos) (a b:bv_t n) : bv_t n = int2bv #n (U.logand #n (bv2int a) (bv2int b))
let bvor (#n:pos) (a b:bv_t n) : bv_t n = int2bv #n (U.logor #n (bv2int a) (bv2int b))
let bvxor (#n:pos) (a b:bv_t n) : bv_t n = int2bv #n (U.logxor #n (bv2int a) (bv2int b))
let bvnot (#n:pos) (a:bv_t n) : bv_t n = int2bv #n (U.lognot #n (bv2int a))
let bvshl (#n:pos) (a:bv_t n) (by_bits:nat) : bv_t n = int2bv #n (U.shift_left #n (bv2int a) by_bits)
let bvshr (#n:pos) (a:bv_t n) (by_bits:nat) : bv_t n = int2bv #n (U.shift_right #n (bv2int a) by_bits)
let bvadd (#n:pos) (a b:bv_t n) : bv_t n = int2bv #n (U.add_mod #n (bv2int a) (bv2int b))
let bvsub (#n:pos) (a b:bv_t n) : bv_t n = int2bv #n (U.sub_mod #n (bv2int a) (bv2int b))
let bvult (#n:pos) (a b:bv_t n) : bool = bv2int a < bv2int b
