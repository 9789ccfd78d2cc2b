(* FStar.Math.Lib *)

let abs (x:int) : nat = if x < 0 then -x else x
let max (x y:int) : int = if x < y then y else x
let min (x y:int) : int = if x < y then x else y
let rec powx (base:int) (n:nat) : int = if n = 0 then 1 else base * powx base (n - 1)
let rec log_2 (x:pos) : nat = if x = 1 then 0 else 1 + log_2 (x / 2)

(* F*'s own reads `-x / d` as `-(x / d)`, and so comes out one too low for these. *)
let div (x:int) (d:pos) : int = if x < 0 && x % d <> 0 then x / d - 1 else x / d

let div_non_eucl (x:int) (d:pos) : int = if x < 0 then -(abs x / d) else x / d
let signed_modulo (x:int) (d:pos) : int = x - d * div_non_eucl x d
let ( +% ) (x:int) (d:pos) : int = signed_modulo x d
let shift_left (x:int) (places:nat) : int = x * pow2 places
let arithmetic_shift_right (x:int) (places:nat) : int = x / pow2 places
