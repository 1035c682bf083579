#!/usr/bin/env bash
# The manual is true: its options are the library's, its links lead somewhere, and its examples work.
# docs/testing.md has the rules for examples.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

pages=("$SOURCE/README.md" "$SOURCE"/docs/*.md)

# `make docs` rewrites this table and this chart.
diff "$SOURCE/docs/options.md" <("$BUILD/nlholo-option-table" <"$SOURCE/docs/options.md")
diff "$SOURCE/docs/figures/speed.svg" <(LC_ALL=C awk -f "$SOURCE/docs/figures/chart.awk" "$SOURCE/docs/performance.md")
says "$SOURCE/debian/changelog" "nlholo ($(sed -n 's/^Version: //p' "$BUILD/nlholo.pc"))"

prose() { # PAGE
    awk '/^ *```/ { fenced = !fenced; next } !fenced' "$1"
}

# The names that GitHub gives to a page's headings.
anchors() { # PAGE
    prose "$1" | LC_ALL=C sed -nE '/^#+ /{ s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p }'
}

links=0
for page in "${pages[@]}" "$SOURCE/CHANGELOG.md"; do
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    while IFS='#' read -r path anchor; do
        target=${path:+${page%/*}/$path}
        [[ -e ${target:=$page} ]] || fail "$page links to $path, which is missing"
        [[ -z $anchor ]] || grep -qxF -- "$anchor" <(anchors "$target") || fail "$page links to no heading: $path#$anchor"
        links=$((links + 1))
    done < <(prose "$page" | sed 's/`[^`]*`//g' | grep -oP '\]\(\K(?![a-z]+:)[^) ]+')
done
holds "links lead somewhere" "$links > 0"
for page in "${pages[@]:1}"; do
    says "$SOURCE/README.md" "(docs/${page##*/})"
done

if sanitized || ! grep -qx "major='7'" "$BUILD/magick"; then
    echo "Skipping the examples: they are run with ImageMagick 7, and without the sanitizers"
    exit 77
fi

# What an install would give, but on a small panel unless the example has a size of its own. A stream keeps the default,
# since ffmpeg is told that size.
mkdir build
cat >build/magick <<'END'
#!/usr/bin/env bash
words=()
for word; do
    [[ ${word%% *} != nlholo || $word == *\ size=* ]] || word+=" $PANEL"
    words+=("$word")
