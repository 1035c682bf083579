/* The checks of nlholo doctor. Each prints what it finds, and is false after a failure. */
#ifndef NL_DOCTOR_H
#define NL_DOCTOR_H

#include <stdio.h>

/* Prints a line of the report, with control characters escaped. */
__attribute__((format(printf, 3, 4))) void nl_print_finding(const char *status, const char *subject, const char *format,
                                                            ...);
#define NL_GOOD(subject, ...) (nl_print_finding("ok", subject, __VA_ARGS__), true)
#define NL_BAD(subject, ...) nl_print_finding("FAILED", subject, __VA_ARGS__)
#define NL_REMEDY(...) (nl_print_finding("", "to mend it:", __VA_ARGS__), false)

/* `command` is NULL for the one on the PATH. */
bool nl_check_imagemagick(const char *command);

bool nl_check_devices(void);

#endif
