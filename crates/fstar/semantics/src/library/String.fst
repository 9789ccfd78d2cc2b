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

let string_of_char (c:char) : string = string_of_list [c]
let maxlen (s:string) (n:int) : prop = length s <= n
let lowercase (s:string) : string = string_of_list (L.map FStar.Char.lowercase (list_of_string s))
let uppercase (s:string) : string = string_of_list (L.map FStar.Char.uppercase (list_of_string s))

let index_of (s:string) (c:char) : int =
  if L.mem c (list_of_string s) then L.index_of (list_of_string s) c else -1

let compare (left right:string) : int =
  let rec from (xs ys:list char) : int =
    match xs, ys with
    | [], [] -> 0
    | [], _ -> -1
    | _, [] -> 1
    | x :: xs, y :: ys ->
      if x = y then from xs ys else if FStar.Char.int_of_char x < FStar.Char.int_of_char y then -1 else 1 in
  from (list_of_string left) (list_of_string right)

(* By each separator in turn. An empty piece then splits into no pieces. *)
let split (separators:list char) (s:string) : list string =
  let cut (pieces:list (list char)) (separator:char) =
    let step (c:char) (parts:list (list char)) =
      if c = separator then [] :: parts else (c :: L.hd parts) :: L.tl parts in
    L.concatMap (fun piece -> if Nil? piece then [] else L.fold_right step piece [[]]) pieces in
  L.map string_of_list (L.fold_left cut [list_of_string s] separators)

let get = index
