#include "core/exposure.h"

#include "encode/encoding.h"

/* A scene receives the whole beam if it has the light of this many white pixels, or on a small SLM of this fraction of
   the pixels. A darker one receives a proportional part. */
static constexpr double FULL_BEAM_WHITE_PIXELS = 200;
static constexpr double FULL_BEAM_WHITE_FRACTION = 1e-3;

/* However dark a scene is, its brightest pixel may receive this fraction of the beam, or on a small SLM this multiple
   of the beam's irradiance. So a dim scene whose light is spread out keeps its own exposure. */
static constexpr double SAFE_PIXEL_BEAM_FRACTION = 5e-5;
static constexpr double SAFE_IRRADIANCE_GAIN = 16;

/* The peak amplitude of a white frame's wavefront: from diffraction at its edges, or from speckle. */
static constexpr double SMOOTH_WHITE_PEAK = 1.4;
static constexpr double DIFFUSE_WHITE_PEAK = 4;

/* The phase or the sign of the wavefront alone always passes the whole beam. */
static bool can_dim(const nlholo_options *options)
{
    return options->iterations > 0 || nl_encoding_of(options)->by_peak;
}

/* A pixel of intensity I is reconstructed with I / exposure^2 times the beam's irradiance. Points are meant as foci. */
double nl_compute_min_exposure(const nlholo_options *options, nl_scene_brightness brightness)
{
    if (options->scene == NL_SCENE_POINTS || !can_dim(options))
        return 0;
    double pixel_count = (double)nl_pixels_of(options->size);
    double white_fraction = fmin(FULL_BEAM_WHITE_PIXELS / pixel_count, FULL_BEAM_WHITE_FRACTION);
    double safe_gain = fmax(SAFE_PIXEL_BEAM_FRACTION * pixel_count, SAFE_IRRADIANCE_GAIN);
    double min_mean_intensity =
        fmin(white_fraction * fmax(brightness.peak_intensity, 1), brightness.peak_intensity / safe_gain);
    return brightness.total_intensity / pixel_count < min_mean_intensity ? sqrt(min_mean_intensity) : 0;
}

void nl_set_stream_exposure(nlholo_options *options)
{
    if (!options->is_stream || options->given[NL_KEY_EXPOSURE] || !can_dim(options))
        return;
    const nl_encoding *encoding = nl_encoding_of(options);
    double white_peak = options->surface == NL_SURFACE_DIFFUSE ? DIFFUSE_WHITE_PEAK : SMOOTH_WHITE_PEAK;
    options->exposure = (nl_values){.of = {encoding->exposure * (encoding->by_peak ? white_peak : 1)}, .count = 1};
}
