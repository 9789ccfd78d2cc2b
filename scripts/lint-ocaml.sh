#!/bin/sh
# Checks the hand-written OCaml: ocp-indent's layout, and the compiler's warnings as errors.
# The example's adapter compiles only beside the types that `gainsay fstar qcheck` writes.
set -eu
cd "$(dirname "$0")/.."
example=examples/fstar/merkle
benchmark=$PWD/crates/cli/benches/fstar/ocaml
for file in crates/fstar/qcheck/src/runtime.ml "$example"/ocaml/*.ml "$benchmark"/*.ml; do
  ocp-indent "$file" | diff -u "$file" -
done

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp "$example"/ocaml/*.ml "$benchmark/derive.ml" "$benchmark/peer.ml" "$project"
cargo run --quiet --locked --bin gainsay -- \
  fstar qcheck "$example/Merkle.fst" --out "$project" --against Merkle_tree >/dev/null
cd "$project"
# Left off: a wildcard case (4), disambiguation by type (40 to 42), and a missing .mli (70).
ocamlfind ocamlc -c -package qcheck-core,qcheck-core.runner,zarith,unix -strict-sequence \
  -w +a-4-40-41-42-70 -warn-error +a runtime.ml types.ml merkle_tree.ml adapter.ml derive.ml peer.ml
