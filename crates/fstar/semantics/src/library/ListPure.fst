(* FStar.List.Pure, and what FStar.List shares with it. *)
include FStar.List.Tot.Base

let map2 (#a #b #c:Type) (f:a -> b -> c) (left:list a) (right:list b{length left = length right}) : list c =
  rev (fold_left2 (fun made x y -> f x y :: made) [] left right)

let zip (#a #b:Type) (left:list a) (right:list b{length left = length right}) : list (a & b) =
  map2 (fun x y -> x, y) left right
