#!/usr/bin/env bash
# What `make install` has put in place works with nothing from the build. `make installcheck` runs this.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

export MAGICK_CODER_FILTER_PATH=$FILTER_DIR MAGICK_FILTER_MODULE_PATH=$FILTER_DIR
"$BIN_DIR/nlholo" doctor "$MAGICK"
"$BIN_DIR/nlholo" batch size=64x36 --out . "$SOURCE/samples/picture.png"
"$MAGICK" picture.png -process nlholo-preview info: | grep 64x36
grep -q '^\.TH NLHOLO' "$MAN_DIR/man1/nlholo.1"

read -ra flags < <(PKG_CONFIG_PATH=$LIB_DIR/pkgconfig pkg-config --cflags --libs nlholo)
cc "$SOURCE/samples/example.c" "${flags[@]}" "-Wl,-rpath,$LIB_DIR" -o example
./example
test -s disc-2.png
