#include "encode/calibration.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "core/host.h"
#include "core/text.h"
#include "encode/encoding.h"
#include "encode/flatness.h"
#include "files/response.h"

enum { RESPONSE_FILE, FLATNESS_FILE, FILE_KINDS };

static const struct {
    nl_key key;
    const char *hash_name;
} file_kinds[FILE_KINDS] = {{NL_KEY_RESPONSE, "response-hash"}, {NL_KEY_FLATNESS, "flatness-hash"}};

/* What the device needs comes last. */
struct nl_curve_tables {
    nl_response response;
    uint64_t hashes[FILE_KINDS]; /* of the numbers in each file, so that the file may be saved again in another form */
    nl_complex votes[NL_MAX_LEVELS]; /* for each drive, the phases of the levels that have it */
    bool known[NL_MAX_LEVELS];       /* the drives that any level has */
    uint16_t drives[NL_MAX_LEVELS], levels[NL_MAX_LEVELS];
    uint16_t flatness[];
};

static int bits_for(int highest)
{
    int bits = 1;
    while (highest >> bits)
        bits++;
    return bits;
}

static bool is_power_of_two(double count)
{
    int exponent = 0;
    return frexp(count, &exponent) == 0.5;
}

/* A row that is lost, or a title that is a number, would shift every level after it. */
static bool check_rows(const nlholo_options *options, const nl_response *response, const char *path,
                       nlholo_error *error)
{
    int rows = response->levels;
    bool one_off = rows > 8 && !response->numbered && (is_power_of_two(rows - 1) || is_power_of_two(rows + 1));
    bool may_be_meant = nl_encoding_ends_in_phase(options) && !one_off;
    return is_power_of_two(rows) || (may_be_meant && options->given[NL_KEY_TWO_PI]) ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "the response table '%.200s' has %d rows from line %zu on, not a power of two: %s", path, rows,
                   response->first_line,
                   may_be_meant ? "if none is missing, say with two-pi which level is 2 pi"
                                : "restore any that is lost, and remove any title that is a number");
}

static bool read_response(nlholo_options *options, int channel, const nlholo_host *host, nl_response *response,
                          nlholo_error *error)
{
    nl_path path = nl_path_for(options->response, channel, options->wavelength.count);
    nlholo_bytes file;
    if (!nl_read_file(host, path.text, NL_MAX_RESPONSE_BYTES, &file, error) ||
        !nl_response_parse(file, path.text, response, error))
        return false;
    if (response->bare)
        NL_WARN(host,
                "the response table '%.200s' only counts up: if it should have a column of drives, that is missing",
                path.text);
    if (!options->given[NL_KEY_BITS] && options->task == NLHOLO_HOLOGRAM)
        options->bits = nl_max(bits_for(response->highest), options->bits);
    if (response->highest >> options->bits)
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "the response table '%.200s' has drives up to %d, which %d bits cannot hold: give bits=%d",
                       path.text, response->highest, options->bits, bits_for(response->highest));
    return check_rows(options, response, path.text, error);
}

static bool find_response(nl_calibration *calibration, nlholo_options *options, int channel, const nlholo_host *host,
                          nlholo_error *error)
{
    nl_response *response = &calibration->tables[channel]->response;
    if (channel >= nl_path_count(options->response, options->wavelength.count)) {
        *response = calibration->tables[0]->response;
        return true;
    }
    if (*options->response)
        return read_response(options, channel, host, response, error);
    response->levels = 1 << options->bits;
    response->highest = response->levels - 1;
    for (int level = 0; level < response->levels; level++)
        response->drives[level] = (uint16_t)level;
    return true;
}

static bool find_two_pi(const nlholo_options *options, int channel, int levels, double *two_pi, nlholo_error *error)
{
    nl_values given = options->two_pi;
    *two_pi = given.count == 0 ? levels : nl_value_for(given, channel);
    if (given.in_pi[given.count > 1 ? channel : 0])
        *two_pi = 2 * levels / *two_pi;
    /* A recorded level may be one of a table that the preview was told to ignore. */
    bool waived = options->task == NLHOLO_PREVIEW && options->given[NL_KEY_RESPONSE] && !*options->response;
    return waived || (*two_pi >= fmax(levels / 8.0, 2) && *two_pi <= 2 * levels) ||
           NL_FAIL(error, NLHOLO_BAD_OPTION,
                   "two-pi=%s does not suit a panel of %d levels: give a level from %d to %d, or a delay from 1pi to "
                   "16pi, or correct bits",
                   nl_value_format(&nl_option_table[NL_KEY_TWO_PI], options).text, levels, nl_max(levels / 8, 2),
                   2 * levels);
}

