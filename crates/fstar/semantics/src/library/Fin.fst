(* FStar.Fin *)

type fin (n:nat) = k:int{0 <= k && k < n}
type under (n:nat) = fin n
type vect (n:nat) (a:Type) = FStar.List.Tot.llist a n
type seqn (n:nat) (a:Type) = FStar.Seq.lseq a n
type in_ (#a:Type) (s:FStar.Seq.seq a) = fin (FStar.Seq.length s)
