#!/usr/bin/env bash
# Runs `nlholo batch` in shards through GNU parallel, one at a time on each machine. Run it again to finish what is
# missing. Every machine needs nlholo on its PATH, and the files under the same paths.
#
#   parallel.sh MACHINES SHARDS [key=value...] --out DIR FILE|FOLDER...
#
# MACHINES is parallel's --sshlogin, such as node1,node2. A colon stands for this machine.
set -euo pipefail

machines=${1:?usage: parallel.sh MACHINES SHARDS [key=value...] --out DIR FILE|FOLDER...}
shards=${2:?give the number of shards}
for shard in $(seq "$shards"); do
    printf 'cd %q && nlholo batch --shard %d/%d --resume' "$PWD" "$shard" "$shards"
    printf ' %q' "${@:3}"
    echo
done | parallel --sshlogin "$machines" --jobs 1 --line-buffer
