/* MagickCore 6 and 7 behind one face. */
#ifndef NL_MAGICK_CORE_H
#define NL_MAGICK_CORE_H

#include <stdio.h>

#include "hosts.h"

#if NL_MAGICK_MAJOR >= 7
#include <MagickCore/MagickCore.h>
/* Version 7 passes the exception to functions that in version 6 keep it in the image. */
#define NL_CALL(function, exception, ...) function(__VA_ARGS__, exception)
#define NL_HAS_ALPHA(image) ((image)->alpha_trait != UndefinedPixelTrait)
#else
#include <magick/MagickCore.h>
#define NL_CALL(function, exception, ...) ((void)(exception), function(__VA_ARGS__))
#define NL_HAS_ALPHA(image) ((image)->matte != MagickFalse)
#endif

/* Whether `name` is among those up to a NULL, in any letter case. */
static inline bool nl_is_one_of(const char *name, const char *const *names)
{
    for (; *names; names++)
        if (LocaleCompare(name, *names) == 0)
            return true;
    return false;
}

#define NL_IS_ONE_OF(name, ...) nl_is_one_of(name, (const char *const[]){__VA_ARGS__, nullptr})
#define NL_HAS_FORMAT(image, ...) NL_IS_ONE_OF((image)->magick, __VA_ARGS__)

static_assert(MAGICKCORE_QUANTUM_DEPTH >= 16, "a Q8 ImageMagick cannot hold 16-bit holograms: use a Q16 build");

#endif
