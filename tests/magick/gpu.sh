#!/usr/bin/env bash
# The filters on the GPU, through the CUDA module.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

if ! magick xc: -process "nlholo size=8x8 backend=cuda" null: 2>log; then
    [[ ! -e $BUILD/libnlholo-cuda.la ]] || says log "looking for a GPU"
    echo "Skipping: no GPU"
    exit 77
fi

scene=("$SOURCE/samples/scene.png" "$SOURCE/samples/scene-depth.png")
for options in "scene=rgbd" "scene=rgbd planes=1024 distance=20mm:80mm" "scene=rgbd method=lut propagation=fresnel size=641x377" \
    "scene=layers distance=10mm:11mm surface=diffuse" "scene=rgbd tolerance=1e-4"; do
    for backend in cpu cuda; do
        magick "${scene[@]}" -process "nlholo $options encode=complex backend=$backend" \
            -process "nlholo-preview backend=$backend" "$backend.pgm"
    done
    holds "both back ends agree on $options" "$(psnr cpu.pgm cuda.pgm) > 50"
done

for options in "scene=flat" "scene=rgbd" "scene=layers" "scene=rgbd encode=double-phase wavelength=638nm,520nm,450nm" \
    "encode=amplitude carrier=1,-1" "encode=binary"; do
    for backend in cpu cuda; do
        ask '%[nlholo:psnr]\n' "${scene[@]}" -process "nlholo $options backend=$backend" | sed -n 1p >"$backend.txt"
    done
    holds "both back ends do as well with $options" "($(cat cpu.txt) - $(cat cuda.txt))^2 < 0.2^2"
done

cp "${scene[0]}" one.png
cp "${scene[0]}" two.png
magick mogrify -format pgm -process "nlholo verbose" one.png two.png 2>log
same "auto takes the GPU" "$(grep -c 'device: .*(sm_' log)" 2
same "and keeps its plan" "$(grep -o 'plan (.*)' log | xargs)" "plan (new) plan (kept)"
same "with the same pixels" "$(pixels one.pgm)" "$(pixels two.pgm)"
