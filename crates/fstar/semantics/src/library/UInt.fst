(* FStar.UInt: integers of n bits, as mathematical integers. *)

private assume val bitwise_and : int -> int -> int

let max_int (n:nat) : int = pow2 n - 1
let min_int (n:nat) : int = 0
let fits (x:int) (n:nat) : bool = 0 <= x && x < pow2 n
let size (x:int) (n:nat) : prop = b2t (fits x n)
type uint_t (n:nat) = x:int{size x n}

let zero (n:nat) : uint_t n = 0
let one (n:pos) : uint_t n = 1
let ones (n:nat) : uint_t n = max_int n
let to_uint_t (n:nat) (x:int) : uint_t n = x % pow2 n

let add (#n:nat) (x:uint_t n) (y:uint_t n{size (x + y) n}) : uint_t n = x + y
let sub (#n:nat) (x:uint_t n) (y:uint_t n{size (x - y) n}) : uint_t n = x - y
let mul (#n:nat) (x:uint_t n) (y:uint_t n{size (x * y) n}) : uint_t n = x * y
let div (#n:nat) (x:uint_t n) (y:uint_t n{y <> 0}) : uint_t n = x / y
let mod (#n:nat) (x:uint_t n) (y:uint_t n{y <> 0}) : uint_t n = x % y
let add_mod (#n:nat) (x y:uint_t n) : uint_t n = (x + y) % pow2 n
let sub_mod (#n:nat) (x y:uint_t n) : uint_t n = (x - y) % pow2 n
let mul_mod (#n:nat) (x y:uint_t n) : uint_t n = (x * y) % pow2 n

let logand (#n:nat) (x y:uint_t n) : uint_t n = bitwise_and x y
let logor (#n:nat) (x y:uint_t n) : uint_t n = x + y - bitwise_and x y
let logxor (#n:nat) (x y:uint_t n) : uint_t n = x + y - 2 * bitwise_and x y
let lognot (#n:nat) (x:uint_t n) : uint_t n = max_int n - x
let shift_left (#n:nat) (x:uint_t n) (places:nat) : uint_t n = (x * pow2 places) % pow2 n
let shift_right (#n:nat) (x:uint_t n) (places:nat) : uint_t n = x / pow2 places

(* Bit 0 is the most significant. *)
let nth (#n:pos) (x:uint_t n) (i:nat{i < n}) : bool = (x / pow2 (n - 1 - i)) % 2 = 1
let msb (#n:pos) (x:uint_t n) : bool = nth x 0
let to_vec (#n:nat) (x:uint_t n) : FStar.Seq.seq bool = FStar.Seq.init n (fun i -> nth #n x i)

let from_vec (#n:nat) (bits:FStar.Seq.lseq bool n) : uint_t n =
  FStar.List.Tot.fold_left (fun high bit -> 2 * high + (if bit then 1 else 0)) 0 (FStar.Seq.seq_to_list bits)

let pow2_n (#n:pos) (p:nat{p < n}) : uint_t n = pow2 p
let incr (#n:nat) (x:uint_t n{x < max_int n}) : uint_t n = x + 1
let decr (#n:nat) (x:uint_t n{x > 0}) : uint_t n = x - 1
let incr_mod (#n:nat) (x:uint_t n) : uint_t n = (x + 1) % pow2 n
let decr_mod (#n:nat) (x:uint_t n) : uint_t n = (x - 1) % pow2 n
let minus (#n:pos) (x:uint_t n) : uint_t n = (0 - x) % pow2 n
let udiv (#n:pos) (x:uint_t n) (y:uint_t n{y <> 0}) : uint_t n = x / y
let zero_extend (#n:pos) (x:uint_t n) : uint_t (n + 1) = x
let one_extend (#n:pos) (x:uint_t n) : uint_t (n + 1) = pow2 n + x
let rotate_left (#n:pos) (x:uint_t n) (places:nat) : uint_t n = shift_left x (places % n) + shift_right x (n - places % n)
let rotate_right (#n:pos) (x:uint_t n) (places:nat) : uint_t n = rotate_left x (n - places % n)

let eq (#n:nat) (x y:uint_t n) : bool = x = y
let ne (#n:nat) (x y:uint_t n) : bool = x <> y
let gt (#n:nat) (x y:uint_t n) : bool = x > y
let gte (#n:nat) (x y:uint_t n) : bool = x >= y
let lt (#n:nat) (x y:uint_t n) : bool = x < y
let lte (#n:nat) (x y:uint_t n) : bool = x <= y
