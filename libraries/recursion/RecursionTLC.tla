---------------------------- MODULE RecursionTLC ----------------------------
(* The recursive side of the recursion library. Each operator equals the one *)
(* of the same name in RecursionApalache.                                    *)
(*                                                                           *)
(* A suffix names the mechanism: LetRec is LET RECURSIVE, Fun a recursive    *)
(* function, and HO a recursive helper with an operator parameter.           *)

EXTENDS Integers, Sequences, FiniteSets

Confine(n, limit) == IF n > limit THEN limit ELSE IF n > 0 THEN n ELSE 0
Magnitude(n) == IF n >= 0 THEN n ELSE -n
AnyOf(S) == CHOOSE member \in S : TRUE

-----------------------------------------------------------------------------
\* Integers

IntTriangle(n) ==
  LET RECURSIVE Stack(_)
      Stack(rows) == IF rows > 0 THEN Stack(rows - 1) + rows ELSE 0
  IN Stack(Confine(n, 30))

IntTriangleFun(n) ==
  LET stack[rows \in Nat] == IF rows > 0 THEN stack[rows - 1] + rows ELSE 0
  IN stack[Confine(n, 30)]

RECURSIVE IntPow2(_)
IntPow2(n) == IF n > 0 THEN IntPow2(Confine(n, 20) - 1) * 2 ELSE 1

PowersOfTwo[exponent \in Nat] == IF exponent > 0 THEN PowersOfTwo[exponent - 1] * 2 ELSE 1
IntPow2Fun(n) == PowersOfTwo[Confine(n, 20)]

IntFactorial(n) ==
  LET product[k \in 0..12] == IF k > 1 THEN product[k - 1] * k ELSE 1
  IN product[Confine(n, 12)]

IntFactorialTableFun(n) ==
  LET table[k \in 0..Confine(n, 12)] == IF k > 1 THEN table[k - 1] * k ELSE 1
  IN table

RECURSIVE Fibonacci(_)
Fibonacci(k) == IF k > 1 THEN Fibonacci(k - 2) + Fibonacci(k - 1) ELSE k
IntFib(n) == Fibonacci(Confine(n, 20))

IntFibFun(n) ==
  LET fibonacci[k \in 0..20] == IF k > 1 THEN fibonacci[k - 2] + fibonacci[k - 1] ELSE k
  IN fibonacci[Confine(n, 20)]

IntBinomialFun(n, k) ==
  LET row == Confine(n, 12)
      pascal[r \in 0..12, c \in 0..12] ==
        IF c \in {0, r} THEN 1 ELSE pascal[r - 1, c - 1] + pascal[r - 1, c]
  IN IF k \in 0..row THEN pascal[row, k] ELSE 0

IntDigitSum(n) ==
  LET RECURSIVE Digits(_)
      Digits(m) == IF m > 9 THEN Digits(m \div 10) + (m % 10) ELSE m
  IN Digits(Magnitude(n))

RECURSIVE Euclid(_, _)
Euclid(a, b) == IF b > 0 THEN Euclid(b, a % b) ELSE a
IntGcd(a, b) == Euclid(Magnitude(a), Magnitude(b))

RECURSIVE CountsDownEven(_), CountsDownOdd(_)
CountsDownEven(k) == IF k > 0 THEN CountsDownOdd(k - 1) ELSE TRUE
CountsDownOdd(k) == IF k > 0 THEN CountsDownEven(k - 1) ELSE FALSE
IntIsEven(n) == CountsDownEven(n % 64)

IntIsEvenFun(n) ==
  LET parity[k \in 0..7] ==
        IF k = 0 THEN [even |-> TRUE, odd |-> FALSE]
        ELSE LET below == parity[k - 1] IN [even |-> below.odd, odd |-> below.even]
  IN parity[n % 8].even

-----------------------------------------------------------------------------
\* Sets

RECURSIVE SetSum(_)
SetSum(S) == IF S # {} THEN LET x == AnyOf(S) IN SetSum(S \ {x}) + x ELSE 0

SetSumLetRec(S) ==
  LET RECURSIVE Total(_)
      Total(rest) ==
        IF rest # {} THEN LET x == CHOOSE y \in rest : TRUE IN Total(rest \ {x}) + x ELSE 0
  IN Total(S)

SetSumFun(S) ==
  LET total[part \in SUBSET S] ==
        IF part # {} THEN LET x == AnyOf(part) IN total[part \ {x}] + x ELSE 0
  IN total[S]

