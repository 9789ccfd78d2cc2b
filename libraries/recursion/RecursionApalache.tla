------------------------- MODULE RecursionApalache --------------------------
(* The fold side of the recursion library. Each operator equals the one of   *)
(* the same name in RecursionTLC.                                            *)
(*                                                                           *)
(* Three habits keep these cheap for Apalache. It substitutes arguments by   *)
(* name, so one that is used twice is bound first: by a LET or, as it        *)
(* inlines a polymorphic LET too, by a map or fold over that one value. It   *)
(* pays for the capacity of a collection, so no step of a fold multiplies a  *)
(* capacity. It compares every two members in a set fold, so a count of      *)
(* steps is a sequence.                                                      *)

EXTENDS Integers, Sequences, FiniteSets, Apalache

\* @type: (Int, Int) => Int;
Clamp(n, limit) == LET m == n IN IF m <= 0 THEN 0 ELSE IF m >= limit THEN limit ELSE m

\* @type: Int => Int;
Absolute(n) == LET m == n IN IF m < 0 THEN -m ELSE m

\* @type: (Int, Int) => Int;
Add(a, b) == a + b

\* @type: (Int, Int) => Int;
Larger(a, b) == IF a < b THEN b ELSE a

-----------------------------------------------------------------------------
\* Integers

\* @type: Int => Int;
IntTriangle(n) == LET k == Clamp(n, 30) IN (k * k + k) \div 2

\* @type: Int => Int;
IntTriangleFun(n) == IntTriangle(n)

\* @type: Int => Int;
IntPow2(n) == 2 ^ Clamp(n, 20)

\* @type: Int => Int;
IntPow2Fun(n) == IntPow2(n)

\* @type: Int => Int;
IntFactorial(n) ==
  LET last == n
      \* @type: (Int, Int) => Int;
      Multiply(product, factor) == IF factor <= last THEN product * factor ELSE product
  IN ApaFoldSeqLeft(Multiply, 1, <<2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12>>)

\* @type: Int => (Int -> Int);
IntFactorialTableFun(n) ==
  LET last == Clamp(n, 12)
      \* @type: Seq(Int);
      factorials ==
        <<1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600>>
  IN [k \in {i \in 0..12 : i <= last} |-> factorials[k + 1]]

\* Each step moves two places on, from <<F(2i - 2), F(2i - 1)>> to <<F(2i), F(2i + 1)>>.
\* @type: Int => Int;
IntFib(n) ==
  LET k == Clamp(n, 20)
      \* @type: (<<Int, Int>>, Int) => <<Int, Int>>;
      Advance(pair, i) ==
        IF i + i <= k THEN <<pair[1] + pair[2], pair[1] + 2 * pair[2]>> ELSE pair
      \* @type: <<Int, Int>>;
      reached == ApaFoldSeqLeft(Advance, <<0, 1>>, <<1, 2, 3, 4, 5, 6, 7, 8, 9, 10>>)
  IN IF k % 2 = 0 THEN reached[1] ELSE reached[2]

\* @type: Int => Int;
IntFibFun(n) == IntFib(n)

\* @type: (Int, Int) => Int;
IntBinomialFun(n, k) ==
  LET row == Clamp(n, 12)
      column == k
  IN IF column < 0 \/ column > row THEN 0
     ELSE IntFactorial(row) \div (IntFactorial(column) * IntFactorial(row - column))

\* Exact for up to ten digits. Each whole ten, hundred and so on takes 9 off
\* the sum, so no division has to wait for another.
\* @type: Int => Int;
IntDigitSum(n) ==
  LET whole == Absolute(n)
      \* @type: (Int, Int) => Int;
      CastOut(sum, power) == sum - 9 * (whole \div power)
  IN ApaFoldSeqLeft(CastOut, whole,
       <<10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000>>)

