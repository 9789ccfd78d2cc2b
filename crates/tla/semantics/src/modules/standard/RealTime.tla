---- MODULE RealTime ----
(* The timing conditions of "Specifying Systems", chapter 9. *)
EXTENDS Reals
VARIABLE now

RTBound(action, subscript, earliest, latest) ==
    \EE timer :
        LET restarts == <<action>>_subscript \/ ~(ENABLED <<action>>_subscript)'
            counts == timer' = (IF restarts THEN 0 ELSE timer + (now' - now))
        IN  /\ timer = 0
            /\ [][counts]_<<timer, subscript, now>>
            /\ [](timer <= latest)
            /\ [][action => earliest <= timer]_subscript

RTnow(subscript) ==
    LET advances == now' \in Real /\ now < now' /\ UNCHANGED subscript
    IN  /\ now \in Real
        /\ [][advances]_now
        /\ \A moment \in Real : WF_now(advances /\ moment < now')
====
