/* A command line, as flags, options and files. What is wrong with it ends the program. */
#ifndef NL_ARGUMENTS_H
#define NL_ARGUMENTS_H

#include "cli/flags.h"
#include "core/options.h"

typedef struct nl_arguments {
    const char *flags[NL_FLAG_COUNT]; /* each one's value, which is "" for a switch; NULL where it is not given */
    nlholo_options options;
    char **files; /* within argv */
    size_t file_count;
    int cores;
    int jobs; /* 0 where it is not given */
} nl_arguments;

void nl_arguments_parse(nl_arguments *arguments, nl_command command, int argc, char **argv);

/* Reads a flag's `count` numbers, each from 1 to `most`, with one of the letters in `joint` between them. */
void nl_flag_numbers(const nl_arguments *arguments, nl_flag flag, const char *joint, int most, int *numbers, int count);

#endif
