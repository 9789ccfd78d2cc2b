(* FStar.Math.Euclid. F* states these with quantifiers; here they are decided. *)

let divides (a b:int) : prop = if a = 0 then b = 0 else b % a = 0

let is_gcd (a b d:int) : prop =
  divides d a /\ divides d b
  /\ (d <> 0 ==> (a <> 0 \/ b <> 0) /\ (forall (k:nat). 1 < k /\ k <= abs (a / d) + abs (b / d) ==> ~(divides k (a / d) /\ divides k (b / d))))

let is_prime (p:int) : prop = 1 < p /\ (forall (d:nat). 1 < d /\ d < p ==> p % d <> 0)
