(* FStar.Option *)

let isNone (o:option 'a) : bool = None? o
let isSome (o:option 'a) : bool = Some? o
let get (o:option 'a{Some? o}) : 'a = Some?.v o

let mapTot (f:'a -> 'b) (o:option 'a) : option 'b =
  match o with
  | Some x -> Some (f x)
  | None -> None

let map (f:'a -> 'b) (o:option 'a) : option 'b = mapTot f o

let ( let? ) (o:option 'a) (f:'a -> option 'b) : option 'b =
  match o with
  | Some x -> f x
  | None -> None
