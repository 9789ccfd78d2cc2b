#!/bin/sh
#SBATCH --job-name=gainsay-merge
# Runs once the array that submit.sh makes has ended: CORPUS SHARDS
set -eu
corpus=$1
count=$2
set --
for number in $(seq "$count"); do
  set -- "$@" "$corpus.$number"
done
gainsay tla merge --corpus "$corpus" "$@"
gainsay tla report --corpus "$corpus"
