------------------------------- MODULE Cases -------------------------------
(* The definitions that the cases in this folder may use.                  *)
EXTENDS Integers, Sequences, FiniteSets, Bags, TLC, Apalache, Variants

First(a, b) == a
Choice(c, a, b) == IF c THEN a ELSE b
Twice(F(_), x) == F(F(x))
Plus(a, b) == a + b
Max(a, b) == IF a > b THEN a ELSE b
Pick(S) == CHOOSE x \in S : TRUE
Broken == 1 \div 0

RECURSIVE Forever(_)
Forever(n) == Forever(n + 1)

RECURSIVE Factorial(_)
Factorial(n) == Choice(n = 0, 1, n * Factorial(n - 1))

RECURSIVE Fibonacci(_)
Fibonacci(n) == IF n < 2 THEN n ELSE Fibonacci(n - 1) + Fibonacci(n - 2)

RECURSIVE Depth(_)
Depth(n) == IF n = 0 THEN 0 ELSE 1 + Depth(n - 1)

RECURSIVE CountUp(_, _)
CountUp(n, total) == IF n = 0 THEN total ELSE CountUp(n - 1, total + 1)

RECURSIVE Ackermann(_, _)
Ackermann(m, n) ==
  CASE m = 0 -> n + 1
    [] m > 0 /\ n = 0 -> Ackermann(m - 1, 1)
    [] OTHER -> Ackermann(m - 1, Ackermann(m, n - 1))

RECURSIVE IsEven(_), IsOdd(_)
IsEven(n) == n = 0 \/ IsOdd(n - 1)
IsOdd(n) == n # 0 /\ IsEven(n - 1)

RECURSIVE Wrap(_)
Wrap(n) == IF n = 0 THEN {} ELSE {Wrap(n - 1)}

RECURSIVE Doubled(_)
Doubled(n) == IF n = 0 THEN 0 ELSE LET half == Doubled(n - 1) IN <<half, half>>

Square[n \in Nat] == IF n = 0 THEN 0 ELSE Square[n - 1] + 2 * n - 1
Window(width) == LET f == [n \in Nat |-> Square[n + width]] IN f[1] - f[0]

RECURSIVE Sum(_)
Sum(S) == IF S = {} THEN 0 ELSE LET x == CHOOSE y \in S : TRUE IN x + Sum(S \ {x})

RECURSIVE SumOnto(_, _)
SumOnto(S, total) == IF S = {} THEN total ELSE SumOnto(S \ {Pick(S)}, total + Pick(S))

RECURSIVE Product(_)
Product(S) == IF Cardinality(S) = 0 THEN 1 ELSE Pick(S) * Product(S \ {Pick(S)})

RECURSIVE Reduce(_, _, _)
Reduce(Op(_, _), S, start) ==
  IF S = {} THEN start ELSE LET x == Pick(S) IN Reduce(Op, S \ {x}, Op(start, x))

RECURSIVE AllPositive(_)
AllPositive(S) == S = {} \/ (Pick(S) > 0 /\ AllPositive(S \ {Pick(S)}))

RECURSIVE Mean(_, _, _)
Mean(S, total, count) ==
  IF S = {} THEN total \div count
  ELSE LET x == Pick(S)
           rest == S \ {x}
       IN Mean(rest, total + x, count + 1)

RECURSIVE Subsets(_)
Subsets(S) ==
  IF S = {} THEN {{}}
  ELSE LET x == Pick(S)
           smaller == Subsets(S \ {x})
       IN smaller \cup {T \cup {x} : T \in smaller}

RECURSIVE Listed(_)
Listed(S) == IF S = {} THEN <<>> ELSE <<Pick(S)>> \o Listed(S \ {Pick(S)})

RECURSIVE Alternating(_)
Alternating(S) == IF S = {} THEN 0 ELSE Pick(S) - Alternating(S \ {Pick(S)})

RECURSIVE Gcd(_, _)
Gcd(a, b) == IF b = 0 THEN a ELSE Gcd(b, a % b)

RECURSIVE GcdOf(_)
GcdOf(S) == IF S = {} THEN 0 ELSE Gcd(Pick(S), GcdOf(S \ {Pick(S)}))
=============================================================================
