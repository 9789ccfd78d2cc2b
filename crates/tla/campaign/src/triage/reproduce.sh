#!/bin/sh
# Runs the stock checker in JAR on the module beside this script.
# Exits 1 while the defect shows, 0 once it is gone, and 2 if the checker does not run.
set -u
banner='@BANNER@'
seconds='@SECONDS@'

if [ $# != 1 ] || [ ! -f "$1" ]; then
  echo "usage: $0 JAR" >&2
  exit 2
fi
java=$(command -v "${GAINSAY_JAVA:-${JAVA_HOME:+$JAVA_HOME/bin/}java}") || { echo "no Java" >&2; exit 2; }
java=$(realpath "$java")
jar=$(realpath "$1")
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
cp -R "$(dirname "$0")/." "$work" && cd "$work" || exit 2

# The checker looks up no host and reports no statistics. Stock.java only calls its main method,
# with any port that it opens kept to loopback.
mkdir .tlaplus
echo NO_STATISTICS > .tlaplus/esc.txt
echo '127.0.0.1 localhost' > hosts
class_path=
for root in library/*; do
  [ -e "$root" ] && class_path=$class_path$root:
done
timeout "$seconds" env -i PATH="$PATH" LC_ALL=C.UTF-8 "$java" -cp "$class_path$jar" \
  -Duser.home="$work" -Djava.io.tmpdir="$work" -Djdk.net.hosts.file=hosts \
  Stock.java @COMMAND@ > output 2>&1
echo "Exit status $?." >> output
cat output

grep -q "$banner" output || exit 2
# A checker that is right prints each line of right.txt, and nothing in wrong.txt. That also goes
# for its states, since an invariant can hold although a value is wrong.
while IFS= read -r line; do
  grep -qF -- "$line" output || exit 1
done < right.txt
if [ -f wrong.txt ]; then
  cat output states.dump out/*/*/*.itf.json 2>/dev/null | tr -d ' \n' | grep -qFf wrong.txt && exit 1
fi
exit 0
