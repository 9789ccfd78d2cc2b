------------------------------ MODULE Apalache ------------------------------
(* Apalache's operators, defined for TLC. Apalache itself never reads this.  *)
(*                                                                           *)
(* TLC passes arguments unevaluated and may evaluate them at every use, but  *)
(* a bound identifier always holds a value. So whatever is used twice is     *)
(* bound first: CHOOSE r \in {F(x) : x \in {e}} : TRUE is F(e), with e       *)
(* evaluated once.                                                           *)

LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences

\* Hints to Apalache's solver, which leave the meaning as it is.
target := source == target = source
Skolem(formula) == formula
Expand(set) == set
ConstCardinality(formula) == formula

Guess(set) == CHOOSE member \in set : TRUE

\* Gen stands for any value of a type, so evaluating it in TLC is an error.
Gen(size) == CHOOSE member \in {} : TRUE

SetAsFun(set) ==
  CHOOSE result \in
    { [key \in {pair[1] : pair \in pairs} |-> (CHOOSE pair \in pairs : pair[1] = key)[2]]
      : pairs \in {set} } : TRUE

MkSeq(length, Item(_)) == [index \in 1..length |-> Item(index)]

FunAsSeq(function, length, capacity) ==
  CHOOSE result \in
    { [index \in 1..(IF wanted < limit THEN wanted ELSE limit) |-> items[index]]
      : items \in {function}, wanted \in {length}, limit \in {capacity} } : TRUE

ApaFoldSet(Step(_, _), start, set) ==
  LET RECURSIVE Visit(_, _)
      Take(sofar, rest, member) ==
        CHOOSE result \in
          { Visit(next, others)
            : next \in {Step(sofar, member)}, others \in {rest \ {member}} } : TRUE
      Visit(sofar, rest) ==
        IF rest = {} THEN sofar
        ELSE CHOOSE result \in
          {Take(sofar, rest, member) : member \in {CHOOSE any \in rest : TRUE}} : TRUE
  IN CHOOSE result \in {Visit(first, all) : first \in {start}, all \in {set}} : TRUE

ApaFoldSeqLeft(Step(_, _), start, sequence) ==
  LET RECURSIVE Visit(_, _, _)
      Visit(sofar, items, index) ==
        IF index > Len(items) THEN sofar
        ELSE CHOOSE result \in
          { Visit(next, items, after)
            : next \in {Step(sofar, items[index])}, after \in {index + 1} } : TRUE
  IN CHOOSE result \in {Visit(first, all, 1) : first \in {start}, all \in {sequence}} : TRUE

Repeat(Step(_, _), count, start) == ApaFoldSeqLeft(Step, start, [index \in 1..count |-> index])
=============================================================================
