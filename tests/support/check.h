/* cmocka, with assertions that say by how much they missed. */
#ifndef CHECK_H
#define CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* cmocka's fail() never returns; abort() says so to the static analyser. */
#define REQUIRE(condition, ...)                                                                                        \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            print_error(__VA_ARGS__);                                                                                  \
            fail();                                                                                                    \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

static inline void assert_below(double value, double limit, const char *what)
{
    REQUIRE(value <= limit, "%s: %g exceeds %g\n", what, value, limit);
}

static inline void assert_above(double value, double limit, const char *what)
{
    REQUIRE(value >= limit, "%s: %g is under %g\n", what, value, limit);
}

static inline void assert_contains(const char *text, const char *part)
{
    REQUIRE(strstr(text, part), "\"%s\" lacks \"%s\"\n", text, part);
}

static inline void *zeros(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    REQUIRE(memory, "out of memory\n");
    return memory;
}

#endif
