"""Writes a GIMP document of grey rectangles to standard output. ImageMagick reads XCF but cannot write it.

usage: write_xcf.py WIDTH HEIGHT X,Y,WIDTH,HEIGHT,LEVEL,IS_VISIBLE...

The layers are listed from the top down. Each must fit one tile of 64 x 64 pixels.
"""

import struct
import sys

PROPERTY_VISIBLE, PROPERTY_OFFSETS, PROPERTY_COMPRESSION = 8, 15, 17
RGBA = 1
RLE = b"\1"
LONG_RUN = 127


def pack_words(*words):
    return struct.pack(f">{len(words)}i", *words)


def pack_layer(offset, x, y, width, height, level, is_visible):
    header = pack_words(width, height, RGBA, 2) + b"a\0"
    header += pack_words(PROPERTY_VISIBLE, 4, is_visible, PROPERTY_OFFSETS, 8, x, y, 0, 0)
    hierarchy_offset = offset + len(header) + 8
    level_offset = hierarchy_offset + 20
    tile_offset = level_offset + 16
    pointers = pack_words(hierarchy_offset, 0, width, height, 4, level_offset, 0, width, height, tile_offset, 0)
    runs = (struct.pack(">BHB", LONG_RUN, width * height, sample) for sample in (level, level, level, 255))
    return header + pointers + b"".join(runs)


def main():
    layers = [map(int, argument.split(",")) for argument in sys.argv[3:]]
    header = b"gimp xcf file\0" + pack_words(int(sys.argv[1]), int(sys.argv[2]), 0)
    header += pack_words(PROPERTY_COMPRESSION, 1) + RLE + pack_words(0, 0)
    first_offset = len(header) + 4 * (len(layers) + 2)
    body = b""
    for layer in layers:
        offset = first_offset + len(body)
        header += pack_words(offset)
        body += pack_layer(offset, *layer)
    sys.stdout.buffer.write(header + pack_words(0, 0) + body)


main()
