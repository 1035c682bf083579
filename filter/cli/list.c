#include "cli/list.h"

#include <iconv.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "library/disk.h"

static const size_t MOST_BYTES = (size_t)1 << 30;

/* PowerShell writes UTF-16. */
static void to_utf8(nlholo_bytes *file, const char *list)
{
    if (strncmp(file->data, "\xFF\xFE", 2) != 0 && strncmp(file->data, "\xFE\xFF", 2) != 0)
        return;
    nlholo_bytes rest = *file;
    size_t room = 2 * file->size;
    char *text = nl_need(calloc(room + 1, 1));
    char *end = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (iconv(converter, &rest.data, &rest.size, &end, &room) == (size_t)-1)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "the list '%s' is damaged UTF-16: save it as UTF-8", list);
    iconv_close(converter);
    free(file->data);
    *file = (nlholo_bytes){text, (size_t)(end - text)};
}

/* A line that names a file is taken as it is. Any other loses the blanks, separators and quotes around it. */
static const char *name_in(char *line)
{
    static const char AROUND[] = " \t,;\"'\x1A";
    if (access(line, F_OK) == 0)
        return line;
    line += strspn(line, AROUND);
    for (char *end = line + strlen(line); end > line && strchr(AROUND, end[-1]);)
        *--end = '\0';
    return *line == '#' && access(line, F_OK) != 0 ? "" : line;
}

void nl_list_read(const char *list, void (*add)(void *context, const char *path), void *context)
{
    nlholo_error error;
    nlholo_bytes file;
    nl_require(nlholo_file_read(strcmp(list, "-") == 0 ? "/dev/stdin" : list, MOST_BYTES, &file, &error), &error);
    if (file.size == MOST_BYTES)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "the list '%s' reaches the limit of 1 GB: split it", list);
    to_utf8(&file, list);
    char *end = file.data + file.size;
    /* Between the zeros of find -print0, a name may hold line ends. */
    const char *breaks = end > file.data && end[-1] == '\0' ? "" : "\r\n";
    if (*breaks && memchr(file.data, 0, file.size))
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "'%s' is not text: --from takes a list of file names, one on each line",
                             list);
    for (char *line = file.data + (strncmp(file.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0); line < end;) {
        size_t length = strcspn(line, breaks);
        line[length] = '\0';
        const char *name = name_in(line);
        if (*name)
            add(context, name);
        line += length + 1;
    }
    free(file.data);
}
