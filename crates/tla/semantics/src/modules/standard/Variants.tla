---- MODULE Variants ----
(* The other operators of this module are built in. *)

\* @type: UNIT;
UNIT == "U_OF_UNIT"
====
