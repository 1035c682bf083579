/* Reading an option's value, whatever the locale. */
#ifndef NL_VALUES_H
#define NL_VALUES_H

#include "core/options.h"

/* Stores into the option's field of `options`, which is undefined after a failure. */
bool nl_value_parse(const nl_option *option, const char *text, nlholo_options *options, nlholo_error *error);

#endif
