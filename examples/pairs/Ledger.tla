------------------------------- MODULE Ledger -------------------------------
(* Operators on lists of payments, as one writes them for TLC. *)
EXTENDS Integers, Sequences

CONSTANT Limit
VARIABLE payments

RECURSIVE Total(_)
Total(s) == IF s = <<>> THEN 0 ELSE Head(s) + Total(Tail(s))

RECURSIVE Largest(_)
Largest(s) ==
  IF Len(s) = 1 THEN s[1]
  ELSE LET rest == Largest(Tail(s)) IN IF Head(s) > rest THEN Head(s) ELSE rest

RECURSIVE OverLimit(_)
OverLimit(s) ==
  IF s = <<>> THEN 0 ELSE OverLimit(Tail(s)) + (IF Head(s) > Limit THEN 1 ELSE 0)

Balance == Total(payments)
=============================================================================
