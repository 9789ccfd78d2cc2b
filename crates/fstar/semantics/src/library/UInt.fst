(* FStar.UInt: integers of n bits, as mathematical integers. *)

assume val bitwise_and : int -> int -> int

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
