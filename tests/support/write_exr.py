"""Writes an EXR of 32-bit floats, with channel names, windows and parts that ImageMagick cannot write.

usage: write_exr.py OUTPUT WIDTH HEIGHT [window=X,Y,WIDTH,HEIGHT] [compression=B44] [part=NAME] CHANNEL=RAW_FILE...

A raw file has WIDTH x HEIGHT little-endian floats, of which the data window is stored. The default compression is ZIP.
"""

import struct
import sys
import zlib
from pathlib import Path

COMPRESSION_CODES = {"ZIP": b"\3", "B44": b"\6"}
CHUNK_ROWS = {"ZIP": 16, "B44": 32}


def pack_attribute(name, type_name, value):
    return f"{name}\0{type_name}\0".encode() + struct.pack("<i", len(value)) + value


def pack_box(x, y, width, height):
    return struct.pack("<4i", x, y, x + width - 1, y + height - 1)


def pack_header(channels, window, size, compression):
    channel_list = b"".join(name.encode() + struct.pack("<xi4x2i", 2, 1, 1) for name in sorted(channels))
    return (
        pack_attribute("channels", "chlist", channel_list + b"\0")
        + pack_attribute("compression", "compression", COMPRESSION_CODES[compression])
        + pack_attribute("dataWindow", "box2i", pack_box(*window))
        + pack_attribute("displayWindow", "box2i", pack_box(0, 0, *size))
        + pack_attribute("lineOrder", "lineOrder", b"\0")
        + pack_attribute("pixelAspectRatio", "float", struct.pack("<f", 1))
        + pack_attribute("screenWindowCenter", "v2f", bytes(8))
        + pack_attribute("screenWindowWidth", "float", struct.pack("<f", 1))
    )


def pack_chunks(channels, window, image_width, compression):
    left, top, width, height = window
    chunk_rows = CHUNK_ROWS[compression]
    for first_row in range(top, top + height, chunk_rows):
        starts = [4 * (y * image_width + left) for y in range(first_row, min(first_row + chunk_rows, top + height))]
        raw = b"".join(channels[name][start : start + 4 * width] for start in starts for name in sorted(channels))
        reordered = raw[0::2] + raw[1::2]
        deltas = bytes((byte - previous + 128) % 256 for previous, byte in zip(b"\x80" + reordered, reordered))
        data = min(raw, zlib.compress(deltas), key=len) if compression == "ZIP" else raw
        yield struct.pack("<2i", first_row, len(data)) + data


def write_exr(path, size, window, parts, compression):
    is_multipart = len(parts) > 1
    header = struct.pack("<2i", 20000630, 0x1002 if is_multipart else 2)
    chunks = []
    for index, (name, channels) in enumerate(parts.items()):
        part_chunks = list(pack_chunks(channels, window, size[0], compression))
        header += pack_header(channels, window, size, compression)
        if is_multipart:
            header += pack_attribute("name", "string", name.encode())
            header += pack_attribute("type", "string", b"scanlineimage")
            header += pack_attribute("chunkCount", "int", struct.pack("<i", len(part_chunks)))
        header += b"\0"
        chunks += [struct.pack("<i", index) * is_multipart + chunk for chunk in part_chunks]
    header += b"\0" * is_multipart
    offset = len(header) + 8 * len(chunks)
    for chunk in chunks:
        header += struct.pack("<Q", offset)
        offset += len(chunk)
    Path(path).write_bytes(header + b"".join(chunks))


def main():
    size = int(sys.argv[2]), int(sys.argv[3])
    window, parts, part, compression = (0, 0, *size), {}, "", "ZIP"
    for key, value in (argument.split("=") for argument in sys.argv[4:]):
        if key == "window":
            window = tuple(map(int, value.split(",")))
        elif key == "compression":
            compression = value
        elif key == "part":
            part = value
        else:
            parts.setdefault(part, {})[key] = Path(value).read_bytes()
    write_exr(sys.argv[1], size, window, parts, compression)


main()
