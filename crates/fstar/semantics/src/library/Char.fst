(* FStar.Char. Only ASCII letters have a case, as in OCaml. *)

type char = Prims.char

assume val int_of_char : char -> nat
assume val char_of_int : nat -> char

let u32_of_char (c:char) : FStar.UInt32.t = FStar.UInt32.uint_to_t (int_of_char c)
let char_of_u32 (code:FStar.UInt32.t) : char = char_of_int (FStar.UInt32.v code)

private let recase (first:char) (target:char) (c:char) : char =
  let position = int_of_char c - int_of_char first in
  if 0 <= position && position < 26 then char_of_int (int_of_char target + position) else c

let lowercase (c:char) : char = recase 'A' 'a' c
let uppercase (c:char) : char = recase 'a' 'A' c