RECURSIVE CombineAll(_, _, _)
CombineAll(Combine(_, _), neutral, S) ==
  IF S # {} THEN LET x == AnyOf(S) IN Combine(CombineAll(Combine, neutral, S \ {x}), x)
  ELSE neutral
SetSumHO(S) == CombineAll(LAMBDA total, x : total + x, 0, S)

RECURSIVE SetCount(_)
SetCount(S) == IF S # {} THEN SetCount(S \ {AnyOf(S)}) + 1 ELSE 0

RECURSIVE SetUnionAll(_)
SetUnionAll(S) == IF S # {} THEN LET part == AnyOf(S) IN SetUnionAll(S \ {part}) \cup part ELSE {}

RECURSIVE SetPowerset(_)
SetPowerset(S) ==
  IF S = {} THEN {{}}
  ELSE LET x == AnyOf(S)
           without == SetPowerset(S \ {x})
       IN without \cup {part \cup {x} : part \in without}

SetPowersetFun(S) ==
  LET subsets[part \in SUBSET S] ==
        IF part = {} THEN {{}}
        ELSE LET x == AnyOf(part)
             IN UNION {{smaller, smaller \cup {x}} : smaller \in subsets[part \ {x}]}
  IN subsets[S]

RECURSIVE SetMaxWith(_, _)
SetMaxWith(S, d) ==
  IF S # {} THEN LET x == AnyOf(S) IN SetMaxWith(S \ {x}, IF x > d THEN x ELSE d) ELSE d

RECURSIVE SetAllPositive(_)
SetAllPositive(S) ==
  IF S # {} THEN LET x == AnyOf(S) IN x > 0 /\ SetAllPositive(S \ {x}) ELSE TRUE

RECURSIVE SetMapDouble(_)
SetMapDouble(S) == IF S # {} THEN LET x == AnyOf(S) IN SetMapDouble(S \ {x}) \cup {x + x} ELSE {}

RECURSIVE SetFilterPositive(_)
SetFilterPositive(S) ==
  IF S = {} THEN {}
  ELSE LET x == AnyOf(S) IN SetFilterPositive(S \ {x}) \cup (IF x > 0 THEN {x} ELSE {})

RECURSIVE SetToSortedSeq(_)
SetToSortedSeq(S) ==
  IF S = {} THEN <<>>
  ELSE LET least == CHOOSE x \in S : ~ \E y \in S : y < x
       IN <<least>> \o SetToSortedSeq(S \ {least})

SetTriangles(S) ==
  { LET RECURSIVE From(_)
        From(row) == IF row > Confine(x, 30) THEN 0 ELSE row + From(row + 1)
    IN From(1)
    : x \in S }

-----------------------------------------------------------------------------
\* Sequences

RECURSIVE SeqSum(_)
SeqSum(s) == IF Len(s) > 0 THEN Head(s) + SeqSum(Tail(s)) ELSE 0

SeqSumLetRec(s) ==
  LET RECURSIVE Gather(_, _)
      Gather(total, rest) == IF rest # <<>> THEN Gather(total + Head(rest), Tail(rest)) ELSE total
  IN Gather(0, s)

SeqSumFun(s) ==
  LET upTo[i \in 0..Len(s)] == IF i > 0 THEN upTo[i - 1] + s[i] ELSE 0
  IN upTo[Len(s)]

RECURSIVE SeqReverse(_)
SeqReverse(s) == IF s # <<>> THEN Append(SeqReverse(Tail(s)), Head(s)) ELSE <<>>

SeqReverseFun(s) ==
  LET suffixes == {SubSeq(s, start, Len(s)) : start \in 1..(Len(s) + 1)}
      reversed[suffix \in suffixes] ==
        IF Len(suffix) > 0 THEN reversed[Tail(suffix)] \o <<Head(suffix)>> ELSE <<>>
  IN reversed[s]

RECURSIVE SeqToSet(_)
SeqToSet(s) == IF Len(s) > 0 THEN SeqToSet(Tail(s)) \cup {Head(s)} ELSE {}

RECURSIVE SeqFlatten(_)
SeqFlatten(s) == IF Len(s) > 0 THEN Head(s) \o SeqFlatten(Tail(s)) ELSE <<>>

RECURSIVE SeqMapDouble(_)
SeqMapDouble(s) == IF s # <<>> THEN <<Head(s) * 2>> \o SeqMapDouble(Tail(s)) ELSE <<>>

