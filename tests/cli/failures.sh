#!/usr/bin/env bash
# nlholo batch loses nothing: bad files, refusals, a full disk, and being killed.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

mkdir in maps
cp picture.png in/a.png
cp scene.png in/z.png
head -c 9000 picture.png >in/cut.png
magick picture.png whole.jpg
head -c "$(($(wc -c <whole.jpg) / 2))" whole.jpg >in/half.jpg
magick picture.png scene.png in/film.gif
echo ply >in/cloud.ply
touch in/empty.png
ends 1 "6 failed, 2 done" batch --json --out out in gone.png >json
says stderr "holds 2 images"
same "each bad file is reported" "$(fields "line['status'][0] + str(int('error' in line))" <json)" "d0 f1 f1 f1 f1 f1 f1 d0"
same "and the rest go on" "$(listed out)" "a.png z.png"

cp depth.png maps/a.png
ends 1 "has no depth map with the base name 'z'" batch --out deep --depth maps in/[az].png
same "a picture without its map" "$(listed deep)" "a.png"
magick depth.png maps/a.pgm
ends 1 "could be its depth map" batch --out deep --depth maps in/a.png
rm maps/a.pgm

cp whole.jpg in/a.jpg
ln -s in link
cp depth.png flat.png
before=$(cksum in/* maps/* flat.png)
ends 2 "would both become a.png" batch --out none in/a.png in/a.jpg
ends 2 "is an input" batch --out link in/a.png
ends 2 "is an input" batch --out maps --depth maps in/a.png
ends 2 "is not a hologram" batch --out in in/a.jpg
ends 2 "is not a hologram" batch --out in out
ends 2 "is not text" batch --out none --from in/a.png
cp picture.png in/flat.tif
ends 2 "is an input" nlholo batch size=192x108 flatness=flat.png --out . in/flat.tif
rm in/flat.tif
same "the inputs are whole" "$(cksum in/* maps/* flat.png)" "$before"
ends 2 "did you mean 'distance'" batch distnce=1mm --out none in/a.png
ends 2 "did you mean 'verbose'" batch verbos --out none in/a.png
ends 2 "needs --out" batch in/a.png
ends 2 "there are no inputs" batch --out none
ends 2 "no shard 3 of 2" batch --shard 3/2 --out none in/a.png
ends 2 "--shard 0/2 is not valid" batch --shard 0/2 --out none in/a.png
ends 2 "needs --depth" batch scene=rgbd --out none in/a.png
ends 2 "not a flag of nlholo batch" batch --frame 1x1 --out none in/a.png
[[ ! -e none ]] || fail "a refused command made its folder"
ends 2 "palette is for" batch palette --out none in/a.png
CUDA_VISIBLE_DEVICES=-1 ends 2 "CUDA" batch backend=cuda --out none in/a.png
same "nothing is written" "$(listed none)" ""

limited() {
    (ulimit -f 4 && "$@")
}
cp out/a.png kept.png
ends 1 "File too large" limited batch bits=16 --out out in/a.png
cmp out/a.png kept.png
nlholo batch size=96x54 encode=complex --out pair in/a.png
cksum pair/* >old
ends 1 "File too large" limited nlholo batch size=96x54 distance=1mm encode=complex --out pair in/a.png
cksum pair/* | cmp - old
same "a failed write leaves nothing" "$(listed out)" "a.png z.png"
ends 1 "cannot write the JSON" batch --json --out out in/a.png >/dev/full
ends 1 "cannot write the JSON" batch --json --out out in/[az].png >&-

mkdir many
long=$(printf '%0200d' 0)
for i in $(seq 100 299); do
    ln picture.png "many/$i$long.png"
done
mkfifo lines

# Runs a command on a batch's process once that is writing. It cannot finish first, as its lines overfill their pipe.
disturbed() { # STATUS COMMAND...
    rm -rf killed
    nlholo batch "${quick[@]}" --json --threads 2 --out killed many >lines 2>stderr &
    exec 3<lines
    until [[ -e killed/101$long.png ]]; do
        kill -0 $!
        sleep 0.01
    done
    "${@:2}" $!
    cat <&3 >/dev/null
    local status=0
    wait $! || status=$?
    same "the status after ${*:2}" "$status" "$1"
    same "every file is whole" "$(cksum killed/* | cut -d ' ' -f 1,2 | sort -u)" "$(cksum <kept.png)"
}

disturbed 137 kill -KILL
finished=$(find killed -name '*.png' | wc -l)
holds "it was cut short" "$finished < 200"
touch "killed/.299$long.png.0123abcd.part" killed/.other.png.0123abcd.part
batch --resume --json --out killed many >json
same "--resume skips those" "$(grep -c skipped json)" "$finished"
same "and removes its own litter alone" "$(listed killed)" ".other.png.0123abcd.part $(listed many)"

disturbed 143 kill -TERM
holds "it was cut short" "$(find killed -name '*.png' | wc -l) < 200"
same "with no litter" "$(find killed -name '.*')$(cat stderr)" ""

disturbed 0 pkill -KILL --parent
same "decoders that are killed cost no file" "$(listed killed)" "$(listed many)"
