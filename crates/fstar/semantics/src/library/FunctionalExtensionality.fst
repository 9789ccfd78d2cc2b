(* FStar.FunctionalExtensionality. Here `==` on functions is extensional, so all are restricted. *)

type arrow (a:Type) (b:a -> Type) = x:a -> b x
type arrow_g (a:Type) (b:a -> Type) = x:a -> GTot (b x)
type efun (a:Type) (b:a -> Type) = arrow a b
type restricted_t (a:Type) (b:a -> Type) = arrow a b
type restricted_g_t (a:Type) (b:a -> Type) = arrow_g a b
let ( ^-> ) (a b:Type) : Type = a -> b
let ( ^->> ) (a b:Type) : Type = a -> GTot b

let feq (#a:Type) (#b:a -> Type) (f g:arrow a b) : prop = f == g
let feq_g (#a:Type) (#b:a -> Type) (f g:arrow_g a b) : prop = f == g
let is_restricted (a:Type) (#b:a -> Type) (f:arrow a b) : prop = True
let on_domain (a:Type) (#b:a -> Type) (f:arrow a b) : arrow a b = f
let on_domain_g (a:Type) (#b:a -> Type) (f:arrow_g a b) : arrow_g a b = f
let on_dom (a:Type) (#b:a -> Type) (f:arrow a b) : arrow a b = f
let on_dom_g (a:Type) (#b:a -> Type) (f:arrow_g a b) : arrow_g a b = f
let on (a #b:Type) (f:a -> b) : a -> b = f
let on_g (a #b:Type) (f:a -> GTot b) : a -> GTot b = f
