#!/bin/sh
# Checks the Rust, the Java and the shell scripts, after installing the linters.
set -eu
cd "$(dirname "$0")/.."
scripts/need.sh 'javac --release 25 -version' openjdk-25-jdk-headless
scripts/need.sh 'checkstyle --version' checkstyle
scripts/need.sh 'shellcheck --version' shellcheck

cargo fmt --all --check
cargo clippy --workspace --all-targets --locked -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --workspace --no-deps --document-private-items --locked

java=crates/tla/checkers/java
classes=$(mktemp -d)
trap 'rm -rf "$classes"' EXIT
# TLC's jar names a file in its manifest that it does not ship, hence -path.
javac --release 25 -Xlint:all,-path -Werror -cp "$(scripts/pinned-tlc.sh)" -d "$classes" \
  "$java"/*.java crates/cli/benches/pairs/*.java
checkstyle -c "$java/checkstyle.xml" "$java"/*.java crates/cli/benches/pairs/*.java

shellcheck .ci/run bin/* scripts/*.sh crates/tla/campaign/src/triage/*.sh
