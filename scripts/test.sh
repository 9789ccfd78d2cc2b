#!/usr/bin/env bash
# Installs what the tests need and runs them. A test that is ignored because it "needs" some
# environment variables runs in a second pass, if those are all set.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/need.sh 'cc --version' build-essential
scripts/need.sh 'javac --release 25 -version' openjdk-25-jdk-headless
scripts/need.sh 'ocamlopt -version && dune --version && ocamlfind query qcheck-core zarith' \
  ocaml-nox ocaml-dune ocaml-findlib libqcheck-ocaml-dev libzarith-ocaml-dev
GAINSAY_TLA2TOOLS=${GAINSAY_TLA2TOOLS:-$(scripts/pinned-tlc.sh)}
GAINSAY_CHROMIUM=${GAINSAY_CHROMIUM:-chromium}
scripts/need.sh "'$GAINSAY_CHROMIUM' --version" chromium
if [ -z "${GAINSAY_TLA_CHECKER:-}" ]; then
  # A quick build will do, and cargo leaves one that is already there.
  CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_OPT_LEVEL=0 \
    cargo install --quiet --locked --root target/tools --bin tla tla-checker@0.24.12
  GAINSAY_TLA_CHECKER=$PWD/target/tools/bin/tla
fi
# Some systems give a user no mount namespace of their own.
if unshare -rm true 2>/dev/null; then
  export GAINSAY_UNSHARE=unshare
fi
export GAINSAY_TLA2TOOLS GAINSAY_CHROMIUM GAINSAY_TLA_CHECKER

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
