(* FStar.String *)
module L = FStar.List.Tot.Base

type char = Prims.char

assume val list_of_string : string -> list char
assume val string_of_list : list char -> string

let length (s:string) : nat = L.length (list_of_string s)
let strlen (s:string) : nat = length s
let index (s:string) (i:nat{i < length s}) : char = L.index (list_of_string s) i
let make (n:nat) (c:char) : string = string_of_list (FStar.Seq.seq_to_list (FStar.Seq.create n c))

let sub (s:string) (start:nat) (count:nat{start + count <= length s}) : string =
  string_of_list (fst (L.splitAt count (snd (L.splitAt start (list_of_string s)))))

let concat (separator:string) (parts:list string) : string =
  match parts with
  | [] -> ""
  | first :: rest -> L.fold_left (fun text part -> text ^ separator ^ part) first rest
