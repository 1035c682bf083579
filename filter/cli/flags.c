#include "cli/flags.h"

#include "cli/cli.h"
#include "core/options.h"

const nl_flag_entry nl_flag_table[NL_FLAG_COUNT] = {
    [NL_FLAG_OUT] = {"out", "DIR", NL_BATCH, "The folder for the holograms. It is made if need be."},
    [NL_FLAG_DEPTH] = {"depth", "DIR", NL_BATCH,
                       "The folder of depth maps, each with the base name of its picture. It implies scene=rgbd. An "
                       "EXR with a Z channel needs no other map."},
    [NL_FLAG_FROM] = {"from", "LIST", NL_BATCH, "A text file that names an input on each line; - is standard input."},
    [NL_FLAG_RESUME] = {"resume", NULL, NL_BATCH,
                        "Skips each input whose hologram is finished, from the same bytes and with the same settings."},
    [NL_FLAG_SHARD] = {"shard", "I/N", NL_BATCH,
                       "Does the Ith of N shares, counted from 1. Give every shard all the inputs."},
    [NL_FLAG_JSON] = {"json", NULL, NL_BATCH, "Prints a line of JSON for each input."},
    [NL_FLAG_FRAME] = {"frame", "WIDTHxHEIGHT", NL_STREAM, "The size of the frames that come in."},
    [NL_FLAG_FORMAT] = {"format", "FORMAT", NL_STREAM,
                        "Their layout, by default rgb24. One of ffmpeg's" NL_RAW_FORMAT_NAMES "."},
    [NL_FLAG_DEPTH_FORMAT] = {"depth-format", "FORMAT", NL_STREAM,
                              "Under scene=rgbd each picture is followed by its depth map, of the same size. This is "
                              "the map's layout, by default the picture's."},
    [NL_FLAG_LAYERS] = {"layers", "N", NL_STREAM, "Under scene=layers, the frames that make one scene."},
    [NL_FLAG_THREADS] = {"threads", "N", NL_BATCH | NL_STREAM,
                         "The cores to use. Default: OMP_NUM_THREADS, or else all that the process may run on."},
    [NL_FLAG_JOBS] =
        {"jobs", "N", NL_BATCH | NL_STREAM,
         "The scenes to compute at once, on the CPU or on each GPU. Fewer take less memory. Default: up to one "
         "for each core, or a few for each GPU, as far as memory allows."},
};

/* docs/manual.awk makes the man page from this. */
static const char USAGE[] = "Usage:\n"
                            "  nlholo batch [key=value...] --out DIR [--depth DIR] FILE|FOLDER...\n"
                            "  nlholo stream [key=value...] --frame WIDTHxHEIGHT [--format FORMAT]\n"
                            "  nlholo doctor [MAGICK]\n"
                            "  nlholo --help | --version\n"
                            "\n"
                            "Commands:\n"
                            "  batch\n"
                            "      Writes DIR/NAME.png, a hologram for a spatial light modulator, for each\n"
                            "      picture or PLY file. A bad file is reported, and the rest go on.\n"
                            "  stream\n"
                            "      Turns raw frames on standard input into raw holograms on standard output:\n"
                            "      gray, or rgb24 for three wavelengths; gray16le or rgb48le above 8 bits.\n"
                            "  doctor\n"
                            "      Checks that ImageMagick can load the nlholo filter, tests the CPU and each\n"
                            "      GPU, and says how to mend what fails. MAGICK is the command to check, by\n"
                            "      default the magick or convert on the PATH.\n";

static const char END[] = "\n"
                          "Exit status:\n"
                          "  0\n"
                          "      All is done.\n"
                          "  1\n"
                          "      A file, a frame or a check failed.\n"
                          "  2\n"
                          "      The command was refused, and nothing was written.\n"
                          "\n"
                          "Examples:\n"
                          "  nlholo batch --out holograms photos\n"
                          "      A hologram of each picture in a folder.\n"
                          "  nlholo batch depth-range=auto exposure=hold --out out --depth maps frames\n"
                          "      An RGB-D sequence that keeps its depth and its brightness.\n"
                          "  magick in.png -process \"nlholo distance=150mm\" slm:out.png\n"
                          "      The same keys in the ImageMagick filter.\n"
                          "  magick out.png -process nlholo-preview view.png\n"
                          "      A simulation of what the panel will show.\n";

static void print_line(void *context, const char *line)
{
    (void)context;
    puts(line);
}

static void list_flags(const char *title, unsigned commands, const nlholo_host *host)
{
    printf("\nFlags of %s:\n", title);
    for (const nl_flag_entry *flag = nl_flag_table; flag < nl_flag_table + NL_FLAG_COUNT; flag++) {
        if (flag->commands != commands)
            continue;
        printf("  --%s%s%s\n", flag->name, flag->value ? " " : "", flag->value ? flag->value : "");
        nlholo_help_wrap(flag->help, host);
    }
}

void nl_help_and_exit(void)
{
    nlholo_host host = {.help = print_line};
    fputs(USAGE, stdout);
    list_flags("batch", NL_BATCH, &host);
    list_flags("stream", NL_STREAM, &host);
    list_flags("both", NL_BATCH | NL_STREAM, &host);
    puts("\nKeys:");
    nlholo_options_help(NLHOLO_HOLOGRAM, &host);
    fputs(END, stdout);
    exit(fflush(stdout) == 0 ? EXIT_SUCCESS : NL_EXIT_FAILED);
}
