/* Parsing, messages, and the way through image properties and back. */
#include <locale.h>
#include <math.h>

#include "core/record.h"
#include "core/text.h"
#include "core/values.h"
#include "encode/encoding.h"
#include "support/check.h"

static nlholo_error error;

static nlholo_options defaults(nlholo_task task)
{
    nlholo_options *made = nlholo_options_new(task, &error);
    REQUIRE(made, "%s\n", error.message);
    nlholo_options copy = *made;
    nlholo_options_free(made);
    return copy;
}

static nlholo_options with(const char *setting)
{
    nlholo_options options = defaults(NLHOLO_HOLOGRAM);
    REQUIRE(nlholo_options_set(&options, setting, &error), "%s\n", error.message);
    return options;
}

static void test_defaults(void **state)
{
    (void)state;
    nlholo_options options = defaults(NLHOLO_HOLOGRAM);
    assert_true(options.size.width == 1920 && options.size.height == 1080 && options.planes == 256);
    assert_true(options.pitch == 8e-6 && options.wavelength.of[0] == 532e-9 && options.tolerance == 2e-3);
    assert_true(options.distance.single && options.distance.from == 0.2);
    for (const nl_option *option = nl_option_table; option < nl_option_table + NL_KEY_COUNT; option++)
        assert_true(option->name && option->help &&
                    (!option->preset || nl_value_parse(option, option->preset, &options, &error)));
}

static void test_lengths_as_people_type_them(void **state)
{
    (void)state;
    const char *settings[] = {"pitch=6.4um",   "pitch=6.4\u00B5m", "pitch=6.4\u03BCm",
                              "pitch=6400nm",  "pitch=.0064mm",    "pitch=6.4e-4cm",
                              "pitch=6.4E-6m", "PITCH=6.4UM",      "pitch= 6.4 um\r"};
    for (size_t i = 0; i < COUNT(settings); i++)
        assert_below(fabs(with(settings[i]).pitch / 6.4e-6 - 1), 1e-15, settings[i]);
    nl_span span = with("distance=-3mm:+1cm").distance;
    assert_true(span.from == -0.003 && span.to == 0.01 && !span.single);
    assert_true(with("distance=0").distance.to == 0);
}

static void test_other_kinds(void **state)
{
    (void)state;
    assert_int_equal(with("size=641X377").size.height, 377);
    assert_int_equal(with("size=641\u00D7377").size.width, 641);
    assert_int_equal(with("scene=Layers").scene, NL_SCENE_LAYERS);
    assert_true(with("seed=18446744073709551615").seed == UINT64_MAX);
    nl_values colours = with("wavelength=638nm, 520NM,0.45um").wavelength;
    assert_true(colours.count == 3 && colours.of[1] == 520e-9 && fabs(colours.of[2] - 450e-9) < 1e-20);
    assert_true(with("carrier=-1.5deg,.25\u00B0").carrier[1] == 0.25 && with("filter=None").filter == 0);
    assert_true(with("verbose").verbose && with("verbose=1").verbose && with("verbose=True").verbose);
    assert_false(with("verbose=off").verbose || with("verbose=0").verbose);
}

static void test_the_first_value_stands(void **state)
{
    (void)state;
    nlholo_options options = with("planes=7");
    assert_true(nlholo_options_define(&options, "planes", "9", &error));
    assert_int_equal(options.planes, 7);
    assert_false(nlholo_options_set(&options, "planes=many", &error));
}

