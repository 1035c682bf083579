#include "cli/arguments.h"

#include <getopt.h>
#include <omp.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/cli.h"
#include "library/results.h"

enum { WORD = 1, FIRST_FLAG = 256 };

void nl_flag_numbers(const nl_arguments *arguments, nl_flag flag, const char *joint, int most, int *numbers, int count)
{
    const char *text = arguments->flags[flag];
    for (int i = 0; text && i < count; i++) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        if (number < 1 || number > most || (i + 1 < count ? !*end || !strchr(joint, *end) : *end != '\0'))
            NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "--%s %s is not valid: give %s, in whole numbers from 1 to %d",
                                 nl_flag_table[flag].name, arguments->flags[flag], nl_flag_table[flag].value, most);
        numbers[i] = (int)number;
        text = end + 1;
    }
}

/* A word that names a file is that file, whatever it looks like. So is one that looks like a path. */
static bool is_setting(nl_arguments *arguments, nl_command command, const char *word)
{
    nlholo_error error;
    struct stat about;
    bool given[NL_KEY_COUNT];
    memcpy(given, arguments->options.given, sizeof given);
    bool valid = nlholo_options_set(&arguments->options, word, &error);
    if (valid && memcmp(given, arguments->options.given, sizeof given) == 0)
        nl_print_message(NL_WARNING "%s has no effect: where a key comes twice, the first stands", word);
    const char *hint = strchr(word, ' ') ? ". Each option is a word of its own, outside any quotes" : "";
    if (command != NL_BATCH) {
        if (!valid)
            NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "%s%s", error.message, hint);
        return true;
    }
    bool exists = lstat(word, &about) == 0;
    if (valid && exists)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED,
                             "'%s' is both an option and a file: write ./%s for the file, or for the option %s", word,
                             word, strchr(word, '=') ? "use capitals" : "add =true");
    char mark = word[strcspn(word, "=./")];
    if (!valid && !exists && (mark == '=' || mark == '\0'))
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "%s%s%s", mark ? "" : "no such file, and ", error.message,
                             mark ? hint : "");
    return valid;
}

static void take_flag(nl_arguments *arguments, nl_command command, nl_flag flag, const char *name, const char *value)
{
    const nl_flag_entry *entry = &nl_flag_table[flag];
    if (!(entry->commands & command))
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "--%s is not a flag of nlholo %s: leave it out", entry->name, name);
    if (arguments->flags[flag])
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "--%s is given twice: give it once", entry->name);
    if (entry->value && (!*value || strncmp(value, "--", 2) == 0))
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "--%s needs its %s", entry->name, entry->value);
    arguments->flags[flag] = entry->value ? value : "";
}

static void read_words(nl_arguments *arguments, nl_command command, int argc, char **argv)
{
    struct option flags[NL_FLAG_COUNT + 2] = {[NL_FLAG_COUNT] = {"help", .val = 'h'}};
    for (int i = 0; i < NL_FLAG_COUNT; i++)
        flags[i] = (struct option){nl_flag_table[i].name, nl_flag_table[i].value != NULL, NULL, FIRST_FLAG + i};
    const char *name = argv[0];
    opterr = 0; /* getopt would print an argument's control characters */
    /* The files take the places in argv of the words that have been read. */
    arguments->files = argv + 1;
    const char *word = argv[optind];
    for (int code = 0; (code = getopt_long(argc, argv, "-:h", flags, NULL)) != -1; word = argv[optind]) {
        if (code == 'h')
            nl_help_and_exit();
        else if (code >= FIRST_FLAG)
            take_flag(arguments, command, (nl_flag)(code - FIRST_FLAG), name, optarg);
        else if (code == ':')
            take_flag(arguments, command, (nl_flag)(optopt - FIRST_FLAG), name, "");
        else if (code != WORD)
            NL_EXIT_WITH_MESSAGE(
                NL_EXIT_REFUSED,
                "'%s' is not a flag: an option is written key=value, with no dashes. nlholo --help lists all", word);
        else if (command == NL_DOCTOR || !is_setting(arguments, command, optarg))
            arguments->files[arguments->file_count++] = optarg;
    }
    while (optind < argc)
        arguments->files[arguments->file_count++] = argv[optind++];
}

void nl_arguments_parse(nl_arguments *arguments, nl_command command, int argc, char **argv)
{
    nlholo_error error;
    nlholo_options *defaults = nl_need(nlholo_options_new(NLHOLO_HOLOGRAM, &error));
    *arguments = (nl_arguments){.options = *defaults, .cores = omp_get_max_threads()};
    nlholo_options_free(defaults);
    read_words(arguments, command, argc, argv);
    if (arguments->options.help)
        nl_help_and_exit();
    if (arguments->options.given[NL_KEY_POINTS])
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED,
                             "points= is for the filter: give PLY files to nlholo batch as its inputs");
    nl_flag_numbers(arguments, NL_FLAG_THREADS, "", NL_MOST_THREADS, &arguments->cores, 1);
    nl_flag_numbers(arguments, NL_FLAG_JOBS, "", NL_MOST_THREADS, &arguments->jobs, 1);
}
