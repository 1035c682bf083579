#!/usr/bin/env bash
# Sequences: --resume, shards, what is held across them, and memory.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

mkdir frames maps
for i in 1 2 3 4 5; do
    magick scene.png -evaluate multiply "0.$((2 * i - 1))" "frames/$i.png"
    magick depth.png -depth 16 -evaluate divide 200 -evaluate add "${i}000" "maps/$i.pgm"
done
held=(depth-range=auto depth-white=far exposure=hold)
batch "${held[@]}" --out whole --depth maps frames
same "one range and one exposure, as the filter holds them" "$(signatures whole/*)" \
    "$(signatures frames/1.png maps/1.pgm frames/2.png maps/2.pgm frames/3.png maps/3.pgm frames/4.png maps/4.pgm \
        frames/5.png maps/5.pgm -process "nlholo ${quick[*]} ${held[*]} scene=rgbd")"
same "that exposure" "$(ask '%[nlholo:amplitude-scale]\n' whole/* | uniq | wc -l)" 1
batch "${held[@]}" --out alone --depth maps frames/1.png
[[ $(pixels alone/1.png) != "$(pixels whole/1.png)" ]] || fail "a frame alone has the sequence's range and exposure"

batch "${held[@]}" --shard 2/3 --threads 1 --out shards --depth maps frames/{5,4,3,2,1}.png
same "a shard's share" "$(listed shards)" "2.png 5.png"
batch "${held[@]}" --shard 1/3 --threads 3 --out shards --depth maps frames
batch "${held[@]}" --shard 3/3 --jobs 1 --out shards --depth maps frames
batch "${held[@]}" --shard 9/9 --out shards --depth maps frames
diff -r shards whole

touch maps/6.pgm
cp frames/1.png frames/6.png
ends 0 "of another shard, does not count for the depth range" batch "${held[@]}" --shard 1/6 --out shards --depth maps frames
ends 1 "it is empty" batch "${held[@]}" --shard 6/6 --out shards --depth maps frames
diff -r shards whole
rm maps/6.pgm frames/6.png

if command -v parallel >/dev/null; then
    HOME=$work "$SOURCE/samples/parallel.sh" : 2 "${quick[@]}" "${held[@]}" --out 'by {} parallel' --depth maps frames
    diff -r 'by {} parallel' whole
fi
for task in 10 12; do
    SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_MIN=10 SLURM_ARRAY_TASK_STEP=2 SLURM_ARRAY_TASK_COUNT=2 \
        SLURM_CPUS_ON_NODE=2 "$SOURCE/samples/slurm.sh" "${quick[@]}" "${held[@]}" --out array --depth maps frames
done
diff -r array whole

resumed() {
    batch --resume --json --out out "$@" frames | fields "line['status'][0]"
}
seq 0 255 | tac >table.txt
same "a first run" "$(resumed)" "d d d d d"
same "the same settings, spelt another way" "$(resumed pitch=0.008mm bits=8 backend=cpu)" "s s s s s"
rm out/1.png
truncate -s -1 out/2.png
cp picture.png frames/3.png
touch frames/4.png
same "a lost file, a cut one and a new picture" "$(resumed)" "d d d s s"
dd if=/dev/zero of=out/1.png bs=1 seek=2000 count=100 conv=notrunc status=none
magick out/2.png -flop out/2.png
magick out/3.png -flop -process "nlholo help" slm:out/3.png >/dev/null
same "a damaged file, and edited ones" "$(resumed)" "d d d s s"
same "a setting that no replay needs" "$(resumed fit=cover)" "d d d d d"
resumed response=table.txt >/dev/null
seq 0 255 | sed 1s/0/1/ >table.txt
same "a new table under the old name" "$(resumed response=table.txt)" "d d d d d"

sanitized && exit # which keeps freed memory, and looks for leaks itself
peak() { # FRAMES
    mkdir "$1"
    python3 - "$1" nlholo batch "$small" encode=double-phase --threads 2 --out "$1-out" "$1" <<'PYTHON'
import os, resource, subprocess, sys
for i in range(int(sys.argv[1])):
    os.link("picture.png", f"{sys.argv[1]}/{i}.png")
subprocess.run(sys.argv[2:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
PYTHON
}
holds "memory is flat, in kB" "$(peak 1000) < $(peak 50) + 5000"
same "and equal frames give equal files" "$(cksum 1000-out/* | cut -d ' ' -f 1 | uniq -c | awk '{ print $1 }')" 1000
