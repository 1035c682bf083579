/* The nlholo command's parts, and how they give up. */
#ifndef NL_CLI_H
#define NL_CLI_H

#include <err.h>
#include <malloc.h>
#include <stdatomic.h>
#include <string.h>

#include "core/error.h"

/* Exit statuses: some of the work failed; or the command was refused before any. */
enum { NL_EXIT_FAILED = 1, NL_EXIT_REFUSED = 2 };

/* The number of a signal, or -1 for any other cause. A batch's work then ends as soon as it can without a trace. */
extern atomic_int nl_stopped;

int nl_batch(int argc, char **argv);
int nl_stream(int argc, char **argv);
int nl_doctor(int argc, char **argv);

/* A frame's memory is kept for the next one, since faulting it in again takes longer than filling it. */
static inline void nl_keep_memory(void)
{
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

/* Prints one line on standard error, with control characters escaped. */
__attribute__((format(printf, 1, 2))) static inline void nl_print_message(const char *format, ...)
{
    char message[NL_MAX_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    nl_format_message(message, sizeof message, format, arguments);
    va_end(arguments);
    warnx("%s", message);
}

#define NL_EXIT_WITH_MESSAGE(status, ...) (nl_print_message(__VA_ARGS__), exit(status))

/* For the command's own small allocations. */
static inline void *nl_need(void *memory)
{
    if (!memory)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_FAILED, "out of memory");
    return memory;
}

static inline void nl_require(bool done, const nlholo_error *error)
{
    if (!done)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "%s", error->message);
}

/* For free(). */
__attribute__((format(printf, 1, 2))) static inline char *nl_string(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return nl_need(length < 0 ? NULL : text);
}

/* For free(). */
static inline char *nl_path_in(const char *folder, const char *name, const char *ending)
{
    return nl_string("%s%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name, ending);
}

#endif
