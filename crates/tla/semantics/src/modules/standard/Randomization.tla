---- MODULE Randomization ----
(* TLC draws these at random, so each is some choice. *)
LOCAL INSTANCE Naturals
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE Sequences

\* @type: (Int, Set(a)) => Set(a);
RandomSubset(size, elements) == CHOOSE drawn \in SUBSET elements : Cardinality(drawn) = size

\* @type: (Int, Int, Set(a)) => Set(Set(a));
RandomSetOfSubsets(count, size, elements) ==
    CHOOSE drawn \in SUBSET SUBSET elements : Cardinality(drawn) <= count

\* @type: (Int, Int, Set(a)) => Seq(Int);
TestRandomSetOfSubsets(count, size, elements) == CHOOSE sizes \in Seq(0..count) : TRUE
====
