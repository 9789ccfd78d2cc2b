(* The end of every module of machine integers. `N` is FStar.UInt or FStar.Int. *)

let zero : t = Mk 0
let one : t = Mk 1
let to_string (x:t) : string = string_of_int (v x)

let add (x:t) (y:t{N.size (v x + v y) n}) : t = Mk (v x + v y)
let sub (x:t) (y:t{N.size (v x - v y) n}) : t = Mk (v x - v y)
let mul (x:t) (y:t{N.size (v x * v y) n}) : t = Mk (v x * v y)

(* Only the least signed integer, divided by -1, overflows. *)
private let divisible (x y:t) : prop = v y <> 0 /\ (v y = -1 ==> N.size (- (v x)) n)
let div (x:t) (y:t{divisible x y}) : t = Mk (N.div #n (v x) (v y))
let rem (x:t) (y:t{divisible x y}) : t = Mk (N.mod #n (v x) (v y))

let logand (x y:t) : t = Mk (N.logand #n (v x) (v y))
let logor (x y:t) : t = Mk (N.logor #n (v x) (v y))
let logxor (x y:t) : t = Mk (N.logxor #n (v x) (v y))
let lognot (x:t) : t = Mk (N.lognot #n (v x))

let shift_left (x:t{v x >= 0}) (places:FStar.UInt32.t{FStar.UInt32.v places < n}) : t =
  Mk (N.shift_left #n (v x) (FStar.UInt32.v places))

let shift_right (x:t{v x >= 0}) (places:FStar.UInt32.t{FStar.UInt32.v places < n}) : t =
  Mk (N.shift_right #n (v x) (FStar.UInt32.v places))

let eq (x y:t) : bool = v x = v y
let ne (x y:t) : bool = v x <> v y
let gt (x y:t) : bool = v x > v y
let gte (x y:t) : bool = v x >= v y
let lt (x y:t) : bool = v x < v y
let lte (x y:t) : bool = v x <= v y

let ( +^ ) = add
let ( -^ ) = sub
let ( *^ ) = mul
let ( /^ ) = div
let ( %^ ) = rem
let ( &^ ) = logand
let ( |^ ) = logor
let ( ^^ ) = logxor
let ( <<^ ) = shift_left
let ( >>^ ) = shift_right
let ( =^ ) = eq
let ( <>^ ) = ne
let ( >^ ) = gt
let ( >=^ ) = gte
let ( <^ ) = lt
let ( <=^ ) = lte

(* Since 2026, told from those of `int` by type. *)
let ( + ) = add
let ( - ) = sub
let ( * ) = mul
let ( / ) = div
let ( % ) = rem
let ( > ) = gt
let ( >= ) = gte
let ( < ) = lt
let ( <= ) = lte
