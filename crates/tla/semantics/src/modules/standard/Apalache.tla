---- MODULE Apalache ----
(* The other operators of this module are built in. *)
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences

\* @type: (Int -> a, Int, Int) => Seq(a);
FunAsSeq(function, length, capacity) ==
    SubSeq(MkSeq(IF length < capacity THEN length ELSE capacity, LAMBDA index : function[index]), 1, length)
====