done
exec "$BUILD/magick" "${words[@]}"
END
cat >build/nlholo <<'END'
#!/usr/bin/env bash
[[ $1 != batch || $* == *\ size=* ]] || set -- batch "$PANEL" "${@:2}"
exec "$BUILD/nlholo" "$@"
END
chmod +x build/*
sed -e "s|^libdir=.*|libdir=$BUILD/.libs|" -e "s|^includedir=.*|includedir=$SOURCE/filter|" "$BUILD/nlholo.pc" >build/nlholo.pc
user=(PANEL=size=480x270 "PATH=$work/build:$PATH" "PKG_CONFIG_PATH=$work/build" "PARALLEL_HOME=$work"
    "LD_LIBRARY_PATH=$BUILD/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}")

# Prints what a block needs and this machine lacks.
lacking() { # BLOCK
    local tool
    for tool in cc ffmpeg parallel pkg-config python3; do
        if grep -qw -- "$tool" <<<"$1" && ! command -v "$tool" >/dev/null; then
            echo "no $tool"
        fi
    done
    if [[ $1 == *.exr* ]] && ! grep -qz 'HDRI.*openexr' <(magick -version); then
        echo "no HDRI and OpenEXR in ImageMagick"
    fi
}

# The files and output folders in a command and its comment. Of a numbered series, %d, that is the first.
named() { # COMMAND
    local kinds='bmp|exr|gif|jpg|json|lut|mkv|mp4|pgm|ply|png|ppm|raw|tiff?|txt'
    grep -oP "(--out|-path) \K\S+|[\w/%*.-]*\.($kinds)\b" <<<"${1//%d/0}" || true
}

# A command must succeed, leave all the files that it names, and write one of them or else print something.
run_command() { # PLACE COMMAND
    local name files=()
    find . -type f -exec touch --date=@0 {} +
    env "${user[@]}" bash -euo pipefail -c "$2" </dev/null >"$work/printed" 2>&1 || fail "$1: $2$(cat "$work/printed")"
    while read -r name; do
        compgen -G "$name" >"$work/found" || fail "$1: no $name after: $2"
        mapfile -t -O "${#files[@]}" files <"$work/found"
    done < <(named "$2")
    [[ ${#files[@]} -gt 0 ]] || return 0
    [[ -z $(find "${files[@]}" -empty) ]] || fail "$1: an empty result from: $2"
    [[ -s $work/printed || -n $(find "${files[@]}" -type f -newermt @0) ]] || fail "$1: nothing came of: $2"
}

run_block() { # PLACE BLOCK
    local line command=
    while IFS= read -r line; do
        command+=$line$'\n'
        # A command goes on until bash finds it whole.
        if [[ $line != *\\ && -z $(bash -n <<<"$command" 2>&1) ]]; then
            run_command "$1" "$command"
            command=
        fi
    done <<<"$2"
    [[ -z $command ]] || fail "$1: an unfinished command: $command"
}

ran=0 skipped=0
try_block() { # PLACE FENCE BLOCK
    local reason
    case $2 in
    sh) reason=$(lacking "$3") ;;
    'sh skip: '?*) reason=${2#*: } ;;
    sh* | bash* | console*) fail "$1: commands are fenced with 'sh' or 'sh skip: REASON', not '$2'" ;;
    *) return 0 ;;
    esac
    if [[ -n $reason ]]; then
        echo "Skipping $1: $reason"
        skipped=$((skipped + 1))
    else
        run_block "$1" "$3"
        echo "ok: $1"
        ran=$((ran + 1))
    fi
}

# Each page is read from top to bottom, in a folder that has only samples/ and build/.
for page in "${pages[@]}"; do
    folder=$work/${page##*/}
    mkdir "$folder"
    cd "$folder"
    cp -R "$SOURCE/samples" .
    chmod -R u+w samples
    ln -s "$work/build" build
    number=0 start=
    while IFS= read -r line; do
        number=$((number + 1))
        if [[ ! $line =~ ^\ *\`\`\`(.*) ]]; then
            block+=$line$'\n'
        elif [[ -z $start ]]; then
            start=$number fence=${BASH_REMATCH[1]} block=
        else
            try_block "${page#"$SOURCE"/}:$start" "$fence" "${block%$'\n'}"
            start=
        fi
    done <"$page"
    [[ -z $start ]] || fail "$page:$start: a block without an end"
done
holds "$ran blocks ran, and $skipped were passed over" "$ran > $skipped"

# A wrong size or pixel format would not fail a video pipeline, so its frames are compared with the filter's.
command -v ffmpeg >/dev/null || exit 0
cd "$work/pipelines.md"
first_frame() { # VIDEO ARGUMENT...
    ffmpeg -nostdin -loglevel error -i "$1" -frames 1 "${@:2}"
}
video="encode=double-phase exposure=1.4"
first_frame film.mp4 -s 1280x720 -pix_fmt rgb24 frame.png
first_frame holograms.mkv flat.pgm
same "a film" "$(pixels flat.pgm)" "$(pixels frame.png -process "nlholo $video")"

same "an RGB-D film's frames" "$(ffmpeg -nostdin -loglevel error -i deep.mkv -f rawvideo - | wc -c)" $((2 * 1920 * 1080))
first_frame deep.mkv deep.pgm
magick frame.png \( samples/scene-depth.png -sample 1280x720 \) -process "nlholo $video scene=rgbd" wanted.pgm
for hologram in deep wanted; do
    magick "$hologram.pgm" -process "nlholo-preview encode=double-phase amplitude-scale=1.4 distance=203mm" "$hologram-seen.pgm"
done
holds "and their replay" "$(psnr deep-seen.pgm wanted-seen.pgm) > 35"
