(* FStar.BitVector *)
module S = FStar.Seq

type bv_t (n:nat) = S.lseq bool n

private let bitwise (#n:pos) (f:bool -> bool -> bool) (x y:bv_t n) : bv_t n =
  S.init n (fun i -> f (S.index x i) (S.index y i))

let zero_vec (#n:pos) : bv_t n = S.create n false
let ones_vec (#n:pos) : bv_t n = S.create n true
let elem_vec (#n:pos) (set:nat{set < n}) : bv_t n = S.init n (fun i -> i = set)
let logand_vec (#n:pos) (x y:bv_t n) : bv_t n = bitwise #n (fun p q -> p && q) x y
let logor_vec (#n:pos) (x y:bv_t n) : bv_t n = bitwise #n (fun p q -> p || q) x y
let logxor_vec (#n:pos) (x y:bv_t n) : bv_t n = bitwise #n (fun p q -> p <> q) x y
let lognot_vec (#n:pos) (x:bv_t n) : bv_t n = S.map_seq not x
let is_subset_vec (#n:pos) (x y:bv_t n) : prop = logand_vec #n x y == x
let is_superset_vec (#n:pos) (x y:bv_t n) : prop = is_subset_vec #n y x
let shift_left_vec (#n:pos) (x:bv_t n) (places:nat) : bv_t n = S.init n (fun i -> i + places < n && S.index x (i + places))
let shift_right_vec (#n:pos) (x:bv_t n) (places:nat) : bv_t n = S.init n (fun i -> i >= places && S.index x (i - places))
