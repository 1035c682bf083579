#!/usr/bin/env bash
# Named panels, calibration files, and the bytes that reach a panel's driver.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

for panel in "pluto 1920x1080 8um phase" "leto 1920x1080 6.4um phase" "gaea 4160x2464 3.74um phase" \
    "x15213 1272x1024 12.5um phase" "dlp9500 1920x1080 10.8um binary"; do
    same "panel=$panel" "$(ask '%wx%h %[nlholo:pitch] %[nlholo:encode]' xc: \
        -process "nlholo panel=${panel%% *} distance=0 iterations=0 score=false")" "${panel#* }"
done

count=$((192 * 108))
plain="nlholo $small surface=diffuse iterations=0"

numbers() { # FILE OFFSET BYTES TYPE
    od -An -v -j "$2" -N "$3" -t "$4" "$1" | xargs
}

# A PGM ends with its samples.
samples() { # FILE [BYTES-A-SAMPLE]
    tail -c $((count * ${2-1})) "$1" | od -An -v -t "u${2-1}" -w"${2-1}" --endian=big | tr -d ' '
}

for case in bits=8:1:255:256 bits=1:1:1:2 bits=4:1:15:16 encode=binary:1:255:2 bits=10:2:1023:1024; do
    IFS=: read -r option bytes top levels <<<"$case"
    magick picture.png -process "$plain $option" -write levels.png -write levels.pgm \
        -compress none -define tiff:endian=msb levels.tiff
    same "the levels of $option" "$(samples levels.pgm "$bytes" | sort -nu | sed -n '$p;$=' | xargs)" "$top $levels"
    same "as the filter made them" "$(pixels levels.pgm)" "$(pixels picture.png -process "$plain $option")"
    same "its TIFF's bytes" "$(tail -c +9 levels.tiff | head -c $((count * bytes)) | cksum)" \
        "$(tail -c $((count * bytes)) levels.pgm | cksum)"
    same "its PNG's samples" "$(pixels levels.png)" "$(pixels levels.pgm)"
    [[ $(magick -version) == *"ImageMagick 6"* ]] || same "in plain grey" "$(numbers levels.png 24 2 u1)" "$((8 * bytes)) 0"
    [[ $bytes == 1 ]] || continue
    magick picture.png -process "$plain $option" levels.bmp
    same "its BMP's samples" "$(pixels levels.bmp)" "$(pixels levels.pgm)"
    magick picture.png -process "$plain $option palette" -compress none BMP3:panel.bmp
    same "an uncompressed BMP of 8 bits" "$(numbers panel.bmp 28 2 u2) $(numbers panel.bmp 30 4 u4) $(wc -c <panel.bmp)" \
        "8 0 $((54 + 1024 + count))"
    same "with all 256 greys" "$(numbers panel.bmp 54 1024 u1 | cksum)" "$(seq 0 255 | sed 's/.*/& & & 0/' | xargs | cksum)"
    magick levels.pgm -flip flipped.pgm
    same "and the levels as its bytes" "$(tail -c $count panel.bmp | cksum)" "$(tail -c $count flipped.pgm | cksum)"
done
magick picture.png -process "$plain bits=16" -write wide.png -write wide.tiff wide.pgm
for format in png pgm tiff; do
    same "16-bit levels in $format" "$(pixels "wide.$format")" "$(pixels picture.png -process "$plain bits=16")"
done
magick picture.png -process "nlholo $small encode=binary" binary.pgm
same "refined binary is 0 and 255" "$(samples binary.pgm | sort -nu | xargs)" "0 255"
magick picture.png -process "nlholo $small encode=binary" -define png:bit-depth=8 binary.png
same "in a PNG that is kept to 8 bits too" "$(numbers binary.png 24 2 u1) $(pixels binary.png)" "8 0 $(pixels binary.pgm)"
magick picture.png -process "$plain encode=binary" -define png:bit-depth=8 -define png:color-type=0 binary.png
same "8-bit grey on request, in either version" "$(numbers binary.png 24 2 u1)" "8 0"
magick picture.png -process "$plain encode=binary" -process nlholo-preview PNG8:view.png
same "its preview can still have a palette" "$(numbers view.png 25 1 u1)" 3
refused "leave palette out" picture.png -process "$plain bits=10 palette" out.bmp

mkdir lab
{
    printf 'Level;Drive\r\n'
    seq 0 255 | awk '{ printf "%d;%d\r\n", $1, ($1 * 77 + 5) % 256 }'
} >lab/green.csv
magick -size 192x108 radial-gradient: -evaluate multiply 3 -evaluate sine 2 -depth 8 -write flat.pgm lab/flat.bmp
files="response=lab/green.csv flatness=lab/flat.bmp"
magick picture.png -process "$plain" ideal.png
magick picture.png -process "$plain $files invert" -write driven.png driven.pgm
magick ideal.png ideal.pgm
same "sign, then flatness, then the table" "$(samples driven.pgm | cksum)" \
    "$(paste <(samples ideal.pgm) <(samples flat.pgm) | awk '{ print ((256 - $1 + $2) % 256 * 77 + 5) % 256 }' | cksum)"
