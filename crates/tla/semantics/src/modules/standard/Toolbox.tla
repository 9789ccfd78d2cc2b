---- MODULE Toolbox ----
(* These have values only within the Toolbox's trace explorer. *)

_TETrace == CHOOSE states : TRUE
_TEPosition == CHOOSE position : TRUE
====
