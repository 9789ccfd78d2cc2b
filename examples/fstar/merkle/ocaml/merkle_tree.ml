(* The Merkle tree of Merkle.fst as one would write it by hand: machine integers, a real hash, and
   a walk down the bits of each position. *)

type tree =
  | Empty
  | Leaf of { digest : Digest.t; item : Z.t }
  | Node of { digest : Digest.t; left : tree; right : tree }

let blank = Digest.string ""
let hash_leaf item = Digest.string ("leaf " ^ Z.to_string item)
let combine left right = Digest.string ("node " ^ left ^ right)

let root = function
  | Empty -> blank
  | Leaf { digest; _ } | Node { digest; _ } -> digest

let node left right = Node { digest = combine (root left) (root right); left; right }

let children = function
  | Node { left; right; _ } -> (left, right)
  | Empty | Leaf _ -> (Empty, Empty)

let goes_right height position = (position lsr (height - 1)) land 1 = 1

let rec insert height tree position item =
  if height = 0 then Leaf { digest = hash_leaf item; item }
  else
    let left, right = children tree in
    if goes_right height position then node left (insert (height - 1) right position item)
    else node (insert (height - 1) left position item) right

let rec insert_list height tree position = function
  | [] -> tree
  | item :: rest -> insert_list height (insert height tree position item) (position + 1) rest

let rec get height tree position =
  match tree with
  | Empty -> raise Not_found
  | Leaf { item; _ } -> item
  | Node { left; right; _ } -> get (height - 1) (if goes_right height position then right else left) position
