/* The library's messages, on standard error. */
#ifndef NL_MESSAGES_H
#define NL_MESSAGES_H

#include <string.h>

#include "cli/cli.h"
#include "library/results.h"

/* Takes the first line off nlholo_results.messages, and returns its length; or -1 at their end. */
static inline int nl_next_message(const char **messages, const char **line)
{
    const char *end = *messages ? strchr(*messages, '\n') : NULL;
    *line = *messages;
    *messages = end ? end + 1 : NULL;
    return end ? (int)(end - *line) : -1;
}

/* `subject` may be NULL. */
static inline void nl_print_messages(const char *subject, const char *messages)
{
    const char *line = NULL;
    for (int length = 0; (length = nl_next_message(&messages, &line)) >= 0;)
        nl_print_message("%s%s%.*s", subject ? subject : "", subject ? ": " : "", length, line);
}

#endif
