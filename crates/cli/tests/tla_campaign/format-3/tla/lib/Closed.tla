---- MODULE Closed ----
EXTENDS FiniteSets
\* @type: Set(a) => Int;
Size(S) == Cardinality(S)
====
