(* Presents Merkle_tree at the types of the contracts. `gainsay fstar qcheck` wrote a first version;
   the edits are the inline records and the machine integers. *)

open Types

let rec to_code = function
  | Empty -> Merkle_tree.Empty
  | Leaf (digest, item) -> Merkle_tree.Leaf { digest; item }
  | Node (digest, left, right) -> Merkle_tree.Node { digest; left = to_code left; right = to_code right }

let rec of_code = function
  | Merkle_tree.Empty -> Empty
  | Merkle_tree.Leaf { digest; item } -> Leaf (digest, item)
  | Merkle_tree.Node { digest; left; right } -> Node (digest, of_code left, of_code right)

(* The assumed values: the contracts use the hash that the code uses. *)
let blank = Merkle_tree.blank
let hash_leaf = Merkle_tree.hash_leaf
let combine = Merkle_tree.combine

let insert_list h t position xs =
  of_code (Merkle_tree.insert_list (Z.to_int h) (to_code t) (Z.to_int position) xs)

let get h t position = Merkle_tree.get (Z.to_int h) (to_code t) (Z.to_int position)
