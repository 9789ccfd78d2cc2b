(* FStar.Seq. A sequence is a list, so structural equality is extensional. *)
module L = FStar.List.Tot.Base

abstract type seq (a:Type) = | MkSeq : items:list a -> seq a

let seq_of_list (#a:Type) (l:list a) : seq a = MkSeq l
let seq_to_list (#a:Type) (s:seq a) : list a = s.items
let of_list (#a:Type) (l:list a) : seq a = MkSeq l
let createL (#a:Type) (l:list a) : seq a = MkSeq l
let length (#a:Type) (s:seq a) : nat = L.length s.items
type lseq (a:Type) (n:nat) = s:seq a{length s = n}

let empty (#a:Type) : seq a = MkSeq []
let createEmpty (#a:Type) : seq a = MkSeq []
let index (#a:Type) (s:seq a) (i:nat{i < length s}) : a = Some?.v (L.nth s.items i)

let init (#a:Type) (n:nat) (item:int -> a) : seq a =
  let rec from (i:int) : list a = if i >= n then [] else item i :: from (i + 1) in
  MkSeq (from 0)

let init_ghost (#a:Type) (n:nat) (item:int -> GTot a) : GTot (seq a) = init n item
let create (#a:Type) (n:nat) (x:a) : seq a = init n (fun _ -> x)

let upd (#a:Type) (s:seq a) (i:nat{i < length s}) (x:a) : seq a =
  MkSeq (L.mapi (fun position old -> if position = i then x else old) s.items)

let append (#a:Type) (front back:seq a) : seq a = MkSeq (L.append front.items back.items)
let ( @| ) (#a:Type) (front back:seq a) : seq a = append front back

let slice (#a:Type) (s:seq a) (i:nat) (j:nat{i <= j && j <= length s}) : seq a =
  MkSeq (snd (L.splitAt i (fst (L.splitAt j s.items))))

let equal (#a:Type) (left right:seq a) : prop = left == right
let eq (#a:eqtype) (left right:seq a) : bool = left = right
let cons (#a:Type) (x:a) (s:seq a) : seq a = MkSeq (x :: s.items)
let snoc (#a:Type) (s:seq a) (x:a) : seq a = append s (MkSeq [x])
let head (#a:Type) (s:seq a{length s > 0}) : a = L.hd s.items
let tail (#a:Type) (s:seq a{length s > 0}) : seq a = MkSeq (L.tl s.items)
let last (#a:Type) (s:seq a{length s > 0}) : a = L.last s.items
let un_snoc (#a:Type) (s:seq a{length s > 0}) : seq a & a = MkSeq (L.init s.items), last s

let split (#a:Type) (s:seq a) (i:nat{i <= length s}) : seq a & seq a =
  slice s 0 i, slice s i (length s)

let swap (#a:Type) (s:seq a) (i:nat{i < length s}) (j:nat{j < length s}) : seq a =
  upd (upd s j (index s i)) i (index s j)

let count (#a:eqtype) (x:a) (s:seq a) : nat = L.count x s.items
let mem (#a:eqtype) (x:a) (s:seq a) : bool = L.mem x s.items
let contains (#a:Type) (s:seq a) (x:a) : prop = L.memP x s.items
let sorted (#a:Type) (related:a -> a -> bool) (s:seq a) : bool = L.sorted related s.items
let for_all (#a:Type) (test:a -> bool) (s:seq a) : bool = L.for_all test s.items
let find_l (#a:Type) (test:a -> bool) (s:seq a) : option a = L.find test s.items
let find_r (#a:Type) (test:a -> bool) (s:seq a) : option a = L.find test (L.rev s.items)
let map_seq (#a #b:Type) (f:a -> b) (s:seq a) : seq b = MkSeq (L.map f s.items)

let seq_find (#a:Type) (test:a -> bool) (s:seq a) : option a = find_r test s
let index_mem (#a:eqtype) (x:a) (s:seq a{mem x s}) : nat = L.index_of s.items x
let indexable (#a:Type) (s:seq a) (i:int) : prop = 0 <= i /\ i < length s
let split_eq (#a:Type) (s:seq a) (i:nat{i <= length s}) : seq a & seq a = split s i
let sortWith (#a:Type) (compare:a -> a -> int) (s:seq a) : seq a = MkSeq (L.sortWith compare s.items)
let foldr (#a #b:Type) (f:b -> a -> a) (s:seq b) (start:a) : a = L.fold_right f s.items start
let foldr_snoc (#a #b:Type) (f:b -> a -> a) (s:seq b) (start:a) : a = L.fold_right f (L.rev s.items) start

let replace_subseq (#a:Type) (s:seq a) (i:nat) (j:nat{i <= j && j <= length s}) (part:seq a{length part = j - i}) : seq a =
  slice s 0 i @| part @| slice s j (length s)

let splice (#a:Type) (outer:seq a) (i:nat) (inner:seq a{length outer = length inner}) (j:nat{i <= j && j <= length inner}) : seq a =
  replace_subseq outer i j (slice inner i j)

let suffix_of (#a:Type) (suffix s:seq a) : prop =
  length suffix <= length s /\ suffix == slice s (length s - length suffix) (length s)

let permutation (a:eqtype) (left right:seq a) : prop = forall x. count x left = count x right

let total_order (a:eqtype) (below:a -> a -> bool) : prop =
  (forall x. below x x)
  /\ (forall x y. x =!= y ==> below x y <> below y x)
  /\ (forall x y z. below x y /\ below y z ==> below x z)

type tot_ord (a:eqtype) = below:(a -> a -> bool){total_order a below}
