#!/bin/sh
# Submits a campaign as a job array, and a job that then merges the shards into CORPUS.
# The options are those of `gainsay tla run`. sbatch reads its own from SBATCH_* variables.
set -eu
if [ $# -lt 2 ]; then
  echo "usage: $0 CORPUS SHARDS [OPTION...]" >&2
  exit 2
fi
here=$(dirname "$0")
corpus=$(realpath "$1")
count=$2
shift 2

[ -e "$corpus/config.toml" ] || gainsay tla init --corpus "$corpus"
for number in $(seq "$count"); do
  # Each shard learns what the corpus has had, and so repeats none of it.
  gainsay tla merge --corpus "$corpus.$number" "$corpus" > /dev/null
done

array=$(sbatch --parsable --array="1-$count" "$here/shard.sh" "$corpus" "$count" "$@")
sbatch --dependency="afterany:${array%%;*}" "$here/merge.sh" "$corpus" "$count"
