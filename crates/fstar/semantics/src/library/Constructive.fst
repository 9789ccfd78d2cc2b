(* FStar.Constructive: proofs as data. *)

type cand (p q:Type) = | Conj : h1:p -> h2:q -> cand p q
type cor (p q:Type) = | IntroL : h:p -> cor p q | IntroR : h:q -> cor p q
noeq type cexists (#a:Type) (p:a -> Type) = | ExIntro : x:a -> h:p x -> cexists p
type ceq (#a:Type) (x:a) : a -> Type = | Refl : ceq x x
type ctrue = | I
type cfalse =
type cimp (p q:Type) = p -> q
type ciff (p q:Type) = cand (cimp p q) (cimp q p)
type cnot (p:Type) = cimp p cfalse
