/* Whether an ImageMagick command can run the filter. It is asked itself, as a user would. */
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/doctor.h"
#include "magick/standalone.h"

typedef struct answer {
    char text[16384];
    bool succeeded;
} answer;

/* The script finds the command in $NLHOLO_MAGICK, so no name needs quoting. */
static answer ask(const char *script)
{
    answer a = {0};
    FILE *pipe = popen(script, "re"); // NOLINT(bugprone-command-processor): every script is a literal
    if (!pipe)
        return a;
    a.text[fread(a.text, 1, sizeof a.text - 1, pipe)] = '\0';
    a.succeeded = pclose(pipe) == 0;
    return a;
}

#define MAGICK "\"$NLHOLO_MAGICK\" 2>&1 "
#define FIRST_LINE(text) (int)strcspn(text, "\n"), (text)

/* The rest of the line that starts so. */
static const char *line_after(const answer *a, const char *start)
{
    const char *at = strstr(a->text, start);
    return at ? at + strlen(start) + strspn(at + strlen(start), " ") : "";
}

static bool line_has(const char *line, const char *word)
{
    return memmem(line, strcspn(line, "\n"), word, strlen(word)) != NULL;
}

static bool check_build(const char *command)
{
    answer version = ask(MAGICK "-version");
    const char *release = line_after(&version, "Version: ImageMagick");
    const char *features = line_after(&version, "Features:");
    if (!*release) {
        NL_BAD("ImageMagick", "%s is not ImageMagick, or does not start: %.*s", command, FIRST_LINE(version.text));
        return NL_REMEDY("put ImageMagick on the PATH. nlholo was built for " NL_MAGICK_COMMAND);
    }
    int length = (int)strcspn(release, " \n");
    long quantum = strncmp(release + length, " Q", 2) == 0 ? strtol(release + length + 2, NULL, 10) : 0;
    bool hdri = line_has(features, "HDRI");
    nl_print_finding("ok", "ImageMagick", "%.*s Q%ld%s, %s", length, release, quantum, hdri ? " HDRI" : "", command);
    if (!line_has(features, "Modules")) {
        NL_BAD("filter", "no module support: this ImageMagick can load no filter at all");
        return NL_REMEDY("use one whose -version lists Modules, such as Debian's or the one that ./quickstart builds. "
                         "nlholo batch does not need that");
    }
    nl_magick_build own = nl_magick_built_for();
    if (strtol(release, NULL, 10) == own.major && quantum == own.quantum && hdri == own.hdri)
        return true;
    NL_BAD("filter", "wrong version: nlholo was built for ImageMagick %s Q%d%s", own.release, own.quantum,
           own.hdri ? " HDRI" : "");
    return NL_REMEDY("use " NL_MAGICK_COMMAND
                     ", or build nlholo again with this one's lib/pkgconfig in PKG_CONFIG_PATH");
}

static bool blame_policy(void)
{
    answer policies = ask(MAGICK "-list policy | awk '/^Path:/ { path = $2 } /Policy: (Filter|Module|Coder)/ && "
                                 "!seen[path]++ { printf \"%s \", path }'");
    NL_BAD("filter", "policy: ImageMagick's security policy forbids the filter or its slm: output");
    return NL_REMEDY("allow the filters nlholo and nlholo-preview, and the coder and module SLM, in %s",
                     *policies.text ? policies.text : "policy.xml");
}

static bool blame_path(const char *searched, int length)
{
    NL_BAD("filter", "wrong path: nlholo.la is not in %.*s, where ImageMagick looks%s", length, searched,
           getenv("MAGICK_CODER_FILTER_PATH") ? " because of MAGICK_CODER_FILTER_PATH" : "");
    if (access(NL_FILTER_DIR "/nlholo.la", R_OK) != 0)
        return NL_REMEDY("run make install. Until then, use the magick script in the build folder");
    return NL_REMEDY("export MAGICK_CODER_FILTER_PATH=%s   (newer releases: MAGICK_FILTER_MODULE_PATH)", NL_FILTER_DIR);
}

static bool check_filter(void)
{
    answer run = ask(MAGICK "xc: -process 'nlholo size=16x16 backend=cpu' -process 'nlholo-preview backend=cpu' "
                            "-write slm:/dev/null -format 'made %wx%h' info:");
    if (run.succeeded && strstr(run.text, "made 16x16"))
        return NL_GOOD("filter", "nlholo, nlholo-preview and slm: all run");
    if (strstr(run.text, "security policy") || strstr(run.text, "uthorized"))
        return blame_policy();
    /* Of a module that it has not found, ImageMagick gives the last path that it tried. */
    const char *searched = line_after(&run, "nlholo.la':");
    const char *file = strstr(searched, "/nlholo.la @");
    if (file)
        return blame_path(searched, (int)(file - searched));
    NL_BAD("filter", "the filter is on ImageMagick's path, but does not run: %.*s", FIRST_LINE(run.text));
    return NL_REMEDY("it may be of another version, or have lost a library: build and install nlholo again");
}

bool nl_check_imagemagick(const char *command)
{
    answer found = ask("command -v magick || command -v convert");
    found.text[strcspn(found.text, "\n")] = '\0';
    if (!command && !found.succeeded) {
        NL_BAD("ImageMagick", "neither magick nor convert is on the PATH");
        return NL_REMEDY("put it there. nlholo was built for " NL_MAGICK_COMMAND);
    }
    command = command ? command : found.text;
    setenv("NLHOLO_MAGICK", command, 1);
    return check_build(command) && check_filter();
}
