(* A queue as two lists. One of its lemmas is false: `gainsay fstar test` says which. *)
module Queue

open FStar.List.Tot

type queue (a:Type) = { front : list a; back : list a }

let contents (#a:Type) (q:queue a) : list a = q.front @ rev q.back
let push (#a:Type) (x:a) (q:queue a) : queue a = { q with back = x :: q.back }
let merge (#a:Type) (p q:queue a) : queue a = { front = p.front @ q.front; back = q.back @ p.back }

val push_appends (#a:Type) (x:a) (q:queue a) : Lemma (contents (push x q) == contents q @ [x])
let push_appends #a x q = admit ()

val merge_appends (#a:Type) (p q:queue a) : Lemma (contents (merge p q) == contents p @ contents q)
let merge_appends #a p q = admit ()