static void test_bad_settings_name_the_fix(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"wavelenght=1nm", "did you mean 'wavelength'"},
        {"dist=1mm", "did you mean 'distance'"},
        {"an-extremely-long-key-that-is-longer-than-any-buffer-for-keys=1", "unknown option"},
        {"=1", "unknown option"},
        {"focus=1mm", "an option of nlholo-preview"},
        {"distance=200", "with its unit"},
        {"distance=1:2mm", "with its unit"},
        {"distance=2,5mm", "decimal point"},
        {"distance=nanmm", "distance=nanmm is not valid"},
        {"distance=infm", "to 1000m"},
        {"distance=1mm:2mm:3mm", "A:B"},
        {"distance", "give a length"},
        {"pitch=0um", "from 1nm"},
        {"pitch=-8um", "from 1nm"},
        {"pitch=8in", "nm, um, mm, cm or m"},
        {"size=1920", "WIDTHxHEIGHT"},
        {"size=0x10", "from 1 to 16384"},
        {"size=4294967297x10", "from 1 to 16384"},
        {"planes=2.5", "whole number"},
        {"seed=-1", "whole number"},
        {"seed=18446744073709551616", "2^64-1"},
        {"tolerance=1e-6", "from 1e-05"},
        {"scene=flatter", "flat, rgbd or layers"},
        {"wavelength=638nm,520nm", "three as R,G,B"},
        {"wavelength=638,520,450nm", "each with its unit"},
        {"wavelength=532,5nm", "decimal point"},
        {"wavelength=1um,1um,1um,1um", "three as R,G,B"},
        {"carrier=1", "X,Y"},
        {"carrier=0,5,0,5", "decimal points"},
        {"filter=0", "or none"},
        {"iterations=-1", "from 0 to 10000"},
        {"verbose=maybe", "true or false"},
        {"pitch=nanum", "from 1nm"},
        {"pitch=8", "with its unit"},
        {"pitch=6,4um", "decimal point"},
        {"panel=pluto2", "pluto, leto, gaea, x15213 or dlp9500"},
        {"depth-range=5:5", "two different numbers"},
        {"depth-range=0,5:2,5", "decimal point"},
        {"depth-hole=nan", "a number"},
        {"rotate=90", "X,Y,Z"},
        {"two-pi=2,9pi", "decimal points"},
        {"invert=true,false,", "three as R,G,B"},
        {"points=", "a file"},
        {"cloud.ply", "'points=my cloud.ply'"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        nlholo_options options = defaults(NLHOLO_HOLOGRAM);
        assert_false(nlholo_options_set(&options, cases[i][0], &error));
        assert_int_equal(error.status, NLHOLO_BAD_OPTION);
        assert_contains(error.message, cases[i][1]);
    }
}

