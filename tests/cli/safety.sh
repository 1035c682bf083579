#!/usr/bin/env bash
# nlholo batch beside other files and processes, with hostile names, and with input that is too large.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

mkdir notes
for contents in "Not an image." "tEXtnlholo:format" "$(head -c 40 /dev/zero | tr '\0' x)"; do
    echo "$contents" >notes/picture.png
    ends 2 "is not a hologram" batch --out notes picture.png
    same "an unrelated file" "$(<notes/picture.png)" "$contents"
done
head -c 5000 /dev/zero >notes/picture.png
batch --out notes picture.png
ends 1 "already a hologram" batch --out again notes/picture.png

mkdir links targets
cp notes/picture.png targets/existing.png
ln -s ../targets/existing.png links/picture.png
ln -s ../targets/new.png links/scene.png
batch bits=6 --out links picture.png scene.png
same "links survive" "$(find links -type l | wc -l) $(ask '%[nlholo:bits]' targets/existing.png targets/new.png)" "2 66"

# This shell stands in for a batch that is writing.
exec {lock}>notes/.picture.png.0123abcd.part
flock "$lock"
batch --out notes picture.png
same "another batch's temporary file" "$(listed notes)" ".picture.png.0123abcd.part picture.png"
exec {lock}>&-
batch --out notes picture.png
same "an abandoned one" "$(listed notes)" picture.png

name=$'line\nbreak\e[2J\xc2\x9b'
mkdir odd odd-maps
cp picture.png "odd/$name.png"
magick -size 192x108 xc:gray50 flat.pgm
cp flat.pgm "odd-maps/$name.pgm"
batch --json --out odd-out --depth odd-maps odd >json 2>stderr
same "one whole warning" "$(fields "[w.endswith('depth-hole') for w in line['warnings']]" <json)" "[True]"
same "the name in the JSON" "$(fields "line['input'].encode().hex()" <json)" "$(printf %s "odd/$name.png" | od -An -tx1 | tr -d ' \n')"
for argument in "$name" "--$name" "size=$name" "./$name"; do
    batch --out none "$argument" 2>>stderr && fail "accepted $argument"
done
same "lines" "$(grep -vc "1 failed" stderr)" 5
same "control characters" "$(cat stderr json | LC_ALL=C grep -c $'[\e\x9b]')" 0

write_cloud() { # FILE COUNT VERTEX...
    printf '%s\n' ply 'format ascii 1.0' "element vertex $2" 'property float '{x,y,z} end_header "${@:3}" >"$1"
}
write_cloud left.ply 2 '10 0 1' '11 1 1'
write_cloud right.ply 2 '13 0 3' '14 1 3'
batch unit=0.1mm --out moving left.ply right.ply
for cloud in left right; do
    same "$cloud.ply has the batch's origin" "$(signatures moving/$cloud.png)" \
        "$(signatures xc: -process "nlholo ${quick[*]} unit=0.1mm origin=12,0.5,2 points=$cloud.ply")"
done
same "so it moves in depth" "$(ask '%[nlholo:distance] ' moving/{left,right}.png)" "19.9mm:19.9mm 20.1mm:20.1mm "
batch unit=0.1mm origin=each --out centred left.ply right.ply
same "origin=each" "$(pixels centred/left.png)" "$(pixels centred/right.png)"

# Sparse files: reading either would take far more memory or time than the test has.
write_cloud many.ply 100000001
write_cloud huge.ply 1
truncate -s 15G many.ply
truncate -s 900G huge.ply
ends 1 "the limit is 100000000" batch --out none many.ply
ends 1 "reaches the limit of 16384 MB" batch --out none huge.ply
refused "the limit is 100000000" xc: -process "nlholo points=many.ply" out.png

assert_terminates() { # DESCRIPTION
    local status=0
    sleep 1
    kill -TERM $!
    timeout 30 tail --pid=$! -f /dev/null || kill -KILL $!
    wait $! || status=$?
    same "SIGTERM $1" "$status" 143
}
mv huge.ply huge.png
nlholo batch "${quick[@]}" --out none huge.png &
assert_terminates "while hashing"

mkfifo stalled
exec {reader}<>stalled
python3 -c 'import os; f = os.open("stalled", os.O_WRONLY | os.O_NONBLOCK); os.write(f, bytes(1 << 22))'
nlholo batch "${quick[@]}" --json --out json-out picture.png >stalled &
assert_terminates "while the JSON reader stalls"
exec {reader}<&-

sanitized && exit # which keeps freed memory
magick picture.png -sample 4800x3600! large.jpg
peak_kilobytes=$(python3 -c 'import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)' nlholo batch "${quick[@]}" --out large large.jpg)
holds "a JPEG takes under 7 bytes a pixel in any process" "$peak_kilobytes * 1024 < 7 * 4800 * 3600"
