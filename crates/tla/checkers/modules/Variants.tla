------------------------------ MODULE Variants ------------------------------
(* Apalache's variants, defined for TLC: a variant is a record of a tag and  *)
(* a value.                                                                  *)
(*                                                                           *)
(* TLC compares records field by field, in the order in which it first read  *)
(* the fields' names, and refuses to compare values of different kinds. So   *)
(* a module that mixes variants must not spell the second field's name       *)
(* before the first's.                                                       *)

UNIT == "U_OF_UNIT"

Variant(name, payload) == [tag |-> name, value |-> payload]

VariantTag(variant) == variant.tag

VariantFilter(name, variants) ==
  {variant.value : variant \in {candidate \in variants : candidate.tag = name}}

VariantGetOrElse(name, variant, default) ==
  IF variant.tag = name THEN variant.value ELSE default

\* Under another tag the result is undefined, which TLC reports.
VariantGetUnsafe(name, variant) == CASE variant.tag = name -> variant.value
=============================================================================
