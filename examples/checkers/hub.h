/* The Hub protocol, and its positions and moves. In Hub the first player is always W, and
 * starts on the highest numbers, so English and pool are seen from the other side. */
#ifndef EXAMPLES_CHECKERS_HUB_H
#define EXAMPLES_CHECKERS_HUB_H

#include <bough/checkers.h>
#include <bough/record.h>

#include <stdbool.h>

/* Returned by value, so that a call can stand in a printf. */
typedef struct label {
    char text[256];
} label;

bough_status hub_read_position(const char *text, int variant, bough_checkers_position *out,
                               bough_error *error);

/* With `native`, English moves use their real squares, and Russian and Brazilian count from a1. */
label hub_move_label(const void *state, bough_move move, bool native);
bough_status hub_read_move(const void *state, const char *text, bool native, bough_move *move,
                           bough_error *error);

/* Speaks version 2 of Hub on standard input and output, and returns the exit status. */
int run_hub(bough_record *start, char **operands);

#endif
