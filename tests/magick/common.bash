# Sourced by each test: a scratch folder with small inputs, and assertions.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

magick() {
    "$BUILD/magick" "$@"
}

sanitized() {
    ! grep -q "^sanitizer=''" "$BUILD/magick"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

same() { # WHAT GOT WANTED
    [[ $2 == "$3" ]] || fail "$1: got '$2', wanted '$3'"
    echo "ok: $1"
}

holds() { # WHAT AWK-CONDITION
    awk "BEGIN { exit !($2) }" || fail "$1: not $2"
    echo "ok: $1 ($2)"
}

says() { # FILE TEXT
    grep -qF -- "$2" "$1" || fail "no '$2' in: $(cat "$1")"
    echo "ok: says $2"
}

# One message, a failing status and no file.
refused() { # TEXT ARGUMENT...
    if magick "${@:2}" 2>stderr; then
        fail "accepted: ${*:2}"
    fi
    says stderr "$1"
    [[ $(grep -c nlholo stderr) == 1 ]] || fail "more than one message: $(cat stderr)"
    [[ -z $(find . -name 'out*' -type f) ]] || fail "wrote a file: ${*:2}"
}

# Runs a command under a policy of the given rules.
under_policy() { # RULES COMMAND...
    mkdir -p policy
    echo "<policymap>$1</policymap>" >policy/policy.xml
    MAGICK_CONFIGURE_PATH=$work/policy "${@:2}"
}

# Writes a PNG with a gamma of 1 or 0.625. ImageMagick would leave that chunk out.
save_with_gamma() { # GAMMA FILE ARGUMENT...
    local chunk='\x00\x01\x86\xa0\x31\xe8\x96\x5f'
    [[ $1 == 1 ]] || chunk='\x00\x00\xf4\x24\xc7\xf6\xa0\x25'
    magick "${@:3}" -strip untagged.png
    cat <(head -c 33 untagged.png) <(printf '\0\0\0\4gAMA%b' "$chunk") <(tail -c +34 untagged.png) >"$2"
}

# Writes a grey image as a BMP with a palette. ImageMagick's own palette formats merge levels.
save_with_palette() { # FILE IMAGE
    magick "$2" -flip -depth 8 gray:- | python3 -c 'import struct, sys
header = struct.pack("<2sI4xIIiiHH16xII", b"BM", 1078 + 192 * 108, 1078, 40, 192, 108, 1, 8, 256, 0)
palette = b"".join(bytes([255 - i] * 3 + [0]) for i in range(256))
sys.stdout.buffer.write(header + palette + bytes(255 - level for level in sys.stdin.buffer.read()))' >"$1"
}

# Prints FORMAT for each image that the other arguments give.
ask() {
    magick "${@:2}" -format "$1" info:
}

# A hash of the samples alone.
pixels() {
    magick "$@" +set nlholo:format -depth 16 gray:- | cksum
}

psnr() {
    ask '%[fx:-10*log(mean+1e-12)]' "$1" "$2" -compose difference -composite -evaluate pow 2
}

# Writes the wavefront's amplitude at a short distance, which depends on the light and on the depth of every pixel.
save_wavefront() { # FILE OPTIONS ARGUMENT...
    magick "${@:3}" -process "nlholo $small distance=5mm encode=complex score=false exposure=2 $2" -delete 1--1 "$1"
}

# The scene must give the wavefront in expected.pgm.
assert_same_wavefront() { # DESCRIPTION OPTIONS ARGUMENT...
    save_wavefront actual.pgm "${@:2}"
    holds "$1" "$(psnr actual.pgm expected.pgm) > 55"
}

small=size=192x108
magick "$SOURCE/samples/picture.png" -resize 192x108 -strip picture.png
magick "$SOURCE/samples/scene.png" -resize 192x108 -strip scene.png
magick "$SOURCE/samples/scene-depth.png" -sample 192x108 -strip depth.png
export small
