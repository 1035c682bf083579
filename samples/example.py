#!/usr/bin/env python3
"""Makes a hologram of a grey ramp through ctypes, and writes it as ramp.pgm."""

import ctypes as c


class Error(c.Structure):
    _fields_ = [("status", c.c_int), ("message", c.c_char * 512)]


class Image(c.Structure):
    _fields_ = [("samples", c.c_void_p), ("width", c.c_int), ("height", c.c_int), ("channels", c.c_int),
                ("type", c.c_int), ("stride", c.c_ssize_t), ("linear", c.c_bool), ("name", c.c_char_p),
                ("properties", c.c_void_p), ("property_count", c.c_size_t)]


class Setup(c.Structure):
    _fields_ = [("task", c.c_int), ("settings", c.POINTER(c.c_char_p)), ("threads", c.c_int), ("gpu", c.c_int),
                ("images", c.POINTER(Image)), ("image_count", c.c_size_t)]


lib = c.CDLL("libnlholo.so.1")
lib.nlholo_plan_new.argtypes = [c.POINTER(Setup), c.POINTER(Error)]
lib.nlholo_plan_new.restype = c.c_void_p
lib.nlholo_plan_run.argtypes = [c.c_void_p, c.POINTER(Image), c.c_size_t, c.POINTER(c.POINTER(Image)), c.POINTER(Error)]
lib.nlholo_plan_run.restype = c.c_size_t
lib.nlholo_plan_free.argtypes = [c.c_void_p]
lib.nlholo_plan_free.restype = None


def new_plan(*settings: str) -> int:
    words = (c.c_char_p * (len(settings) + 1))(*(word.encode() for word in settings))
    error = Error()
    plan: int = lib.nlholo_plan_new(Setup(settings=words), error)
    if not plan:
        raise RuntimeError(error.message.decode(errors="replace"))
    return plan


def hologram(plan: int, grey: bytes, width: int, height: int) -> bytes:
    """Takes an 8-bit grey picture. For a numpy array, `samples` would be array.ctypes.data."""
    if len(grey) != width * height:
        raise ValueError("the picture needs one byte for each pixel")
    picture = Image(samples=c.cast(c.c_char_p(grey), c.c_void_p), width=width, height=height, channels=1)
    results = c.POINTER(Image)()
    error = Error()
    if not lib.nlholo_plan_run(plan, picture, 1, c.byref(results), error):
        raise RuntimeError(error.message.decode(errors="replace"))
    first = results[0]
    return c.string_at(first.samples, (first.width * first.height * first.channels) << first.type)


def main() -> None:
    plan = new_plan("size=256x144", "distance=30mm")
    levels = hologram(plan, bytes(range(256)) * 144, 256, 144)
    lib.nlholo_plan_free(plan)
    with open("ramp.pgm", "wb") as file:
        file.write(b"P5 256 144 255\n" + levels)


if __name__ == "__main__":
    main()
