#!/usr/bin/env bash
# Installs what the tests need and runs them. A test that is ignored because it "needs" some
# environment variables runs in a second pass, if those are all set.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/need.sh 'cc --version' build-essential
scripts/need.sh 'javac -version' default-jdk-headless
scripts/need.sh 'ocamlopt -version && dune --version && ocamlfind query qcheck-core zarith' \
  ocaml-nox ocaml-dune ocaml-findlib libqcheck-ocaml-dev libzarith-ocaml-dev
GAINSAY_TLA2TOOLS=${GAINSAY_TLA2TOOLS:-$(scripts/pinned-tlc.sh)}
GAINSAY_CHROMIUM=${GAINSAY_CHROMIUM:-chromium}
scripts/need.sh "'$GAINSAY_CHROMIUM' --version" chromium
export GAINSAY_TLA2TOOLS GAINSAY_CHROMIUM

log=$(mktemp)
trap 'rm -f "$log"' EXIT
cargo test --workspace --locked --no-fail-fast | tee "$log"

runnable=()
while read -r name reason; do
  for variable in $(grep -oE 'GAINSAY_[A-Z0-9_]+' <<<"$reason" || echo NO_VARIABLE); do
    [ -n "${!variable:-}" ] || continue 2
  done
  runnable+=("$name")
done < <(sed -n 's/^test \([^ ]*\) \.\.\. ignored, needs /\1 /p' "$log")
cargo test --workspace --locked --no-fail-fast --tests -- --ignored --exact "${runnable[@]}"
