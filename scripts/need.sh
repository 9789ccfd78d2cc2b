#!/bin/sh
# need.sh CHECK PACKAGE...: installs Debian's packages unless the command CHECK succeeds.
set -eu
check=$1
shift
if sh -c "$check" >/dev/null 2>&1; then
  exit 0
fi
if ! command -v apt-get >/dev/null; then
  echo "error: \`$check\` fails. Install your system's equivalent of: $*" >&2
  exit 3
fi
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
echo "Installing $*" >&2
$as_root apt-get update -qq >&2
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