same "files are recorded by name alone" "$(ask '%[nlholo:response] %[nlholo:flatness] %[nlholo:invert]' driven.png)" \
    "green.csv flat.bmp true"
refused "made with response=green.csv" driven.png -process nlholo-preview out.png
same "the preview undoes it all" "$(pixels driven.png -process "nlholo-preview $files")" \
    "$(pixels ideal.png -process nlholo-preview)"

seq 255 -1 0 >lab/red.txt
seq 0 4 1020 >lab/blue.txt
colours="$plain wavelength=638nm,520nm,450nm"
magick picture.png -process "$colours response=lab/red.txt,lab/green.csv,lab/blue.txt two-pi=256,2.5pi,200" colour.png
same "the widest table sets bits" "$(ask '%z %[nlholo:bits] %[nlholo:response]' colour.png)" "16 10 red.txt,green.csv,blue.txt"
same "each colour has its own" "$(pixels colour.png -channel G -separate)" \
    "$(pixels picture.png -process "$colours bits=10 response=lab/green.csv two-pi=2.5pi" -channel G -separate)"
same "and replays alone" \
    "$(pixels colour.png -channel B -separate +channel -process "nlholo-preview wavelength=450nm response=lab/blue.txt")" \
    "$(pixels colour.png -process "nlholo-preview response=lab/red.txt,lab/green.csv,lab/blue.txt" -channel B -separate)"

seq 0 4 4092 >lab/wide.txt
magick -size 192x108 xc: -depth 16 -fx 512/65535 half.pgm
same "a flatness in the levels of a table" "$(ask '%[fx:round(65535*mean)]' xc:black \
    -process "$plain response=lab/wide.txt flatness=half.pgm")" 2048
magick half.pgm -evaluate divide 4 faint.pgm
refused "none above 128" picture.png -process "$plain flatness=faint.pgm" out.png

# A lens that wraps, with LEVELS for 2 pi, unscaled in samples of BITS.
save_wrapped_lens() { # FILE LEVELS BITS
    magick -size 192x108 xc: -depth "$3" -fx "floor($2 / 64 * (floor((i * i + j * j) / 200) % 64)) / (2^$3 - 1)" "$1"
}
save_wrapped_lens lens.pgm 256 8
for levels in 256 1024 4096; do
    save_wrapped_lens unscaled.pgm $levels 16
    same "a flatness of $levels levels in 16 bits" "$(pixels xc:black -process "$plain flatness=unscaled.pgm")" \
        "$(pixels xc:black -process "$plain flatness=lens.pgm")"
done
save_wrapped_lens scaled.pgm 192 8
refused "already scaled to two-pi" picture.png -process "$plain flatness=scaled.pgm two-pi=191" out.png

refused "flatness=lens.pgm has other contents" driven.png -process "nlholo-preview response=lab/green.csv flatness=lens.pgm" out.png
refused "response=lab/red.txt has other contents" driven.png -process "nlholo-preview response=lab/red.txt flatness=flat.pgm" out.png
cut -d ';' -f 2 lab/green.csv >resaved.txt
same "the same calibration in other files" "$(pixels driven.png -process "nlholo-preview response=resaved.txt flatness=flat.pgm")" \
    "$(pixels ideal.png -process nlholo-preview)"
same "a panel's pitch comes before the file's" "$(pixels ideal.png -process "nlholo-preview $small panel=leto")" \
    "$(pixels ideal.png -process "nlholo-preview pitch=6.4um")"

head -n 200 lab/red.txt >lab/short.txt
refused "200 rows from line 1 on, not a power of two" picture.png -process "$plain response=lab/short.txt" out.png
cat <(echo 256) lab/red.txt >lab/counted.txt
refused "remove any title that is a number" picture.png -process "$plain response=lab/counted.txt two-pi=200" out.png
refused "give bits=10" picture.png -process "$plain response=lab/blue.txt bits=8" out.png
refused "or a delay from 1pi" picture.png -process "$plain two-pi=2.9" out.png
refused "is 192x108, but the panel is 1272x1024" picture.png -process "nlholo panel=x15213 flatness=lab/flat.bmp" out.png
refused "is in colour" picture.png -process "$plain flatness=picture.png" out.png
refused "cannot read 'lab/none.bmp'" picture.png -process "$plain flatness=lab/none.bmp" out.png
