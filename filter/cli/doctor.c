/* nlholo doctor. */
#include "cli/doctor.h"

#include "cli/arguments.h"
#include "cli/cli.h"

void nl_print_finding(const char *status, const char *subject, const char *format, ...)
{
    char finding[NL_MAX_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    nl_format_message(finding, sizeof finding, format, arguments);
    va_end(arguments);
    printf("%-6s %-12s %s\n", status, subject, finding);
}

int nl_doctor(int argc, char **argv)
{
    nl_arguments arguments;
    nl_arguments_parse(&arguments, NL_DOCTOR, argc, argv);
    if (arguments.file_count > 1)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "doctor checks one ImageMagick command at a time");
    setlinebuf(stdout);
    printf("nlholo %s\n", nlholo_version());
    bool loads = nl_check_imagemagick(arguments.file_count ? arguments.files[0] : NULL);
    return nl_check_devices() && loads ? EXIT_SUCCESS : NL_EXIT_FAILED;
}
