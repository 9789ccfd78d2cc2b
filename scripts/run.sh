#!/bin/sh
# Builds gainsay, gets the checkers that can be had, and runs a campaign of one minute.
set -eu
cd "$(dirname "$0")/.."
scripts/need.sh 'cc --version' build-essential
scripts/need.sh 'javac --release 25 -version' openjdk-25-jdk-headless
cargo build --release --locked
gainsay() { cargo run --quiet --release --locked -- tla "$@"; }

gainsay tools install || true
if gainsay tools list 2>/dev/null | grep -q '^tla2tools: no jar'; then
  echo "TLC's official release cannot be reached, so this uses the tests' pinned TLC 2.15." >&2
  GAINSAY_TLA2TOOLS=$(scripts/pinned-tlc.sh)
  export GAINSAY_TLA2TOOLS
fi
if ! gainsay tools list >/dev/null; then
  echo "Going on with TLC alone." >&2
  set -- --checkers tlc
fi
# Exit code 1 means that a bug was found, which is what a campaign is for.
gainsay run --time 1m "$@" || [ $? = 1 ]
