#include <stdio.h>
#include <string.h>

#include "core/options.h"
#include "core/text.h"

enum { COLUMNS = 80, INDENT = 6 };

void nlholo_help_wrap(const char *text, const nlholo_host *host)
{
    char line[COLUMNS + 1];
    while (*text) {
        size_t length = strlen(text);
        if (length > COLUMNS - INDENT)
            for (length = COLUMNS - INDENT; text[length] != ' ';)
                length--;
        snprintf(line, sizeof line, "%*s%.*s", INDENT, "", (int)length, text);
        host->help(host->context, line);
        text += length + (text[length] == ' ');
    }
}

void nl_filter_help(nlholo_task task, const nlholo_host *host)
{
    char line[256];
    snprintf(line, sizeof line, "Usage: magick INPUT... -process \"%s key=value ...\" OUTPUT", nl_filter_name(task));
    host->help(host->context, line);
    nlholo_help_wrap("Or -define nlholo:key=value. Lengths need a unit: nm, um, mm, cm or m.", host);
    if (task == NLHOLO_PREVIEW)
        nlholo_help_wrap("What a hologram's file records comes before the defaults below.", host);
    host->help(host->context, "");
    nlholo_options_help(task, host);
}

void nlholo_options_help(nlholo_task task, const nlholo_host *host)
{
    char line[256];
    for (const nl_option *option = nl_option_table; option < nl_option_table + NL_KEY_COUNT; option++) {
        if (!nl_option_serves(option, task))
            continue;
        snprintf(line, sizeof line, "  %s%s%s  (%s)", option->name, option->preset ? "=" : "",
                 option->preset ? option->preset : "", nl_value_form(option).text);
        host->help(host->context, line);
        nlholo_help_wrap(option->help, host);
    }
}
