/* A conveyor takes numbered items through stages that run side by side, in a fixed amount of memory. Each stage starts
   its items in order, so one with a single worker also finishes them in order. */
#ifndef NL_CONVEYOR_H
#define NL_CONVEYOR_H

#include <stddef.h>

typedef struct nl_turn {
    size_t index;
    size_t slot; /* below the capacity, and this item's alone until it has left the last stage */
    int worker;
    size_t bytes; /* that the item holds. A stage may change them */
    bool resigns; /* a stage sets this for its worker to take no more items. One must stay */
} nl_turn;

/* False ends the belt before this item. Earlier ones go on. */
typedef bool nl_stage(void *context, nl_turn *turn);

typedef struct nl_conveyor nl_conveyor;

/* No new item starts while those on the belt hold more than `budget` bytes. */
nl_conveyor *nl_conveyor_new(size_t items, int stages, size_t capacity, size_t budget, void *context);

/* Starts the next stage's workers. */
void nl_conveyor_add(nl_conveyor *conveyor, nl_stage *stage, int workers);

/* Waits for the end of the belt, and frees it. */
void nl_conveyor_finish(nl_conveyor *conveyor);

#endif
