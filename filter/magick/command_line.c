#include "magick/command_line.h"

#include <string.h>

#include "magick/core.h"

static char **arguments;

/* glibc passes the arguments of main to the constructors of every module that it loads. */
__attribute__((constructor)) static void keep_arguments(int, char **argv)
{
#ifdef __GLIBC__
    arguments = argv;
#endif
}

/* Debian's commands have names such as convert-im6.q16. */
bool nl_is_command(const char *command)
{
    const char *program = GetClientName();
    size_t length = strlen(command);
    return strncmp(program, command, length) == 0 && (!program[length] || strncmp(program + length, "-im", 3) == 0);
}

/* Formats have short names of letters, digits and hyphens. */
static void visit_word(const char *text, void (*visit)(const char *format))
{
    char word[16];
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-");
    if (length > 0 && length < sizeof word) {
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        visit(word);
    }
}

bool nl_visit_named_formats(void (*visit)(const char *format))
{
    if (!arguments || !(nl_is_command("magick") || nl_is_command("convert") || nl_is_command("mogrify")))
        return false;
    for (char **argument = arguments + 1; *argument; argument++) {
        const char *text = *argument;
        if (strcmp(text, "-script") == 0 || *text == '@' || strstr(text, "%[filename:"))
            return false;
        if (strchr(text, ':') || strcmp(argument[-1], "-format") == 0)
            visit_word(text, visit);
        for (const char *dot = strchr(basename(text), '.'); dot; dot = strchr(dot + 1, '.'))
            visit_word(dot + 1, visit);
    }
    return true;
}
