/* The list of inputs that --from names, as editors, shells and spreadsheets save it. */
#ifndef NL_LIST_H
#define NL_LIST_H

/* Passes on each name. "-" is standard input. A list that cannot be read ends the program. */
void nl_list_read(const char *list, void (*add)(void *context, const char *path), void *context);

#endif
