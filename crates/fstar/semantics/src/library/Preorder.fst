(* FStar.Preorder *)

type predicate (a:Type) = a -> prop
type relation (a:Type) = a -> predicate a

let reflexive (#a:Type) (related:relation a) : prop = forall x. related x x

let transitive (#a:Type) (related:relation a) : prop =
  forall x y. related x y ==> (forall z. related y z ==> related x z)

let preorder_rel (#a:Type) (related:relation a) : prop = reflexive related /\ transitive related
type preorder (a:Type) = related:relation a{preorder_rel related}

let stable (#a:Type) (holds:predicate a) (related:relation a) : prop =
  forall x. holds x ==> (forall y. related x y ==> holds y)
