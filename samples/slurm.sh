#!/usr/bin/env bash
# Runs `nlholo batch` as a Slurm job array, a shard for each task. Submit it again to finish what is missing.
#
#   sbatch --array=1-8 --gpus=1 --cpus-per-task=16 slurm.sh [key=value...] --out DIR FILE|FOLDER...
#
#SBATCH --job-name=nlholo
#SBATCH --mem-per-cpu=1G
#SBATCH --requeue
set -euo pipefail

shards=${SLURM_ARRAY_TASK_COUNT:?submit this with sbatch --array=1-N}
shard=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / SLURM_ARRAY_TASK_STEP + 1))
exec nlholo batch --shard "$shard/$shards" --threads "$SLURM_CPUS_ON_NODE" --resume "$@"
