#!/bin/sh
# Builds the release archive for this system, and prints its path.
set -eu
cd "$(dirname "$0")/.."
scripts/need.sh 'cc --version' build-essential
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

target=${CARGO_TARGET_DIR:-target}
cargo install --quiet --locked --no-track --path crates/cli --root "$work/root" --target-dir "$target"
gainsay=$work/root/bin/gainsay
share=$work/root/share
name=$("$gainsay" --version | tr ' ' -)-$(rustc --print host-tuple)

"$gainsay" man "$share/man/man1"
mkdir -p "$share/bash-completion/completions" "$share/zsh/site-functions" "$share/fish/vendor_completions.d"
"$gainsay" completions bash > "$share/bash-completion/completions/gainsay"
"$gainsay" completions zsh > "$share/zsh/site-functions/_gainsay"
"$gainsay" completions fish > "$share/fish/vendor_completions.d/gainsay.fish"
cp bin/fuzztla "$work/root/bin"

documents=$share/doc/gainsay
mkdir -p "$documents/licences"
cp -R README.md CHANGELOG.md LICENSE-* docs examples libraries presets signatures "$documents"
cargo vendor --quiet --locked --versioned-dirs "$work/vendor" > /dev/null
# The crates that are built in, less our own, which have a path after their version.
cargo tree --locked --package gainsay --edges normal,no-proc-macro --prefix none --no-dedupe --format '{p} {l}' |
  grep -v '^gainsay' | sort -u > "$documents/licences/crates.txt"
while read -r crate version _; do
  mkdir "$documents/licences/$crate-${version#v}"
  find "$work/vendor/$crate-${version#v}" -maxdepth 1 -iregex '.*/\(licen[cs]e\|copying\|notice\|unlicense\).*' \
    -exec cp -R {} "$documents/licences/$crate-${version#v}" \;
done < "$documents/licences/crates.txt"

mv "$work/root" "$work/$name"
tar -C "$work" -czf "$target/$name.tar.gz" "$name"
echo "$target/$name.tar.gz"
