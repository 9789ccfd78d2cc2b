---- MODULE Faulty ----
EXTENDS Integers
RECURSIVE Size(_)
Size(S) == IF S = {} THEN 1 ELSE 1 + Size(S \ {CHOOSE x \in S : TRUE})
====
