----------------------------- MODULE ModuleLaws -----------------------------
(* What the Apalache and Variants modules must mean in TLC.                  *)

EXTENDS Integers, Sequences, FiniteSets, Apalache, Variants

Plus(a, b) == a + b

ASSUME ApaFoldSet(Plus, 7, {}) = 7 /\ ApaFoldSet(Plus, 0, 1..40) = 820
ASSUME ApaFoldSeqLeft(Append, <<0>>, <<2, 1>>) = <<0, 2, 1>> /\ ApaFoldSeqLeft(Plus, 7, <<>>) = 7
ASSUME Repeat(Append, 3, <<>>) = <<1, 2, 3>> /\ Repeat(Plus, -1, 7) = 7

\* An inner fold sees the parameters of the outer one.
ASSUME Repeat(LAMBDA a, i : a + Repeat(LAMBDA b, j : b + i * j, 2, 0), 3, 0) = 18
ASSUME ApaFoldSet(
  LAMBDA a, S : ApaFoldSet(LAMBDA b, x : b + x * Cardinality(S), a, S), 0, {{1}, {2, 3}}) = 11

ASSUME SetAsFun({<<1, 2>>, <<2, 5>>}) = <<2, 5>> /\ DOMAIN SetAsFun({}) = {}
ASSUME MkSeq(0, LAMBDA i : i) = <<>> /\ MkSeq(2, LAMBDA i : -i) = <<-1, -2>>
ASSUME Append(FunAsSeq([i \in 1..3 |-> i], 2, 3), 9) = <<1, 2, 9>>
ASSUME (1 := 1) /\ Guess({4}) = 4 /\ Expand({4}) = {4} /\ Skolem(TRUE) /\ ConstCardinality(TRUE)

ASSUME VariantFilter("A", {Variant("A", 1), Variant("B", "x"), Variant("C", UNIT)}) = {1}
ASSUME Variant("A", 1) # Variant("B", {2}) /\ VariantTag(Variant("B", 1)) = "B"
ASSUME VariantGetUnsafe("A", Variant("A", 1)) = 1 /\ VariantGetOrElse("A", Variant("B", 1), 5) = 5
=============================================================================
