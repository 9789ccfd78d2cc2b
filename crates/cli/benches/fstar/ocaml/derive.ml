(* What follows from the shape of a type alone: a QCheck generator, an enumeration and a size. *)

open QCheck

type 'a t = {
  gen : int -> 'a Gen.t;
  (* Visits each value that has exactly this many constructors and scalars. *)
  each : int -> ('a -> unit) -> unit;
}

let scalar gen values = { gen; each = (fun size visit -> if size = 1 then List.iter visit values) }
let constant value = scalar (fun _ -> Gen.return value) [ value ]
let bool = scalar (fun _ -> Gen.bool) [ false; true ]

(* As in QuickCheck, an integer grows with the size, unless this is set to another generator. *)
let integers = ref (fun size -> Gen.int_range (-size) size)

let int = scalar (fun size state -> Z.of_int (!integers size state)) (List.map Z.of_int [ 0; 1; 2; 3; -1 ])

let map make part =
  {
    gen = (fun size state -> make (part.gen size state));
    each = (fun size visit -> part.each size (fun value -> visit (make value)));
  }

let ( @* ) first second =
  let each size visit =
    for share = 1 to size - 1 do
      first.each share (fun one -> second.each (size - share) (fun other -> visit (one, other)))
    done
  in
  { gen = (fun size state -> Gen.pair (first.gen size) (second.gen size) state); each }

let constructor make fields =
  let { gen; each } = map make fields in
  { gen; each = (fun size visit -> each (size - 1) visit) }

(* Each constructor is as likely as another. The size halves at each level, and at 0 only leaves come. *)
let variant leaves branches =
  let rec self =
    {
      gen =
        (fun size state ->
           let choices = if size = 0 then leaves else Lazy.force all in
           (Gen.oneofl choices state).gen (size / 2) state);
      each = (fun size visit -> if size > 0 then List.iter (fun one -> one.each size visit) (Lazy.force all));
    }
  and all = lazy (leaves @ branches self) in
  self

let list item =
  let cells = variant [ constant [] ] (fun rest -> [ constructor (fun (x, xs) -> x :: xs) (item @* rest) ]) in
  { cells with gen = (fun size -> Gen.small_list (item.gen size)) }
