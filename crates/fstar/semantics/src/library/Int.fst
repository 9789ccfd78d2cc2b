(* FStar.Int: signed integers of n bits, as mathematical integers. Division truncates. *)
module U = FStar.UInt

let max_int (n:pos) : int = pow2 (n - 1) - 1
let min_int (n:pos) : int = - (pow2 (n - 1))
let fits (x:int) (n:pos) : bool = min_int n <= x && x <= max_int n
let size (x:int) (n:pos) : prop = b2t (fits x n)
type int_t (n:pos) = x:int{size x n}

let ( @% ) (x:int) (modulus:pos) : int = (x + modulus / 2) % modulus - modulus / 2
let to_int_t (n:pos) (x:int) : int_t n = x @% pow2 n
let to_uint (#n:pos) (x:int_t n) : U.uint_t n = x % pow2 n
let from_uint (#n:pos) (x:U.uint_t n) : int_t n = to_int_t n x
let zero (n:pos) : int_t n = 0
let one (n:pos{n > 1}) : int_t n = 1
let ones (n:pos) : int_t n = -1

let add_mod (#n:pos) (x y:int_t n) : int_t n = to_int_t n (x + y)
let sub_mod (#n:pos) (x y:int_t n) : int_t n = to_int_t n (x - y)
let mul_mod (#n:pos) (x y:int_t n) : int_t n = to_int_t n (x * y)
let logand (#n:pos) (x y:int_t n) : int_t n = from_uint #n (U.logand #n (to_uint x) (to_uint y))
let logor (#n:pos) (x y:int_t n) : int_t n = from_uint #n (U.logor #n (to_uint x) (to_uint y))
let logxor (#n:pos) (x y:int_t n) : int_t n = from_uint #n (U.logxor #n (to_uint x) (to_uint y))
let lognot (#n:pos) (x:int_t n) : int_t n = -1 - x
let nth (#n:pos) (x:int_t n) (i:nat{i < n}) : bool = U.nth #n (to_uint x) i
let shift_left (#n:pos) (x:int_t n{x >= 0}) (places:nat) : int_t n = to_int_t n (x * pow2 places)
let shift_right (#n:pos) (x:int_t n{x >= 0}) (places:nat) : int_t n = x / pow2 places
let shift_arithmetic_right (#n:pos) (x:int_t n) (places:nat) : int_t n = x / pow2 places

let ( / ) (x:int) (y:nonzero) : int = (if (x < 0) = (y < 0) then 1 else -1) * (abs x / abs y)

let add (#n:pos) (x:int_t n) (y:int_t n{size (x + y) n}) : int_t n = x + y
let sub (#n:pos) (x:int_t n) (y:int_t n{size (x - y) n}) : int_t n = x - y
let mul (#n:pos) (x:int_t n) (y:int_t n{size (x * y) n}) : int_t n = x * y
let div (#n:pos) (x:int_t n) (y:int_t n{y <> 0 && size (x / y) n}) : int_t n = x / y
let mod (#n:pos) (x:int_t n) (y:int_t n{y <> 0}) : int_t n = x - y * (x / y)