/* A phase that the panel cannot reach goes to the nearer end of its range. */
static void fill_drives(nl_curve_tables *tables, double two_pi, int top)
{
    for (int ideal = 0; ideal <= top; ideal++) {
        double exact = ideal * two_pi / (top + 1);
        uint16_t level = (uint16_t)fmin(exact + 0.5, tables->response.levels - 1);
        tables->drives[ideal] = tables->response.drives[two_pi - exact <= fabs(exact - level) ? 0 : level];
    }
}

/* A drive stands for the mean of the levels that have it, round a circle of `period` levels. Those past 2 pi are not in
   use, and speak only for drives that no other level has. */
static void fill_levels(nl_curve_tables *tables, double period, double ideal_period, int top)
{
    for (int level = 0; level < tables->response.levels; level++) {
        uint16_t drive = tables->response.drives[level];
        nl_complex *votes = &tables->votes[drive];
        nl_complex vote = nl_cis((float)(level / period));
        if (level <= period || !tables->known[drive])
            *votes = nl_complex_of(votes->re + vote.re, votes->im + vote.im);
        tables->known[drive] = true;
    }
    for (int drive = 0; drive <= tables->response.highest; drive++)
        tables->levels[drive] = (uint16_t)(lrint(nl_turns_of(tables->votes[drive]) * ideal_period) & top);
}

static bool make_curve(nl_curve *curve, nl_curve_tables *tables, const nlholo_options *options, int channel,
                       const nlholo_host *host, nlholo_input *flatness, nlholo_error *error)
{
    const nl_response *response = &tables->response;
    double two_pi = 0;
    int flatness_bits = 1;
    if (!find_two_pi(options, channel, response->levels, &two_pi, error) ||
        (*options->flatness &&
         !nl_flatness_read(options, channel, (nl_slm_levels){bits_for(response->levels - 1), two_pi}, host, flatness,
                           tables->flatness, &flatness_bits, error)))
        return false;
    tables->hashes[RESPONSE_FILE] = XXH3_64bits(response->drives, (size_t)response->levels * sizeof *response->drives);
    if (*options->flatness)
        tables->hashes[FLATNESS_FILE] =
            XXH3_64bits(tables->flatness, nl_pixels_of(options->size) * sizeof *tables->flatness);
    /* Ideal levels are the panel's own where that loses nothing, and otherwise too fine to round badly. */
    int bits = is_power_of_two(two_pi) && two_pi >= 1 << flatness_bits ? nl_min(bits_for((int)two_pi - 1), 16) : 16;
    for (size_t i = 0; *options->flatness && i < nl_pixels_of(options->size); i++)
        tables->flatness[i] <<= bits - flatness_bits;
    bool phase = nl_encoding_ends_in_phase(options);
    bool invert = nl_value_for(options->invert, channel) != 0;
    int top = (1 << bits) - 1;
    *curve = (nl_curve){tables->drives,
                        tables->levels,
                        *options->flatness ? tables->flatness : NULL,
                        invert ? -1 : 1,
                        invert && !phase ? top : 0,
                        top};
    fill_drives(tables, two_pi, top);
    fill_levels(tables, phase ? two_pi : 2 * two_pi, (phase ? 1 : 2) * (top + 1), top);
    if (two_pi > response->levels)
        NL_LOG(host, options, "limit: the panel delays by %s pi at most, and other phases go to the nearer end",
               nl_print("%.3g", 2 * response->levels / two_pi).text);
    return true;
}

