#!/usr/bin/env bash
# The output format slm:.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

# The bits of a sample, and PNG's colour type: 0 for grey, 2 for RGB.
header() {
    od -An -tu1 -j24 -N2 "$1" | xargs
}

# OPTIONS:HEADER
for case in "iterations=1:8 0" "encode=binary iterations=1:8 0" "bits=10 iterations=0:16 0" "palette iterations=0:8 0" \
    "wavelength=532nm,532nm,532nm iterations=0:8 2" "wavelength=638nm,520nm,450nm bits=16 iterations=0:16 2"; do
    magick picture.png -process "nlholo $small ${case%:*}" -write slm:plain.png host.miff
    same "${case%:*}" "$(header plain.png)" "${case#*:}"
    same "its samples" "$(ask '%#' plain.png -type TrueColor)" "$(ask '%#' host.miff -type TrueColor)"
done

magick picture.png -set comment private -process "nlholo $small encode=complex" slm:pair.png
same "a pair" "$(echo pair*)" "pair-0.png pair-1.png"
same "its properties" "$(ask '%[nlholo:*]' pair-[01].png)" "$(ask '%[nlholo:*]' picture.png -process "nlholo $small encode=complex")"
same "and nothing else" "$(grep -ac -e date: -e tIME -e gAMA -e private pair-0.png)" 0
touch -d yesterday picture.png
magick picture.png -process "nlholo $small encode=complex" -delete 1 slm:- | cmp - pair-0.png

MAGICK_CODER_MODULE_PATH=$(magick -list configure | sed -n 's/^CODER_PATH  *//p'):$BUILD magick pair-0.png slm:again.png
cmp again.png pair-0.png

for place in missing/out.png /dev/full; do
    if magick picture.png -process "nlholo $small iterations=0" "slm:$place" 2>stderr; then
        fail "no error for $place"
    fi
    says stderr "$place"
done

# So few bytes stay in the stream's buffer until it is closed.
if magick picture.png -process "nlholo size=8x8 iterations=0" slm:/dev/full 2>stderr; then
    fail "no error for a small file on a full disk"
fi
says stderr "No space left"

mkdir kept
cp scene.png kept/old.png
chmod 640 kept/old.png
if (ulimit -f 8 && magick picture.png -process "nlholo $small iterations=0" slm:kept/old.png 2>stderr); then
    fail "no error past ulimit -f"
fi
says stderr "File too large"
cmp kept/old.png scene.png
same "no temporary file is left" "$(find kept -type f)" kept/old.png
ln -s kept/old.png link.png
magick picture.png -process "nlholo $small iterations=0" slm:link.png
same "a link and its target's mode survive" "$(readlink link.png) $(stat -c %a kept/old.png) $(ask '%[nlholo:format]' kept/old.png)" \
    "kept/old.png 640 1"
if under_policy '<policy domain="path" rights="none" pattern="*secret*"/>' \
    magick picture.png -process "nlholo $small iterations=0" slm:secret.png 2>stderr; then
    fail "wrote against the policy"
fi
says stderr "security policy"
[[ ! -e secret.png ]] || fail "wrote against the policy"