RECURSIVE ChangeAll(_, _)
ChangeAll(Change(_), s) ==
  IF Len(s) > 0 THEN Append(ChangeAll(Change, SubSeq(s, 1, Len(s) - 1)), Change(s[Len(s)]))
  ELSE <<>>
SeqMapDoubleHO(s) == ChangeAll(LAMBDA x : x + x, s)

RECURSIVE SeqFilterPositive(_)
SeqFilterPositive(s) ==
  CASE Len(s) = 0 -> <<>>
    [] Len(s) > 0 /\ Head(s) > 0 -> <<Head(s)>> \o SeqFilterPositive(Tail(s))
    [] OTHER -> SeqFilterPositive(Tail(s))

RECURSIVE SeqCountOf(_, _)
SeqCountOf(s, x) ==
  IF Len(s) > 0 THEN SeqCountOf(Tail(s), x) + (IF Head(s) = x THEN 1 ELSE 0) ELSE 0

RECURSIVE SeqIsSorted(_)
SeqIsSorted(s) == Len(s) > 1 => (s[1] <= s[2] /\ SeqIsSorted(Tail(s)))

RECURSIVE Place(_, _)
Place(x, sorted) ==
  IF Len(sorted) > 0 /\ Head(sorted) < x THEN <<Head(sorted)>> \o Place(x, Tail(sorted))
  ELSE <<x>> \o sorted

RECURSIVE SeqInsertionSort(_)
SeqInsertionSort(s) == IF Len(s) > 0 THEN Place(Head(s), SeqInsertionSort(Tail(s))) ELSE <<>>

RECURSIVE SeqEvenLength(_), HasOddLength(_)
SeqEvenLength(s) == IF s # <<>> THEN HasOddLength(Tail(s)) ELSE TRUE
HasOddLength(s) == IF s # <<>> THEN SeqEvenLength(Tail(s)) ELSE FALSE

-----------------------------------------------------------------------------
\* Functions

FunSumValues(f) ==
  LET RECURSIVE Over(_)
      Over(keys) == IF keys # {} THEN LET key == AnyOf(keys) IN Over(keys \ {key}) + f[key] ELSE 0
  IN Over(DOMAIN f)

FunIncrementAll(f) ==
  LET RECURSIVE Raise(_, _)
      Raise(g, keys) ==
        IF keys = {} THEN g
        ELSE LET key == AnyOf(keys) IN Raise([g EXCEPT ![key] = @ + 1], keys \ {key})
  IN Raise(f, DOMAIN f)

FunIncrementAllFun(f) ==
  LET raised[keys \in SUBSET (DOMAIN f)] ==
        IF keys = {} THEN f
        ELSE LET key == AnyOf(keys) IN [raised[keys \ {key}] EXCEPT ![key] = @ + 1]
  IN raised[DOMAIN f]

FunTriangles(S) ==
  [x \in S |->
    LET RECURSIVE From(_)
        From(row) == IF row > Confine(x, 30) THEN 0 ELSE row + From(row + 1)
    IN From(1)]

FunTrianglesFun(S) ==
  [x \in S |->
    LET stack[rows \in 0..Confine(x, 30)] == IF rows > 0 THEN stack[rows - 1] + rows ELSE 0
    IN stack[Confine(x, 30)]]

-----------------------------------------------------------------------------
\* Relations

\* The pairs joined by an edge of P and then one of Q.
Compose(P, Q) == UNION {{<<p[1], q[2]>> : q \in {edge \in Q : edge[1] = p[2]}} : p \in P}

RECURSIVE TransitiveClosure(_)
TransitiveClosure(R) ==
  LET shortcuts == Compose(R, R)
  IN IF shortcuts \subseteq R THEN R ELSE TransitiveClosure(R \cup shortcuts)

\* A shortest path uses no edge twice, so it has at most Cardinality(R) edges.
TransitiveClosureFun(R) ==
  LET within[edges \in 0..Cardinality(R)] ==
        IF edges > 0 THEN R \cup Compose(within[edges - 1], R) ELSE {}
  IN within[Cardinality(R)]

Reachable(R, x) ==
  LET RECURSIVE Explore(_, _)
      Explore(frontier, seen) ==
        LET fresh == {edge[2] : edge \in {e \in R : e[1] \in frontier}} \ seen
        IN IF fresh # {} THEN Explore(fresh, seen \cup fresh) ELSE seen
  IN Explore({x}, {})
=============================================================================
