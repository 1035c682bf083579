/* Options and their values as text, whatever the locale. */
#ifndef NL_TEXT_H
#define NL_TEXT_H

#include <locale.h>

#include "core/options.h"

typedef struct nl_text {
    char text[128];
} nl_text;

locale_t nl_plain_locale(void);

__attribute__((format(printf, 1, 2))) nl_text nl_print(const char *format, ...);

nl_text nl_length_format(double metres);

/* The word at `index` of an option's choices, or NULL past their end. */
const char *nl_choice_at(const char *choices, int index);

typedef struct nl_path {
    char text[NL_PATH_BYTES];
} nl_path;

/* Commas part an option's files only where there is one for each channel. Otherwise it names one, for them all. */
int nl_path_count(const char *paths, int channels);
nl_path nl_path_for(const char *paths, int channel, int channels);

/* What an option accepts, in words. */
nl_text nl_value_form(const nl_option *option);

/* A hologram's option as text, but of a file only the name. That of a recorded one parses back to its value. */
nl_text nl_value_format(const nl_option *option, const nlholo_options *options);

#endif
