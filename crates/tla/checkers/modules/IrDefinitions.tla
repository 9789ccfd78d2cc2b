---------------------------- MODULE IrDefinitions ----------------------------
(* The standard operators that Apalache's IR has no name for, or that its    *)
(* JSON reader does not know.                                                *)

EXTENDS Sequences, Apalache

\* @type: (Seq(a), a => Bool) => Seq(a);
IrSelectSeq(sequence, Test(_)) ==
  LET \* @type: (Seq(a), a) => Seq(a);
      Keep(kept, item) == IF Test(item) THEN Append(kept, item) ELSE kept
  IN ApaFoldSeqLeft(Keep, <<>>, sequence)

\* @type: ((a, Int) => a, Int, a) => a;
IrRepeat(Step(_, _), count, start) ==
  LET \* @type: Int => Int;
      Same(index) == index
  IN ApaFoldSeqLeft(Step, start, MkSeq(count, Same))

\* @type: (a, b) => (a -> b);
IrMapsTo(key, image) == [only \in {key} |-> image]

\* @type: (a -> b, a -> b) => (a -> b);
IrMerge(first, second) ==
  LET \* @type: a -> b;
      front == first
      \* @type: a -> b;
      back == second
  IN [key \in DOMAIN front \cup DOMAIN back |->
        IF key \in DOMAIN front THEN front[key] ELSE back[key]]
==============================================================================
