#include "cli/outcome.h"

#include <locale.h>
#include <wchar.h>
#include <wctype.h>

#include "cli/cli.h"
#include "cli/messages.h"

void nl_outcome_tell(const nl_outcome *outcome)
{
    const char *path = outcome->item->path;
    nl_print_messages(path, outcome->results.messages);
    if (outcome->verdict != NL_FAILED)
        return;
    char *quoted = nl_string("'%s'", path);
    bool named = strstr(outcome->error.message, quoted) != NULL;
    nl_print_message("%s%s%s", named ? "" : path, named ? "" : ": ", outcome->error.message);
    free(quoted);
}

/* A name need not be UTF-8. Its other bytes become the lone surrogates that Python takes for them. */
static void print_string(const char *text, size_t length)
{
    putchar('"');
    for (size_t used = 1; length > 0; text += used, length -= used) {
        unsigned char byte = (unsigned char)*text;
        wchar_t letter = 0;
        used = mbrtowc(&letter, text, length, &(mbstate_t){0});
        bool valid = used <= length && letter <= 0x10FFFF;
        used = valid && used > 0 ? used : 1;
        if (!valid || iswcntrl((wint_t)letter))
            printf("\\u%04x", valid ? (unsigned)letter : 0xDC00U + byte);
        else
            printf("%s%.*s", byte == '"' || byte == '\\' ? "\\" : "", (int)used, text);
    }
    putchar('"');
}

static void print_member(const char *before, const char *name, const char *value)
{
    printf("%s\"%s\":", before, name);
    print_string(value, strlen(value));
}

static void print_outputs(const nl_outcome *outcome, nl_outputs outputs)
{
    fputs(",\"outputs\":[", stdout);
    for (int i = 0; outcome->verdict != NL_FAILED && i < outputs.images; i++) {
        char *path = nl_output_path(outputs, outcome->item, i);
        fputs(i ? "," : "", stdout);
        print_string(path, strlen(path));
        free(path);
    }
    putchar(']');
}

static void print_warnings(const char *messages)
{
    fputs(",\"warnings\":[", stdout);
    const char *line = NULL;
    for (int length = 0, count = 0; (length = nl_next_message(&messages, &line)) >= 0;) {
        if (strncmp(line, NL_WARNING, strlen(NL_WARNING)) != 0)
            continue;
        fputs(count++ ? "," : "", stdout);
        print_string(line + strlen(NL_WARNING), (size_t)length - strlen(NL_WARNING));
    }
    putchar(']');
}

static void print_figures(const nlholo_image *hologram)
{
    for (size_t i = 0; i < hologram->property_count; i++) {
        const char *key = hologram->properties[i].name + strlen(NL_PREFIX);
        if (strcmp(key, "psnr") == 0 || strcmp(key, "light") == 0)
            printf(",\"%s\":%s", key, hologram->properties[i].value);
        if (strcmp(key, "amplitude-scale") == 0)
            printf(",\"%s\":[%s]", key, hologram->properties[i].value);
    }
}

bool nl_outcome_print_json(const nl_outcome *outcome, nl_outputs outputs)
{
    static const char *const words[] = {[NL_DONE] = "done", [NL_SKIPPED] = "skipped", [NL_FAILED] = "failed"};
    static locale_t utf8;
    utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t own = uselocale(utf8);
    print_member("{", "input", outcome->item->path);
    if (outcome->item->depth)
        print_member(",", "depth", outcome->item->depth);
    print_member(",", "status", words[outcome->verdict]);
    print_outputs(outcome, outputs);
    if (outcome->verdict == NL_DONE)
        print_figures(outcome->results.images);
    if (outcome->verdict == NL_FAILED)
        print_member(",", "error", outcome->error.message);
    print_warnings(outcome->results.messages);
    puts("}");
    uselocale(own);
    return fflush(stdout) == 0;
}
