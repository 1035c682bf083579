#include "cli/conveyor.h"

#include <pthread.h>
#include <string.h>

#include "cli/cli.h"

typedef struct slot {
    size_t steps; /* that all its items so far have taken */
    size_t bytes;
    pthread_cond_t moved;
} slot;

typedef struct hand {
    nl_conveyor *conveyor;
    nl_stage *work;
    int stage, worker;
    pthread_t thread;
    struct hand *next;
} hand;

struct nl_conveyor {
    void *context;
    int stages, staffed;
    size_t capacity, budget;
    hand *hands;
    pthread_mutex_t lock; /* for what follows */
    pthread_cond_t lighter;
    size_t end, bytes;
    size_t *next; /* item, for each stage */
    slot slots[];
};

nl_conveyor *nl_conveyor_new(size_t items, int stages, size_t capacity, size_t budget, void *context)
{
    nl_conveyor *c = nl_need(calloc(1, sizeof *c + capacity * sizeof *c->slots));
    *c = (nl_conveyor){context,
                       stages,
                       0,
                       capacity,
                       budget,
                       NULL,
                       PTHREAD_MUTEX_INITIALIZER,
                       PTHREAD_COND_INITIALIZER,
                       items,
                       0,
                       nl_need(calloc((size_t)stages, sizeof *c->next))};
    for (size_t i = 0; i < capacity; i++)
        pthread_cond_init(&c->slots[i].moved, NULL);
    return c;
}

/* An item is claimed only once there is room, so the earliest on the belt can always move. */
static bool take(nl_conveyor *c, int stage, nl_turn *turn)
{
    while (stage == 0 && c->bytes > c->budget && c->next[0] < c->end)
        pthread_cond_wait(&c->lighter, &c->lock);
    turn->index = c->next[stage]++;
    turn->slot = turn->index % c->capacity;
    slot *place = &c->slots[turn->slot];
    while (turn->index < c->end && place->steps != turn->index / c->capacity * (size_t)c->stages + (size_t)stage)
        pthread_cond_wait(&place->moved, &c->lock);
    turn->bytes = place->bytes;
    return turn->index < c->end;
}

static void pass_on(nl_conveyor *c, const nl_turn *turn)
{
    slot *place = &c->slots[turn->slot];
    c->bytes = c->bytes - place->bytes + turn->bytes;
    if (turn->bytes < place->bytes)
        pthread_cond_broadcast(&c->lighter);
    place->bytes = turn->bytes;
    place->steps++;
    pthread_cond_broadcast(&place->moved);
}

static void end_before(nl_conveyor *c, size_t index)
{
    c->end = index < c->end ? index : c->end;
    pthread_cond_broadcast(&c->lighter);
    for (size_t i = 0; i < c->capacity; i++)
        pthread_cond_broadcast(&c->slots[i].moved);
}

static void *labour(void *context)
{
    const hand *self = context;
    nl_conveyor *c = self->conveyor;
    pthread_mutex_lock(&c->lock);
    for (nl_turn turn = {.worker = self->worker}; !turn.resigns && take(c, self->stage, &turn);) {
        pthread_mutex_unlock(&c->lock);
        bool more = self->work(c->context, &turn);
        pthread_mutex_lock(&c->lock);
        if (self->stage == c->stages - 1)
            turn.bytes = 0;
        if (more)
            pass_on(c, &turn);
        else
            end_before(c, turn.index);
    }
    pthread_mutex_unlock(&c->lock);
    return NULL;
}

void nl_conveyor_add(nl_conveyor *conveyor, nl_stage *stage, int workers)
{
    for (int worker = 0; worker < workers; worker++) {
        hand *hired = nl_need(malloc(sizeof *hired));
        *hired = (hand){conveyor, stage, conveyor->staffed, worker, .next = conveyor->hands};
        conveyor->hands = hired;
        int fault = pthread_create(&hired->thread, NULL, labour, hired);
        if (fault)
            NL_EXIT_WITH_MESSAGE(NL_EXIT_FAILED, "cannot start a thread (%s): give a smaller --threads",
                                 strerror(fault));
    }
    conveyor->staffed++;
}

void nl_conveyor_finish(nl_conveyor *conveyor)
{
    for (hand *next = NULL; conveyor->hands; conveyor->hands = next) {
        pthread_join(conveyor->hands->thread, NULL);
        next = conveyor->hands->next;
        free(conveyor->hands);
    }
    free(conveyor->next);
    free(conveyor);
}