\* Euclid's algorithm with the remainder nearest to zero. That takes at most 26
\* steps within 32 bits, where the plain one takes 46, and the solver pays
\* dearly for each.
\* @type: (Int, Int) => Int;
IntGcd(a, b) ==
  LET \* @type: (<<Int, Int>>, Int) => <<Int, Int>>;
      Divide(pair, step) ==
        LET divisor == pair[2]
        IN IF divisor = 0 THEN pair
           ELSE LET over == pair[1] % divisor
                IN <<divisor, IF over > divisor - over THEN divisor - over ELSE over>>
      \* @type: (<<Int, Int>>, Int) => <<Int, Int>>;
      DivideNineTimes(pair, round) == ApaFoldSeqLeft(Divide, pair, <<1, 2, 3, 4, 5, 6, 7, 8, 9>>)
  IN ApaFoldSeqLeft(DivideNineTimes, <<Absolute(a), Absolute(b)>>, <<1, 2, 3>>)[1]

\* @type: Int => Bool;
IntIsEven(n) == n % 2 = 0

\* @type: Int => Bool;
IntIsEvenFun(n) == IntIsEven(n)

-----------------------------------------------------------------------------
\* Sequences

\* @type: Seq(Int) => Int;
SeqSum(s) == ApaFoldSeqLeft(Add, 0, s)

\* @type: Seq(Int) => Int;
SeqSumLetRec(s) == SeqSum(s)

\* @type: Seq(Int) => Int;
SeqSumFun(s) == SeqSum(s)

\* @type: Seq(a) => Seq(a);
SeqReverse(s) ==
  LET \* @type: (Seq(a), a) => Seq(a);
      Prepend(reversed, x) == <<x>> \o reversed
  IN ApaFoldSeqLeft(Prepend, <<>>, s)

\* @type: Seq(a) => Seq(a);
SeqReverseFun(s) == SeqReverse(s)

\* @type: Seq(a) => Set(a);
SeqToSet(s) ==
  LET \* @type: (Set(a), a) => Set(a);
      Include(seen, x) == seen \cup {x}
  IN ApaFoldSeqLeft(Include, {}, s)

\* @type: Seq(Seq(a)) => Seq(a);
SeqFlatten(s) ==
  LET \* @type: (Seq(a), Seq(a)) => Seq(a);
      Join(joined, part) == joined \o part
  IN ApaFoldSeqLeft(Join, <<>>, s)

\* @type: Seq(Int) => Seq(Int);
SeqMapDouble(s) ==
  LET \* @type: (Seq(Int), Int) => Seq(Int);
      AppendDouble(doubled, x) == Append(doubled, 2 * x)
  IN ApaFoldSeqLeft(AppendDouble, <<>>, s)

\* @type: Seq(Int) => Seq(Int);
SeqMapDoubleHO(s) == SeqMapDouble(s)

\* @type: Seq(Int) => Seq(Int);
SeqFilterPositive(s) ==
  LET \* @type: (Seq(Int), Int) => Seq(Int);
      Keep(kept, x) == IF x > 0 THEN Append(kept, x) ELSE kept
  IN ApaFoldSeqLeft(Keep, <<>>, s)

\* @type: (Seq(a), a) => Int;
SeqCountOf(s, x) ==
  LET \* @type: (Int, a) => Int;
      Count(zero, sought) ==
        LET \* @type: (Int, a) => Int;
            Tally(count, item) == IF item = sought THEN count + 1 ELSE count
        IN ApaFoldSeqLeft(Tally, zero, s)
  IN ApaFoldSeqLeft(Count, 0, <<x>>)

\* The state is <<sorted so far, an item was seen, the last item seen>>.
\* @type: Seq(Int) => Bool;
SeqIsSorted(s) ==
  LET \* @type: (<<Bool, Bool, Int>>, Int) => <<Bool, Bool, Int>>;
      Compare(state, x) == <<state[1] /\ (state[2] => state[3] <= x), TRUE, x>>
  IN ApaFoldSeqLeft(Compare, <<TRUE, FALSE, 0>>, s)[1]

\* One pass that writes out the smaller of two items and carries the larger,
\* so the capacity grows by one.
\* @type: (Seq(Int), Int) => Seq(Int);
InsertSorted(sorted, x) ==
  LET \* @type: (<<Seq(Int), Int>>, Int) => <<Seq(Int), Int>>;
      Carry(state, y) ==
        <<Append(state[1], IF y < state[2] THEN y ELSE state[2]), Larger(y, state[2])>>
      \* @type: <<Seq(Int), Int>>;
      passed == ApaFoldSeqLeft(Carry, <<<<>>, x>>, sorted)
  IN Append(passed[1], passed[2])

