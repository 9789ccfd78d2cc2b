#!/bin/sh
# Runs the checker EXECUTABLE on the module beside this script.
# Exits 1 while the defect shows, 0 once it is gone, and 2 if the checker does not run.
set -u
status_if_right='@STATUS@'
seconds='@SECONDS@'

if [ $# != 1 ]; then
  echo "usage: $0 EXECUTABLE" >&2
  exit 2
fi
case $1 in
  */*) checker=$(realpath "$1") || exit 2 ;;
  *) checker=$1 ;;
esac
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
cp -R "$(dirname "$0")/." "$work" && cd "$work" || exit 2

timeout "$seconds" env -i PATH="$PATH" HOME="$work" LC_ALL=C.UTF-8 "$checker" @COMMAND@ > output 2>&1
status=$?
cat output

case $status in
  126 | 127) exit 2 ;;
  0) [ "$status_if_right" = zero ] || exit 1 ;;
  101 | 124 | 129 | 1[3-9]? | 2??) exit 1 ;;
  *) [ "$status_if_right" = zero ] && exit 1 ;;
esac
[ ! -f right.txt ] || grep -qFf right.txt output || exit 1
exit 0
