#!/bin/sh
# Checks the Rust, the Java, the OCaml and the shell scripts, after installing the linters.
set -eu
cd "$(dirname "$0")/.."
scripts/need.sh 'javac --release 25 -version' openjdk-25-jdk-headless
scripts/need.sh 'checkstyle --version' checkstyle
scripts/need.sh 'shellcheck --version' shellcheck
scripts/need.sh 'ocp-indent --version && dune --version && ocamlfind query qcheck-core zarith' \
  ocp-indent ocaml-nox ocaml-dune ocaml-findlib libqcheck-ocaml-dev libzarith-ocaml-dev

cargo fmt --all --check
cargo clippy --workspace --all-targets --locked -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --workspace --no-deps --document-private-items --locked

java=crates/tla/checkers/java
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# TLC's jar names a file in its manifest that it does not ship, hence -path.
javac --release 25 -Xlint:all,-path -Werror -cp "$(scripts/pinned-tlc.sh)" -d "$scratch" \
  "$java"/*.java crates/cli/benches/pairs/*.java
checkstyle -c "$java/checkstyle.xml" "$java"/*.java crates/cli/benches/pairs/*.java

scripts/lint-ocaml.sh

shellcheck .ci/run bin/* scripts/*.sh examples/slurm/*.sh crates/tla/campaign/src/triage/*.sh
