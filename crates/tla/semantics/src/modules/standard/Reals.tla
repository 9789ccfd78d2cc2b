---- MODULE Reals ----
(* Nothing computes with real numbers: these choices only give the names a meaning. *)
EXTENDS Integers

Real == CHOOSE numbers : Int \subseteq numbers
dividend / divisor == CHOOSE quotient \in Real : divisor * quotient = dividend
Infinity == CHOOSE beyond : beyond \notin Real
====
