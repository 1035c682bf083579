#!/usr/bin/env bash
# nlholo batch gives what the filter gives, for every kind of input and under any file name.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

mkdir in maps
cp picture.png in/plain.png
magick picture.png -resize 96x54 in/exact.png
magick picture.png -resize 90% -depth 16 PNG48:in/deep.png
magick picture.png -colorspace Gray in/grey.pgm
magick picture.png -colorspace CMYK in/cmyk.JPG
magick picture.png -orient RightTop in/turned.tif
magick picture.png depth.png -alpha off -compose CopyOpacity -composite in/alpha.png
magick picture.png -resize 80% in/float.pfm
magick picture.png in/unmarked.tga
save_with_gamma 0.625 in/gamma.png picture.png
filtered=$(signatures in/* -process "nlholo ${quick[*]}")
echo notes >in/notes.txt
touch in/.hidden.png
batch --out out/of/reach in 2>log
says log "1, the first being 'in/notes.txt'"
same "a folder" "$(listed out/of/reach)" \
    "alpha.png cmyk.png deep.png exact.png float.png gamma.png grey.png plain.png turned.png unmarked.png"
same "the filter's pixels and properties" "$(signatures out/of/reach/*)" "$filtered"

# A JPEG is decoded a row at a time, and one above 12 megapixels is resampled in bands.
mkdir jpeg
magick picture.png -strip plain.jpg
for orientation in {1..8}; do
    exif='\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x0'$orientation'\0\0\0\0\0\0'
    cat <(printf '\xff\xd8%b' "$exif") <(tail -c +3 plain.jpg) >"jpeg/$orientation.jpg"
done
same "the test's own orientation tag" "$(ask '%[orientation]' jpeg/6.jpg)" RightTop
magick picture.png -colorspace Gray jpeg/grey.jpg
magick picture.png -interlace JPEG jpeg/progressive.jpg
magick picture.png -profile "$SOURCE/tests/profiles/wide.icc" jpeg/wide.jpg
magick picture.png -profile "$SOURCE/tests/profiles/table.icc" jpeg/table.jpg
magick picture.png -sample 4400x3000! jpeg/large.jpg
batch --out from-jpeg jpeg
same "JPEG files" "$(signatures from-jpeg/*)" "$(signatures jpeg/* -process "nlholo ${quick[*]}")"

magick depth.png -depth 16 maps/scene.tif
colour=("size=96x54" distance=20mm "wavelength=638nm,520nm,450nm" encode=complex)
nlholo batch "${colour[@]}" --out pairs --depth maps scene.png
same "RGB-D in colour, as a pair" "$(signatures pairs/scene-{0,1}.png)" \
    "$(signatures scene.png maps/scene.tif -process "nlholo ${colour[*]} scene=rgbd")"

cp "$SOURCE/samples/knot.ply" KNOT.PLY
batch --out mixed --depth maps KNOT.PLY scene.png
same "a cloud among pictures" "$(signatures mixed/KNOT.png)" "$(signatures xc: -process "nlholo ${quick[*]} points=KNOT.PLY")"

magick picture.png scene.png both.tif
seq 0 4 1023 >table.txt
magick depth.png -sample 96x54 flat.png
cp flat.png '%d[1].png'
batch scene=layers occlusion response=table.txt 'flatness=%d[1].png' --out layers both.tif
same "layers on a calibrated panel" "$(pixels layers/both.png)" \
    "$(pixels both.tif -process "nlholo ${quick[*]} scene=layers occlusion response=table.txt flatness=flat.png")"

mkdir odd
cd odd
names=('100%d' 'a[0]' '@list' 'png:x' 'two words' 'größe à' 'k=v' '-dash' 'a.b' '*' $'quote"\\\n\xff')
for name in "${names[@]}"; do
    cp ../picture.png "./$name.png"
done
cp ../picture.png ./-
batch --json --out '../%d out' ./- k=v.png -- "${names[@]/%/.png}" >../json
cd ..
for name in "${names[@]}" -; do
    cmp "%d out/$name.png" out/of/reach/plain.png
done
same "odd names in JSON" "$(fields "__import__('os').path.exists('odd/' + line['outputs'][0])" <json)" \
    "True True True True True True True True True True True True"

printf 'in/plain.png\nodd/größe à.png\nodd/two words.png\n' >list.txt
sed 's/$/\r/' list.txt | iconv -t UTF-16 >windows.txt
printf '\xEF\xBB\xBF# Pictures\n\n "in/plain.png";\nodd/größe à.png \rodd/two words.png' >typed.txt
tr '\n' '\0' <list.txt >zeros.txt
for list in list.txt windows.txt typed.txt zeros.txt -; do
    batch --out "from$list" --from "$list" <list.txt
    same "--from $list" "$(listed "from$list")" "größe à.png plain.png two words.png"
done

mkdir both
cp in/cmyk.JPG both
batch --out both both
same "its own holograms are no inputs" "$(batch --resume --json --out both both | fields "line['status']")" skipped
ends 0 "size=8x8 has no effect" batch size=8x8 --out both both

python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' nlholo batch "${quick[@]}" --out bar picture.png scene.png >terminal </dev/null
grep -Eq 'holograms \[#+\] 2/2 +[0-9.]+/s +0:00:00 left' terminal || fail "no progress bar in: $(cat terminal)"
same "and silence elsewhere" "$(batch --out bar picture.png 2>&1)" ""

same "--version" "$(nlholo --version)" "nlholo $(sed -n 's/^Version: //p' "$BUILD/nlholo.pc")"
nlholo batch --help >help
says help "--shard I/N"
says help "tolerance=2e-3"
says "$BUILD/nlholo.1" '\-\-shard I/N'
