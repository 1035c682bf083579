/* Copies the options page from standard input, with its table made anew from the library's. */
#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"

static void print_table(void)
{
    const char *filters[] = {[NL_FOR_HOLOGRAM] = "nlholo", [NL_FOR_PREVIEW] = "preview", [NL_FOR_BOTH] = "both"};
    puts("| Key | Filter | Default | Takes | Meaning |\n|---|---|---|---|---|");
    for (const nl_option *option = nl_option_table; option < nl_option_table + NL_KEY_COUNT; option++)
        printf("| `%s` | %s | %s | %s | %s |\n", option->name, filters[option->scope & NL_FOR_BOTH],
               option->preset ? option->preset : "", nl_value_form(option).text, option->help);
}

int main(void)
{
    char line[1024];
    bool printed = false;
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] != '|')
            fputs(line, stdout);
        else if (!printed)
            print_table();
        printed = printed || line[0] == '|';
    }
    return printed && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