bool nl_calibration_open(nl_calibration *calibration, nlholo_options *options, const nlholo_host *host,
                         nlholo_error *error)
{
    *calibration = (nl_calibration){0};
    if (options->two_pi.count == 0 && options->invert.count == 0 && !*options->response && !*options->flatness)
        return true;
    size_t bytes = sizeof(nl_curve_tables) + (*options->flatness ? nl_pixels_of(options->size) * sizeof(uint16_t) : 0);
    for (int channel = 0; channel < options->wavelength.count; channel++) {
        calibration->tables[channel] = nl_calloc(1, bytes, error);
        if (!calibration->tables[channel] || !find_response(calibration, options, channel, host, error))
            return false;
    }
    nlholo_input flatness = {0};
    for (int channel = 0; channel < options->wavelength.count; channel++)
        if (!make_curve(&calibration->curves[channel], calibration->tables[channel], options, channel, host, &flatness,
                        error))
            return false;
    return true;
}

void nl_calibration_free(nl_calibration *calibration)
{
    for (int channel = 0; channel < NL_COLOURS; channel++)
        free(calibration->tables[channel]);
}

static const char *get_paths(const nlholo_options *options, int file_kind)
{
    return nl_option_in(&nl_option_table[file_kinds[file_kind].key], options);
}

static nl_text format_hashes(const nl_calibration *calibration, int file_kind, int channel_count)
{
    nl_text list = {};
    for (int channel = 0; channel < channel_count; channel++)
        list = nl_print("%.80s%s%016" PRIx64, list.text, channel ? "," : "",
                        calibration->tables[channel]->hashes[file_kind]);
    return list;
}

void nl_record_calibration_hashes(nl_record *record, const nl_calibration *calibration, const nlholo_options *options)
{
    for (int kind = 0; kind < FILE_KINDS; kind++)
        if (*get_paths(options, kind))
            nl_record_add(record, file_kinds[kind].hash_name,
                          format_hashes(calibration, kind, options->wavelength.count).text);
}

/* One channel of a colour hologram still records all three hashes. A crop has its flatness image cropped too. */
bool nl_check_calibration_hashes(const nlholo_input *hologram, const nl_calibration *calibration,
                                 const nlholo_options *options, nlholo_error *error)
{
    const char *size = nl_get_recorded_value(hologram, "size");
    bool is_cropped = size && strcmp(size, nl_value_format(&nl_option_table[NL_KEY_SIZE], options).text) != 0;
    for (int kind = 0; kind < (is_cropped ? FLATNESS_FILE : FILE_KINDS); kind++) {
        const char *recorded = nl_get_recorded_value(hologram, file_kinds[kind].hash_name);
        const char *paths = get_paths(options, kind);
        if (recorded && *paths && !strstr(recorded, format_hashes(calibration, kind, options->wavelength.count).text))
            return NL_FAIL(
                error, NLHOLO_BAD_INPUT,
                "%s=%.200s has other contents than when %s was made: give the file that it was made with, or "
                "none to ignore it",
                nl_option_table[file_kinds[kind].key].name, paths, hologram->name);
    }
    return true;
}

bool nl_calibration_send(const nl_calibration *calibration, int channel, size_t pixels, nl_device *device,
                         nl_buffer *buffer, nl_curve *curve, nlholo_error *error)
{
    *curve = calibration->curves[channel];
    if (!curve->drives || device->ops->host_memory)
        return true;
    size_t samples = 2 * NL_MAX_LEVELS + (curve->flatness ? pixels : 0);
    const char *tables = (const char *)calibration->tables[channel] + offsetof(nl_curve_tables, drives);
    if (!nl_buffer_upload(device, buffer, tables, samples * sizeof(uint16_t), error))
        return false;
    curve->drives = buffer->data;
    curve->levels = curve->drives + NL_MAX_LEVELS;
    curve->flatness = curve->flatness ? curve->levels + NL_MAX_LEVELS : NULL;
    return true;
}

bool nl_calibration_undo(const nl_calibration *calibration, int channel, size_t pixels, const char *name,
                         uint16_t *samples, int *top, nlholo_error *error)
{
    const nl_curve *curve = &calibration->curves[channel];
    if (!curve->drives)
        return true;
    for (size_t at = 0; at < pixels; at++) {
        if (!calibration->tables[channel]->known[samples[at]])
            return NL_FAIL(error, NLHOLO_BAD_INPUT,
                           "%s has a drive of %d, which its response table lacks: give the table that it was made with",
                           name, samples[at]);
        samples[at] = nl_ideal_level(curve, samples[at], at);
    }
    *top = curve->top;
    return true;
}
