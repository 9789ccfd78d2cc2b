---- MODULE Bags ----
(* A bag maps each of its elements to a positive number of copies. *)
EXTENDS TLC
LOCAL INSTANCE Naturals
LOCAL INSTANCE Apalache

\* @type: (a -> Int) => Bool;
IsABag(bag) == \A element \in DOMAIN bag : bag[element] \in Nat /\ bag[element] > 0

\* @type: (a -> Int) => Set(a);
BagToSet(bag) == DOMAIN bag

\* @type: (Set(a)) => (a -> Int);
SetToBag(elements) == [element \in elements |-> 1]

\* @type: (a, a -> Int) => Bool;
BagIn(element, bag) == element \in DOMAIN bag

\* @type: () => (a -> Int);
EmptyBag == [element \in {} |-> 1]

\* @type: (a, a -> Int) => Int;
CopiesIn(element, bag) == IF element \in DOMAIN bag THEN bag[element] ELSE 0

\* @type: (a -> Int, a -> Int) => (a -> Int);
one (+) other ==
    [element \in DOMAIN one \cup DOMAIN other |->
        CopiesIn(element, one) + CopiesIn(element, other)]

\* @type: (a -> Int, a -> Int) => (a -> Int);
one (-) other ==
    [element \in {kept \in DOMAIN one : one[kept] > CopiesIn(kept, other)} |->
        one[element] - CopiesIn(element, other)]

\* @type: (a -> Int, a -> Int) => Bool;
one \sqsubseteq other ==
    \A element \in DOMAIN one : element \in DOMAIN other /\ one[element] <= other[element]

\* @type: (Set(a -> Int)) => (a -> Int);
BagUnion(bags) == ApaFoldSet(LAMBDA total, bag : total (+) bag, EmptyBag, bags)

\* @type: (a -> Int) => Int;
BagCardinality(bag) == ApaFoldSet(LAMBDA total, element : total + bag[element], 0, DOMAIN bag)

\* @type: ((a) => b, a -> Int) => (b -> Int);
BagOfAll(Image(_), bag) ==
    [image \in {Image(element) : element \in DOMAIN bag} |->
        ApaFoldSet(
            LAMBDA total, element : total + bag[element],
            0,
            {element \in DOMAIN bag : Image(element) = image})]

\* @type: (a -> Int) => Set(a -> Int);
SubBag(bag) ==
    ApaFoldSet(
        LAMBDA parts, element :
            parts \cup {part (+) (element :> copies) : part \in parts, copies \in 1..bag[element]},
        {EmptyBag},
        DOMAIN bag)
====