\* @type: Seq(Int) => Seq(Int);
SeqInsertionSort(s) == ApaFoldSeqLeft(InsertSorted, <<>>, s)

\* @type: Seq(a) => Bool;
SeqEvenLength(s) == Len(s) % 2 = 0

-----------------------------------------------------------------------------
\* Sets

\* @type: Set(Int) => Int;
SetSum(S) == ApaFoldSet(Add, 0, S)

\* @type: Set(Int) => Int;
SetSumLetRec(S) == SetSum(S)

\* @type: Set(Int) => Int;
SetSumFun(S) == SetSum(S)

\* @type: Set(Int) => Int;
SetSumHO(S) == SetSum(S)

\* @type: Set(a) => Int;
SetCount(S) == Cardinality(S)

\* @type: Set(Set(a)) => Set(a);
SetUnionAll(S) == UNION S

\* The map makes Apalache list the subsets: it cannot compare a bare SUBSET.
\* @type: Set(a) => Set(Set(a));
SetPowerset(S) == {part : part \in SUBSET S}

\* @type: Set(a) => Set(Set(a));
SetPowersetFun(S) == SetPowerset(S)

\* @type: (Set(Int), Int) => Int;
SetMaxWith(S, d) == ApaFoldSet(Larger, d, S)

\* @type: Set(Int) => Bool;
SetAllPositive(S) == \A x \in S : x > 0

\* @type: Set(Int) => Set(Int);
SetMapDouble(S) == {2 * x : x \in S}

\* @type: Set(Int) => Set(Int);
SetFilterPositive(S) == {x \in S : x > 0}

\* @type: Set(Int) => Seq(Int);
SetToSortedSeq(S) == ApaFoldSet(InsertSorted, <<>>, S)

\* @type: Set(Int) => Set(Int);
SetTriangles(S) == {IntTriangle(x) : x \in S}

-----------------------------------------------------------------------------
\* Functions

\* @type: (a -> Int) => Int;
FunSumValues(f) ==
  LET \* @type: (Int, a -> Int) => Int;
      Total(zero, g) ==
        LET \* @type: (Int, a) => Int;
            AddAt(total, key) == total + g[key]
        IN ApaFoldSet(AddAt, zero, DOMAIN g)
  IN ApaFoldSeqLeft(Total, 0, <<f>>)

\* @type: (a -> Int) => (a -> Int);
FunIncrementAll(f) ==
  LET \* @type: (a -> Int, Int) => (a -> Int);
      Raise(g, amount) == [key \in DOMAIN g |-> g[key] + amount]
  IN ApaFoldSeqLeft(Raise, f, <<1>>)

\* @type: (a -> Int) => (a -> Int);
FunIncrementAllFun(f) == FunIncrementAll(f)

\* @type: Set(Int) => (Int -> Int);
FunTriangles(S) == [x \in S |-> IntTriangle(x)]

\* @type: Set(Int) => (Int -> Int);
FunTrianglesFun(S) == FunTriangles(S)

-----------------------------------------------------------------------------
\* Relations

\* The ends of the paths from origin. Each round reaches one more edge at least,
\* until none is left, and filters the same edges, so the capacity stays.
\* @type: (Set(<<a, a>>), a) => Set(a);
EndsFrom(edges, origin) ==
  LET \* @type: (Set(<<a, a>>), <<a, a>>) => Set(<<a, a>>);
      Extend(reached, round) ==
        {edge \in edges : edge[1] = origin \/ \E earlier \in reached : earlier[2] = edge[1]}
  IN {edge[2] : edge \in ApaFoldSet(Extend, {}, edges)}

\* @type: Set(<<a, a>>) => Set(<<a, a>>);
TransitiveClosure(R) ==
  UNION {UNION {{edge[1]} \X EndsFrom(edges, edge[1]) : edge \in edges} : edges \in {R}}

\* @type: Set(<<a, a>>) => Set(<<a, a>>);
TransitiveClosureFun(R) == TransitiveClosure(R)

\* @type: (Set(<<a, a>>), a) => Set(a);
Reachable(R, x) == UNION {EndsFrom(edges, origin) : edges \in {R}, origin \in {x}}
=============================================================================