static void test_keys_that_cannot_apply(void **state)
{
    (void)state;
    const char *cases[][2] = {{"planes=4", "scene=rgbd"},
                              {"seed=1", "surface=diffuse"},
                              {"occlusion=no", "scene=layers"},
                              {"wavelength=450nm,520nm,638nm", "red, green, blue"},
                              {"distance=1mm:2mm", "deep scene"},
                              {"pitch=8nm", "too fine for wavelength=532nm"},
                              {"depth-white=far", "scene=rgbd"},
                              {"unit=1mm", "points=FILE"},
                              {"two-pi=200,210,220", "three wavelengths"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        nlholo_options options = with(cases[i][0]);
        assert_false(nl_options_settle(&options, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static nlholo_options settled(const char *one, const char *other)
{
    nlholo_options options = with(one);
    REQUIRE(nlholo_options_set(&options, other, &error) && nl_options_settle(&options, &error), "%s\n", error.message);
    return options;
}

static void test_panels_give_way_to_keys(void **state)
{
    (void)state;
    nlholo_options gaea = settled("panel=GAEA", "bits=10");
    assert_true(gaea.size.width == 4160 && gaea.size.height == 2464 && gaea.pitch == 3.74 / 1e6 && gaea.bits == 10);
    nlholo_options mirrors = settled("panel=dlp9500", "size=1024x768");
    assert_true(mirrors.size.width == 1024 && mirrors.pitch == 10.8 / 1e6 && mirrors.encode == NL_ENCODE_BINARY);
    assert_int_equal(settled("panel=x15213", "encode=complex").bits, 8);
}

static void test_keys_that_contradict(void **state)
{
    (void)state;
    const char *cases[][3] = {{"panel=dlp9500", "encode=phase", "only on or off"},
                              {"points=a.ply", "scene=rgbd", "leave scene out"},
                              {"encode=amplitude", "two-pi=200", "a phase image"},
                              {"encode=binary", "response=a.lut", "grey levels"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        nlholo_options options = with(cases[i][0]);
        assert_true(nlholo_options_set(&options, cases[i][1], &error));
        assert_false(nl_options_settle(&options, &error));
        assert_contains(error.message, cases[i][2]);
    }
}

static void test_focus_sweeps(void **state)
{
    (void)state;
    const char *refused[] = {"focus=1mm:2mm", "focus=1mm:2mm:1", "focus=1mm:2mm:1001", "focus=1mm:5", "focus=1:2:3"};
    nlholo_options options = defaults(NLHOLO_PREVIEW);
    for (size_t i = 0; i < COUNT(refused); i++) {
        assert_false(nlholo_options_set(&options, refused[i], &error));
        assert_contains(error.message, "A:B:N");
    }
    assert_true(nlholo_options_set(&options, "focus=2mm:0:7", &error));
    assert_true(options.focus.from == 0.002 && options.focus.to == 0 && options.focus.count == 7);
}

static void test_carriers_and_filters(void **state)
{
    (void)state;
    const char *cases[][3] = {
        {"encode=phase", "carrier=0,-1.91", "the largest angle is 1.905 degrees"},
        {"encode=phase", "carrier=1.905,1.905", NULL},
        {"wavelength=638nm,520nm,450nm", "carrier=1.7,0", "450nm the largest angle is 1.611 degrees"},
        {"encode=amplitude", "carrier=0,0", "zero order"},
        {"encode=binary", "carrier=1.9,1.9", "twin image"},
        {"encode=amplitude", "filter=0.8", "below 0.70"},
        {"encode=binary", "filter=none", "needs a filter"},
        {"encode=binary", "wavelength=1550nm,900nm,400nm", NULL},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        nlholo_options options = with(cases[i][0]);
        assert_true(nlholo_options_set(&options, cases[i][1], &error));
        assert_int_equal(nl_encoding_settle(&options, &error), !cases[i][2]);
        if (cases[i][2])
            assert_contains(error.message, cases[i][2]);
    }
    nlholo_options slight = with("carrier=0.5,0");
    slight.encode = NL_ENCODE_AMPLITUDE;
    assert_true(nl_encoding_settle(&slight, &error) && slight.filter == 0.2);
    nlholo_options colour = with("wavelength=638nm,520nm,450nm");
    colour.encode = NL_ENCODE_AMPLITUDE;
    assert_true(nl_encoding_settle(&colour, &error));
    assert_below(colour.filter / 2, sin(colour.carrier[0] * M_PI / 180) * 8e-6 / 638e-9,
                 "the stop, by red's zero order");
}

static void test_a_define_may_be_for_the_other_filter(void **state)
{
    (void)state;
    nlholo_options options = defaults(NLHOLO_PREVIEW);
    assert_true(nlholo_options_define(&options, "scene", "rgbd", &error));
    assert_false(options.given[NL_KEY_SCENE]);
    assert_false(nlholo_options_define(&options, "fokus", "1mm", &error));
    assert_contains(error.message, "did you mean 'focus'");
}

static const char *look_up(void *handle, const char *name)
{
    const nl_record *record = handle;
    for (size_t i = 0; i < record->count; i++)
        if (strcmp(record->properties[i].name, name) == 0)
            return record->properties[i].value;
    return NULL;
}

static void test_records_read_back(void **state)
{
    (void)state;
    nlholo_options written = with("distance=-123.456789012um:1.5m");
    written.pitch = 3.74e-6;
    written.bits = 10;
    written.propagation = NL_PROPAGATION_FRESNEL;
    written.amplitude_scale = (nl_values){{0.375}, .count = 1};
    nl_record record = nl_record_write(&written, NL_PART_AMPLITUDE);
    nlholo_input image = {.name = "a.png", .property = look_up, .handle = &record};
    assert_string_equal(look_up(&record, "nlholo:distance"), "-123.456789012um:1.5m");

    nlholo_options read = defaults(NLHOLO_PREVIEW);
    assert_true(nlholo_options_set(&read, "wavelength=450nm", &error) && nl_record_read(&image, &read, &error));
    assert_true(read.wavelength.of[0] == 450e-9 && read.distance.from == written.distance.from && read.bits == 10);
    assert_true(read.propagation == NL_PROPAGATION_FRESNEL && read.amplitude_scale.of[0] == 0.375);
    assert_below(fabs(read.pitch / written.pitch - 1), 1e-15, "pitch");
    assert_true(nl_record_says(&image, NL_PART_AMPLITUDE) && !nl_record_says(&image, NL_PART_PHASE));

    record.count--;
    read = defaults(NLHOLO_PREVIEW);
    assert_false(nl_record_read(&image, &read, &error));
    assert_contains(error.message, "a.png has a damaged property nlholo:amplitude-scale (missing)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_defaults),
        cmocka_unit_test(test_lengths_as_people_type_them),
        cmocka_unit_test(test_other_kinds),
        cmocka_unit_test(test_the_first_value_stands),
        cmocka_unit_test(test_bad_settings_name_the_fix),
        cmocka_unit_test(test_keys_that_cannot_apply),
        cmocka_unit_test(test_panels_give_way_to_keys),
        cmocka_unit_test(test_keys_that_contradict),
        cmocka_unit_test(test_focus_sweeps),
        cmocka_unit_test(test_carriers_and_filters),
        cmocka_unit_test(test_a_define_may_be_for_the_other_filter),
        cmocka_unit_test(test_records_read_back),
    };
    setlocale(LC_ALL, "");
    return cmocka_run_group_tests(tests, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
