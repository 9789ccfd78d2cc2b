---- MODULE Json ----
(* Only TLC converts and reads JSON: here each result is some choice. *)

ToJson(value) == CHOOSE text \in STRING : TRUE
ToJsonArray(value) == CHOOSE text \in STRING : TRUE
ToJsonObject(value) == CHOOSE text \in STRING : TRUE
JsonSerialize(file, value) == TRUE
ndJsonSerialize(file, value) == TRUE
JsonDeserialize(file) == CHOOSE value : TRUE
ndJsonDeserialize(file) == CHOOSE value : TRUE
====
