/* The command's conveyor. */
#include <sched.h>
#include <stdatomic.h>

#include "cli/conveyor.h"
#include "support/check.h"

enum { ITEMS = 2000, CAPACITY = 16, LOADERS = 3, WORKERS = 4, BUDGET = 2, FAILING = 1500 };

/* cmocka's assertions are for one thread, so the stages only keep count. */
typedef struct belt {
    size_t cargo[CAPACITY];
    atomic_int loaded, most_loaded, mistakes;
    atomic_int worked[WORKERS];
    size_t delivered, fails_at;
} belt;

static bool load(void *context, nl_turn *turn)
{
    belt *b = context;
    b->cargo[turn->slot] = turn->index;
    turn->bytes = 1;
    int loaded = ++b->loaded;
    if (loaded > b->most_loaded)
        b->most_loaded = loaded;
    return true;
}

/* All but the first worker resign after one item. */
static bool work(void *context, nl_turn *turn)
{
    belt *b = context;
    sched_yield();
    b->cargo[turn->slot] *= 2;
    b->worked[turn->worker]++;
    turn->resigns = turn->worker > 0;
    return turn->index != b->fails_at;
}

static bool deliver(void *context, nl_turn *turn)
{
    belt *b = context;
    b->mistakes += turn->index != b->delivered++ || b->cargo[turn->slot] != 2 * turn->index;
    b->loaded--;
    return true;
}

static void run(belt *b, size_t budget)
{
    nl_conveyor *conveyor = nl_conveyor_new(ITEMS, 3, CAPACITY, budget, b);
    nl_conveyor_add(conveyor, load, LOADERS);
    nl_conveyor_add(conveyor, work, WORKERS);
    nl_conveyor_add(conveyor, deliver, 1);
    nl_conveyor_finish(conveyor);
    assert_int_equal(b->mistakes, 0);
    for (int worker = 1; worker < WORKERS; worker++)
        assert_in_range(b->worked[worker], 0, 1);
}

static void test_all_arrive_in_order_within_the_budget(void **state)
{
    (void)state;
    belt b = {.fails_at = ITEMS};
    run(&b, BUDGET);
    assert_int_equal(b.delivered, ITEMS);
    assert_in_range(b.most_loaded, 1, BUDGET + LOADERS);
}

static void test_a_failure_ends_the_belt_after_the_earlier_items(void **state)
{
    (void)state;
    belt b = {.fails_at = FAILING};
    run(&b, SIZE_MAX);
    assert_int_equal(b.delivered, FAILING);
    assert_in_range(b.most_loaded, 1, CAPACITY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_all_arrive_in_order_within_the_budget),
                                       cmocka_unit_test(test_a_failure_ends_the_belt_after_the_earlier_items)};
    return cmocka_run_group_tests(tests, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
