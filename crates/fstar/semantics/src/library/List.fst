(* FStar.List.Tot *)

let isEmpty (l:list 'a) : bool = Nil? l
let hd (l:list 'a{Cons? l}) : 'a = Cons?.hd l
let tl (l:list 'a{Cons? l}) : list 'a = Cons?.tl l
let tail (l:list 'a{Cons? l}) : list 'a = Cons?.tl l

let rec length (l:list 'a) : nat =
  match l with
  | [] -> 0
  | _ :: rest -> 1 + length rest

let rec last (l:list 'a{Cons? l}) : 'a =
  match l with
  | [only] -> only
  | _ :: rest -> last rest

let rec init (l:list 'a{Cons? l}) : list 'a =
  match l with
  | [_] -> []
  | first :: rest -> first :: init rest

let rec nth (l:list 'a) (n:nat) : option 'a =
  match l with
  | [] -> None
  | first :: rest -> if n = 0 then Some first else nth rest (n - 1)

let index (#a:Type) (l:list a) (i:nat{i < length l}) : a = Some?.v (nth l i)

let rec append (front back:list 'a) : list 'a =
  match front with
  | [] -> back
  | first :: rest -> first :: append rest back

let ( @ ) (front back:list 'a) : list 'a = append front back
let snoc (parts:list 'a & 'a) : list 'a = append (fst parts) [snd parts]
let unsnoc (l:list 'a{Cons? l}) : list 'a & 'a = init l, last l

let rec rev_acc (l reversed:list 'a) : list 'a =
  match l with
  | [] -> reversed
  | first :: rest -> rev_acc rest (first :: reversed)

let rev (l:list 'a) : list 'a = rev_acc l []

let rec fold_left (f:'a -> 'b -> 'a) (start:'a) (l:list 'b) : 'a =
  match l with
  | [] -> start
  | first :: rest -> fold_left f (f start first) rest

let rec fold_right (f:'a -> 'b -> 'b) (l:list 'a) (start:'b) : 'b =
  match l with
  | [] -> start
  | first :: rest -> f first (fold_right f rest start)

let rec map (f:'a -> 'b) (l:list 'a) : list 'b =
  match l with
  | [] -> []
  | first :: rest -> f first :: map f rest

let rec mapi_init (f:int -> 'a -> 'b) (l:list 'a) (position:int) : list 'b =
  match l with
  | [] -> []
  | first :: rest -> f position first :: mapi_init f rest (position + 1)

let mapi (f:int -> 'a -> 'b) (l:list 'a) : list 'b = mapi_init f l 0
let flatten (lists:list (list 'a)) : list 'a = fold_right append lists []
let concatMap (f:'a -> list 'b) (l:list 'a) : list 'b = flatten (map f l)
let collect (f:'a -> list 'b) (l:list 'a) : list 'b = concatMap f l

let rec mem (#a:eqtype) (x:a) (l:list a) : bool =
  match l with
  | [] -> false
  | first :: rest -> first = x || mem x rest

let rec memP (#a:Type) (x:a) (l:list a) : prop =
  match l with
  | [] -> False
  | first :: rest -> x == first \/ memP x rest

let contains (#a:eqtype) (x:a) (l:list a) : bool = mem x l

let rec count (#a:eqtype) (x:a) (l:list a) : nat =
  match l with
  | [] -> 0
  | first :: rest -> if first = x then 1 + count x rest else count x rest

let for_all (test:'a -> bool) (l:list 'a) : bool = for_all_members l test
let existsb (#a:Type) (test:a -> bool) (l:list a) : bool = not (for_all (fun x -> not (test x)) l)

let rec find (#a:Type) (test:a -> bool) (l:list a) : option a =
  match l with
  | [] -> None
  | first :: rest -> if test first then Some first else find test rest

let tryFind (test:'a -> bool) (l:list 'a) : option 'a = find test l

let rec filter (#a:Type) (test:a -> bool) (l:list a) : list a =
  match l with
  | [] -> []
  | first :: rest -> if test first then first :: filter test rest else filter test rest

let choose (f:'a -> option 'b) (l:list 'a) : list 'b =
  concatMap (fun x -> match f x with | Some y -> [y] | None -> []) l

let tryPick (f:'a -> option 'b) (l:list 'a) : option 'b = nth (choose f l) 0

let partition (test:'a -> bool) (l:list 'a) : list 'a & list 'a =
  filter test l, filter (fun x -> not (test x)) l

let subset (#a:eqtype) (small large:list a) : bool = for_all (fun x -> mem x large) small

let rec noRepeats (#a:eqtype) (l:list a) : bool =
  match l with
  | [] -> true
  | first :: rest -> not (mem first rest) && noRepeats rest

let rec no_repeats_p (#a:Type) (l:list a) : prop =
  match l with
  | [] -> True
  | first :: rest -> ~(memP first rest) /\ no_repeats_p rest

let rec assoc (#a:eqtype) (#b:Type) (key:a) (l:list (a & b)) : option b =
  match l with
  | [] -> None
  | (first, value) :: rest -> if first = key then Some value else assoc key rest

let split (#a #b:Type) (pairs:list (a & b)) : list a & list b = map fst pairs, map snd pairs
let unzip (#a #b:Type) (pairs:list (a & b)) : list a & list b = split pairs

let rec splitAt (#a:Type) (n:nat) (l:list a) : list a & list a =
  match l with
  | first :: rest when n > 0 -> let front, back = splitAt (n - 1) rest in first :: front, back
  | _ -> [], l

let unzip3 (#a #b #c:Type) (triples:list (a & b & c)) : list a & list b & list c =
  map Mktuple3?._1 triples, map Mktuple3?._2 triples, map Mktuple3?._3 triples

let split3 (#a:Type) (l:list a) (i:nat{i < length l}) : list a & a & list a =
  let front, back = splitAt i l in
  front, hd back, tl back

let fold_right_gtot (#a #b:Type) (l:list a) (f:a -> b -> GTot b) (start:b) : GTot b = fold_right f l start
let map_gtot (#a #b:Type) (f:a -> GTot b) (l:list a) : GTot (list b) = map f l

let rec fold_left2 (f:'a -> 'b -> 'c -> 'a) (start:'a) (left:list 'b) (right:list 'c{length left = length right}) : 'a =
  match left, right with
  | x :: xs, y :: ys -> fold_left2 f (f start x y) xs ys
  | _ -> start

let rec strict_suffix_of (#a:Type) (suffix whole:list a) : prop =
  match whole with
  | [] -> False
  | _ :: rest -> suffix == rest \/ strict_suffix_of suffix rest

let strict_prefix_of (#a:Type) (suffix whole:list a) : prop = strict_suffix_of suffix whole
let list_unref (#a:Type) (#p:a -> prop) (l:list a) : list a = l
let list_ref (#a:Type) (#p:a -> prop) (l:list a) : list a = l
let list_refb (#a:Type) (#p:a -> bool) (l:list a) : list a = l
type llist (a:Type) (n:nat) = l:list a{length l = n}

let rec index_of (#a:eqtype) (l:list a) (x:a{mem x l}) : nat =
  if hd l = x then 0 else 1 + index_of (tl l) x

let bool_of_compare (#a:Type) (compare:a -> a -> int) (x y:a) : bool = compare x y < 0

let compare_of_bool (#a:eqtype) (related:a -> a -> bool) (x y:a) : int =
  if related x y then -1 else if x = y then 0 else 1

let rec sortWith (compare:'a -> 'a -> int) (l:list 'a) : list 'a =
  match l with
  | [] -> []
  | pivot :: rest ->
    let above, others = partition (bool_of_compare compare pivot) rest in
    append (sortWith compare others) (pivot :: sortWith compare above)

let rec sorted (related:'a -> 'a -> bool) (l:list 'a) : bool =
  match l with
  | first :: second :: rest -> related first second && sorted related (second :: rest)
  | _ -> true

let rec for_allP (#a:Type) (holds:a -> prop) (l:list a) : prop =
  match l with
  | [] -> True
  | first :: rest -> holds first /\ for_allP holds rest
