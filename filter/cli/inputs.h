/* A batch's inputs, each with its depth map. What is wrong with them as a whole ends the program. */
#ifndef NL_INPUTS_H
#define NL_INPUTS_H

#include "cli/arguments.h"

typedef struct nl_item {
    char *path;
    char *name;        /* the file's, without its extension */
    const char *depth; /* NULL where there is none; `path` itself for an EXR that is its own */
    const char *rival; /* a second depth map of that name, or NULL */
    bool cloud;
    bool unheld; /* it failed in a pass that found something to hold */
} nl_item;

/* In the order of their names, whatever order they were given in. */
typedef struct nl_items {
    nl_item *at;
    size_t count, room;
    size_t passed_over; /* files in folders that are neither pictures nor clouds */
    char first_passed[256];
} nl_items;

/* Sets `maps` to all that lie in the depth folder. */
nl_items nl_gather_inputs(const nl_arguments *arguments, nl_items *maps);
void nl_items_free(nl_items *items);

/* The index of the first item whose name does not come before `name`. */
size_t nl_items_find(const nl_items *items, const char *name);

#endif
