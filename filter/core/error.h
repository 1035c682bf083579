/* Reporting failure. Inline, because the CUDA module shares no symbols with the library. */
#ifndef NL_ERROR_H
#define NL_ERROR_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "nlholo.h"

/* C0, DEL and C1. In UTF-8, a byte from 0x80 to 0x9F is otherwise the continuation of a printable character. */
static inline bool nl_is_control_byte(const unsigned char *text, size_t index)
{
    unsigned char byte = text[index];
    unsigned char previous = index > 0 ? text[index - 1] : 0;
    if (byte == 0xC2)
        return text[index + 1] >= 0x80 && text[index + 1] < 0xA0;
    return byte < ' ' || byte == 0x7F || (byte >= 0x80 && byte < 0xA0 && (previous < 0x80 || previous == 0xC2));
}

enum { NL_MAX_MESSAGE_BYTES = 8192 };

/* Formats one line of at most `capacity` bytes, with each control character as \xNN. File names and file contents can
   then neither split a message nor drive the terminal. */
__attribute__((format(printf, 3, 0))) static inline void nl_format_message(char *message, size_t capacity,
                                                                           const char *format, va_list arguments)
{
    char text[NL_MAX_MESSAGE_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    size_t length = 0;
    for (size_t i = 0; text[i] && length + sizeof "\\xNN" <= capacity; i++) {
        if (nl_is_control_byte((const unsigned char *)text, i))
            length += (size_t)snprintf(message + length, capacity - length, "\\x%02x", (unsigned char)text[i]);
        else
            message[length++] = text[i];
    }
    message[length] = '\0';
}

__attribute__((format(printf, 3, 4))) static inline void nl_report(nlholo_error *error, nlholo_status status,
                                                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    nl_format_message(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

/* Reports, and is false: `return NL_FAIL(error, status, format, ...)`. */
#define NL_FAIL(...) (nl_report(__VA_ARGS__), false)

static inline void nl_report_no_memory(nlholo_error *error, size_t bytes)
{
    nl_report(error, NLHOLO_NO_MEMORY, "out of memory (%zu MB more wanted): free some, or use a smaller size",
              (bytes >> 20) + 1);
}

/* Zeroed memory for free(), or NULL and a report. */
static inline void *nl_calloc(size_t count, size_t size, nlholo_error *error)
{
    void *memory = calloc(count, size);
    if (!memory)
        nl_report_no_memory(error, count * size);
    return memory;
}

#endif
