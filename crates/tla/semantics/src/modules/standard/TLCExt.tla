---- MODULE TLCExt ----
(* What depends on the state of a running TLC is some choice. *)
LOCAL INSTANCE TLC

AssertEq(one, other) == one = other
AssertError(message, expression) == CHOOSE fails \in BOOLEAN : TRUE
CounterExample == CHOOSE graph : TRUE
PickSuccessor(expression) == CHOOSE picked \in BOOLEAN : TRUE
TLCCache(expression, closure) == expression
TLCDefer(expression) == TRUE
TLCEvalDefinition(name) == CHOOSE value : TRUE
TLCFP(value) == CHOOSE fingerprint : TRUE
TLCGetOrDefault(register, default) == CHOOSE value \in {TLCGet(register), default} : TRUE
TLCGetAndSet(register, Combine(_, _), value, default) == TLCGetOrDefault(register, default)
TLCModelValue(name) == CHOOSE value : TRUE
TLCNoOp(value) == value
ToTrace(graph) == CHOOSE states : TRUE
Trace == CHOOSE states : TRUE
====
