/* Response tables as vendors, spreadsheets and scripts save them. */
#include <locale.h>

#include "files/response.h"
#include "support/check.h"
#include "support/job.h"

static nlholo_error error;
static nl_response response;

static bool parse(const char *bytes, size_t size)
{
    nlholo_bytes copy = copy_of(bytes, size);
    bool done = nl_response_parse(copy, "a.lut", &response, &error);
    free(copy.data);
    return done;
}

static void assert_is_the_table(const char *text)
{
    REQUIRE(response.levels == 4 && response.highest == 1300 &&
                memcmp(response.drives, (uint16_t[]){115, 20, 1300, 7}, 4 * sizeof(uint16_t)) == 0,
            "misread: %s\n", text);
}

static void test_every_form_gives_the_same_table(void **state)
{
    (void)state;
    const char *forms[] = {
        "0 115\n1 20\n2 1300\n3 7\n",
        "115\r\n20\r\n1300\r\n7",
        "115\r20\r\r1300\r7\r\x1A",
        "115,20,1300,7\n",
        "1\t115\n2\t20\n3\t1300\n4\t7\n",
        "\xEF\xBB\xBFlevel,drive\n0,115\n1, 20\n,\n2,1300,\n3,7\n,\n",
        "sep=;\nGrauwert;Wert\n0;115,0\n1;20,00\n2;1300\n3;7,0\n",
        "\"0\",\"115,0\"\n\"1\",\"20,0\"\n\"2\",\"1300,0\"\n\"3\",\"7,0\"\n",
        "0;115,000\n1;20,000\n2;1300,000\n3;7,000\n",
        "115,0\n20,0\n1300,0\n7,0\n",
        "532 nm, 25 C\n2024-01-31\n4\n# made by hand\n0 115 # first\n1 20\n// second half\n2 1300\n3 7\nend of table\n",
        "| level | drive |\n|---|---|\n| 0 | 115 |\n| 1 | 20 |\n| 2 | 1300 |\n| 3 | 7 |\n",
        "1.150000000000000000e+02\n2.000000000000000000e+01\n1.300000000000000000e+03\n7.000000000000000000e+00\n",
        ",level,nm,drive\n0,0,532,115\n1,1,532,20\n2,2,532,1300\n3,3,532,7\n",
        "0,115,dark\n1,20\n2\xC2\xA0 1300 checked twice\n3,7,ok\n",
        "532 nm\n115\n20 (checked)\n1300\n7\n",
        "0,115 # black\n1,20\n2,1300 the knee\n3,7\n",
    };
    for (size_t i = 0; i < COUNT(forms); i++) {
        REQUIRE(parse(forms[i], strlen(forms[i])), "%s\n", error.message);
        assert_is_the_table(forms[i]);
    }
    for (size_t big = 0; big < 2; big++) {
        char wide[64] = {big ? '\xFE' : '\xFF', big ? '\xFF' : '\xFE'};
        for (size_t i = 0; forms[1][i]; i++)
            wide[2 + 2 * i + big] = forms[1][i];
        assert_true(parse(wide, 2 + 2 * strlen(forms[1])));
        assert_is_the_table("UTF-16");
    }
}

static void test_a_table_may_give_each_level_itself(void **state)
{
    (void)state;
    const char *forms[] = {"0 0\n1 1\n2 2\n3 3\n", "0\n1\n2\n3\n", "1 0\n2 1\n3 2\n4 3\n"};
    for (size_t i = 0; i < COUNT(forms); i++)
        assert_true(parse(forms[i], strlen(forms[i])) && response.levels == 4 && response.drives[3] == 3 &&
                    response.bare == (i == 1));
}

static void test_faults_are_named(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"", "has 0 rows"},
        {"level drive\n", "has 0 rows"},
        {"0 115\n1 20\n2 13OO\n3 7\n", "'13OO' on line 3"},
        {"0 115\n1 20\n2 1300\n3", "1 numbers on line 4"},
        {"0 115\n1 20\n3 1300\n4 7\n", "none left out"},
        {"0 0.1 115\n1 0.5 20\n", "2 columns that could be"},
        {"0 0\n2 1\n4 2\n", "after levels that count up"},
        {"0 9\n1 9\n", "the same drive"},
        {"0 0.5\n1 3.14\n", "level 0 that is not a whole number"},
        {"0\t115\n1\t49,279\n", "separate thousands"},
        {"2,010\n2,020\n2,030\n2,040\n", "separate thousands"},
        {"2 010\n2 020\n2 030\n2 040\n", "separate thousands"},
        {"2\302\240010\n2\302\240020\n", "separate thousands"},
        {"0\t2 010\n1\t2 020\n", "separate thousands"},
        {"0,25\n0,5\n0,75\n0,9961\n", "decimals"},
        {"0;250\n1;500\n2;750\n3;1.000\n", "separate thousands"},
        {"990\n995\n1,000\n1,005\n", "no comma, point or space"},
        {"0,990\n0,995\n1,000\n1,005\n", "no comma, point or space"},
        {"5\n-1\n", "level 1"},
        {"5\n65536\n", "from 0 to 65535"},
        {"5\nnan\n6\n", "'nan' on line 2"},
        {"5\n6\nN/A\n7\n", "'N/A' on line 3"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(parse(cases[i][0], strlen(cases[i][0])));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_form_gives_the_same_table),
        cmocka_unit_test(test_a_table_may_give_each_level_itself),
        cmocka_unit_test(test_faults_are_named),
    };
    setlocale(LC_ALL, "");
    return cmocka_run_group_tests(tests, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
