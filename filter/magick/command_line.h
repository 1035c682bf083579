/* The ImageMagick command that has loaded the filter, which tells a filter nothing about its output. */
#ifndef NL_MAGICK_COMMAND_LINE_H
#define NL_MAGICK_COMMAND_LINE_H

/* Whether the process is this command, such as mogrify. */
bool nl_is_command(const char *command);

/* Visits each word of the arguments that may name a format: extensions, prefixes, and the value of -format. False
   where the arguments may not name every format that the process writes, as in a script or in another program. */
bool nl_visit_named_formats(void (*visit)(const char *format));

#endif
