#!/bin/sh
#SBATCH --job-name=gainsay-shard
#SBATCH --cpus-per-task=2
# One task of the array that submit.sh makes: CORPUS SHARDS [OPTION...]
set -eu
corpus=$1
count=$2
shift 2
exec gainsay tla run --corpus "$corpus.$SLURM_ARRAY_TASK_ID" --shard "$SLURM_ARRAY_TASK_ID/$count" \
  --max-cpus "$SLURM_CPUS_PER_TASK" "$@"
