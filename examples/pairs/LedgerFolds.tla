----------------------------- MODULE LedgerFolds -----------------------------
(* Ledger, ported to Apalache. OverLimit has a mistake for `tla pairs` to find. *)
EXTENDS Integers, Sequences, Apalache

CONSTANT
  \* @type: Int;
  Limit
VARIABLE
  \* @type: Seq(Int);
  payments

Total(s) == LET Add(sum, x) == sum + x IN ApaFoldSeqLeft(Add, 0, s)

\* @type: Seq(Int) => Bool;
LargestPre(s) == Len(s) > 0
Largest(s) == LET Max(a, b) == IF a > b THEN a ELSE b IN ApaFoldSeqLeft(Max, Head(s), s)

OverLimit(s) ==
  LET Count(n, x) == IF x >= Limit THEN n + 1 ELSE n IN ApaFoldSeqLeft(Count, 0, s)

Balance == Total(payments)
=============================================================================
