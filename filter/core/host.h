/* Calls on the library's caller. */
#ifndef NL_HOST_H
#define NL_HOST_H

#include "core/error.h"
#include "hosts.h"

/* Formats a line, and passes it to one of the host's functions. */
__attribute__((format(printf, 3, 4))) static inline void nl_say(void (*listener)(void *, const char *), void *context,
                                                                const char *format, ...)
{
    char line[sizeof(nlholo_error) + 128];
    va_list arguments;
    va_start(arguments, format);
    nl_format_message(line, sizeof line, format, arguments);
    va_end(arguments);
    listener(context, line);
}

#define NL_WARN(host, ...) nl_say((host)->warn, (host)->context, __VA_ARGS__)

/* Does nothing unless the options are verbose. */
#define NL_LOG(host, options, ...) ((options)->verbose ? nl_say((host)->log, (host)->context, __VA_ARGS__) : (void)0)

static inline bool nl_check_file_size(const char *path, size_t size, size_t limit, nlholo_error *error)
{
    return size < limit ||
           NL_FAIL(error, NLHOLO_BAD_INPUT, "'%.200s' reaches the limit of %zu MB for such a file", path, limit >> 20);
}

static inline bool nl_read_file(const nlholo_host *host, const char *path, size_t limit, nlholo_bytes *file,
                                nlholo_error *error)
{
    return host->read_file(host->context, path, limit, file, error) &&
           nl_check_file_size(path, file->size, limit, error);
}

#endif
