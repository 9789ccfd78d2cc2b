--------------------------- MODULE RecursionPairs ---------------------------
(* The recursion library's self-test: TLC checks that the two sides of every *)
(* pair agree. To triage a finding, add its arguments to a domain below.     *)

EXTENDS Integers, Sequences

T == INSTANCE RecursionTLC
A == INSTANCE RecursionApalache

SeqsUpTo(length, items) == UNION {[1..n -> items] : n \in 0..length}

\* Both sides of every clamp (12, 20, 30), of the parity cycle (64), and the 32-bit limits.
Ints == (-3..32) \cup {-65, -64, 63, 64, 65, 99, 100, 1000000000, 1999999999, 2147483647, -2147483647}
\* Euclid's algorithm takes the most steps on Fibonacci numbers, and with the
\* nearest remainder on Pell numbers.
GcdInts == (-6..12) \cup {462, 1071, 1134903170, -1836311903, 1311738121, 1855077841, 2147483647}
IntSets == (SUBSET {-4, 0, 1, 2, 29, 30, 31}) \cup {1..8}
SetsOfSets == SUBSET (SUBSET {"a", "b", "c"})
IntSeqs == SeqsUpTo(4, {-1, 0, 2}) \cup {<<5, 3, 8, -1, 9, 2, 7, 3>>, <<-2, -2, 0, 4, 4, 9>>}
SeqsOfSeqs == SeqsUpTo(3, SeqsUpTo(2, {"a", "b"}))
Functions == UNION {[keys -> {-1, 0, 3}] : keys \in SUBSET {"a", "b", "c"}}
Relations == (SUBSET ((1..3) \X (1..3))) \cup {{<<n, n + 1>> : n \in 1..6}}

\* Sets
ASSUME \A S \in IntSets : A!SetSum(S) = T!SetSum(S)
ASSUME \A S \in IntSets : A!SetSumLetRec(S) = T!SetSumLetRec(S)
ASSUME \A S \in IntSets : A!SetSumFun(S) = T!SetSumFun(S)
ASSUME \A S \in IntSets : A!SetSumHO(S) = T!SetSumHO(S)
ASSUME \A S \in IntSets : A!SetCount(S) = T!SetCount(S)
ASSUME \A S \in SetsOfSets : A!SetUnionAll(S) = T!SetUnionAll(S)
ASSUME \A S \in IntSets : A!SetPowerset(S) = T!SetPowerset(S)
ASSUME \A S \in IntSets : A!SetPowersetFun(S) = T!SetPowersetFun(S)
ASSUME \A S \in IntSets, d \in {-5, 0, 2, 40} : A!SetMaxWith(S, d) = T!SetMaxWith(S, d)
ASSUME \A S \in IntSets : A!SetAllPositive(S) = T!SetAllPositive(S)
ASSUME \A S \in IntSets : A!SetMapDouble(S) = T!SetMapDouble(S)
ASSUME \A S \in IntSets : A!SetFilterPositive(S) = T!SetFilterPositive(S)
ASSUME \A S \in IntSets : A!SetToSortedSeq(S) = T!SetToSortedSeq(S)
ASSUME \A S \in IntSets : A!SetTriangles(S) = T!SetTriangles(S)

\* Sequences
ASSUME \A s \in IntSeqs : A!SeqSum(s) = T!SeqSum(s)
ASSUME \A s \in IntSeqs : A!SeqSumLetRec(s) = T!SeqSumLetRec(s)
ASSUME \A s \in IntSeqs : A!SeqSumFun(s) = T!SeqSumFun(s)
ASSUME \A s \in IntSeqs : A!SeqReverse(s) = T!SeqReverse(s)
ASSUME \A s \in IntSeqs : A!SeqReverseFun(s) = T!SeqReverseFun(s)
ASSUME \A s \in IntSeqs : A!SeqToSet(s) = T!SeqToSet(s)
ASSUME \A s \in SeqsOfSeqs : A!SeqFlatten(s) = T!SeqFlatten(s)
ASSUME \A s \in IntSeqs : A!SeqMapDouble(s) = T!SeqMapDouble(s)
ASSUME \A s \in IntSeqs : A!SeqMapDoubleHO(s) = T!SeqMapDoubleHO(s)
ASSUME \A s \in IntSeqs : A!SeqFilterPositive(s) = T!SeqFilterPositive(s)
ASSUME \A s \in IntSeqs, x \in {-1, 0, 9} : A!SeqCountOf(s, x) = T!SeqCountOf(s, x)
ASSUME \A s \in IntSeqs : A!SeqIsSorted(s) = T!SeqIsSorted(s)
ASSUME \A s \in IntSeqs : A!SeqInsertionSort(s) = T!SeqInsertionSort(s)
ASSUME \A s \in IntSeqs : A!SeqEvenLength(s) = T!SeqEvenLength(s)

\* Functions
ASSUME \A f \in Functions : A!FunSumValues(f) = T!FunSumValues(f)
ASSUME \A f \in Functions : A!FunIncrementAll(f) = T!FunIncrementAll(f)
ASSUME \A f \in Functions : A!FunIncrementAllFun(f) = T!FunIncrementAllFun(f)
ASSUME \A S \in IntSets : A!FunTriangles(S) = T!FunTriangles(S)
ASSUME \A S \in IntSets : A!FunTrianglesFun(S) = T!FunTrianglesFun(S)

\* Relations
ASSUME \A R \in Relations : A!TransitiveClosure(R) = T!TransitiveClosure(R)
ASSUME \A R \in Relations : A!TransitiveClosureFun(R) = T!TransitiveClosureFun(R)
ASSUME \A R \in Relations, x \in 1..4 : A!Reachable(R, x) = T!Reachable(R, x)

\* Integers
ASSUME \A n \in Ints : A!IntTriangle(n) = T!IntTriangle(n)
ASSUME \A n \in Ints : A!IntTriangleFun(n) = T!IntTriangleFun(n)
ASSUME \A n \in Ints : A!IntPow2(n) = T!IntPow2(n)
ASSUME \A n \in Ints : A!IntPow2Fun(n) = T!IntPow2Fun(n)
ASSUME \A n \in Ints : A!IntFactorial(n) = T!IntFactorial(n)
ASSUME \A n \in Ints : A!IntFactorialTableFun(n) = T!IntFactorialTableFun(n)
ASSUME \A n \in Ints : A!IntFib(n) = T!IntFib(n)
ASSUME \A n \in Ints : A!IntFibFun(n) = T!IntFibFun(n)
ASSUME \A n \in -1..14, k \in -1..14 : A!IntBinomialFun(n, k) = T!IntBinomialFun(n, k)
ASSUME \A n \in Ints : A!IntDigitSum(n) = T!IntDigitSum(n)
ASSUME \A a \in GcdInts, b \in GcdInts : A!IntGcd(a, b) = T!IntGcd(a, b)
ASSUME \A n \in Ints : A!IntIsEven(n) = T!IntIsEven(n)
ASSUME \A n \in Ints : A!IntIsEvenFun(n) = T!IntIsEvenFun(n)

\* The polymorphic operators, on other types
ASSUME \A S \in SUBSET {{}, {"a"}, {"a", "b"}} :
  /\ A!SetCount(S) = T!SetCount(S)
  /\ A!SetPowerset(S) = T!SetPowerset(S)
  /\ A!SetPowersetFun(S) = T!SetPowersetFun(S)
ASSUME \A s \in SeqsUpTo(3, {[id |-> {}], [id |-> {1}]}) :
  /\ A!SeqReverse(s) = T!SeqReverse(s)
  /\ A!SeqReverseFun(s) = T!SeqReverseFun(s)
  /\ A!SeqToSet(s) = T!SeqToSet(s)
  /\ A!SeqCountOf(s, [id |-> {}]) = T!SeqCountOf(s, [id |-> {}])
ASSUME \A R \in SUBSET ({{}, {"a"}} \X {{}, {"a"}}) :
  /\ A!TransitiveClosure(R) = T!TransitiveClosure(R)
  /\ A!TransitiveClosureFun(R) = T!TransitiveClosureFun(R)
  /\ A!Reachable(R, {}) = T!Reachable(R, {})

\* Known values, which catch a mistake that both sides share
ASSUME T!SetSum({}) = 0 /\ T!SetSum({-4, 1, 9}) = 6
ASSUME T!SetPowerset({}) = {{}} /\ T!SetUnionAll({}) = {}
ASSUME T!SetMaxWith({1, 2}, 5) = 5 /\ T!SetMaxWith({1, 7}, 5) = 7
ASSUME T!SetAllPositive({}) /\ ~T!SetAllPositive({0, 1})
ASSUME T!SetToSortedSeq({3, -1, 2}) = <<-1, 2, 3>>
ASSUME T!SetTriangles({-2, 0, 4, 30, 99}) = {0, 10, 465}
ASSUME T!SeqInsertionSort(<<2, -1, 2>>) = <<-1, 2, 2>> /\ T!SeqIsSorted(<<-1, 2, 2>>)
ASSUME T!SeqEvenLength(<<>>) /\ T!SeqFilterPositive(<<3, 0, -1, 1>>) = <<3, 1>>
ASSUME T!FunSumValues([key \in {"a", "b"} |-> 3]) = 6
ASSUME T!FunTriangles({-1, 99}) = [x \in {-1, 99} |-> IF x = 99 THEN 465 ELSE 0]
ASSUME T!TransitiveClosure({<<1, 2>>, <<2, 3>>}) = {<<1, 2>>, <<2, 3>>, <<1, 3>>}
ASSUME T!Reachable({<<1, 2>>}, 1) = {2} /\ T!Reachable({<<1, 2>>, <<2, 1>>}, 1) = {1, 2}
ASSUME T!IntPow2(-1) = 1 /\ T!IntPow2(21) = 1048576
ASSUME T!IntFactorial(-1) = 1 /\ T!IntFactorial(13) = 479001600
ASSUME T!IntFactorialTableFun(-1) = [k \in {0} |-> 1]
ASSUME T!IntFib(-1) = 0 /\ T!IntFib(1) = 1 /\ T!IntFib(21) = 6765
ASSUME T!IntBinomialFun(13, 6) = 924 /\ T!IntBinomialFun(13, 13) = 0
ASSUME T!IntDigitSum(-2147483647) = 46
ASSUME T!IntGcd(0, 0) = 0 /\ T!IntGcd(-4, 0) = 4 /\ T!IntGcd(1071, -462) = 21
ASSUME T!IntIsEven(-2) /\ ~T!IntIsEven(-3)
=============================================================================
