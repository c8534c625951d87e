#ifndef EXAMPLES_CHESS_UCI_H
#define EXAMPLES_CHESS_UCI_H

#include <bough/record.h>

/* The kit's `set_up`. */
bough_status set_up_chess(int variant, const char *fen, void *state, bough_error *error);

/* Speaks UCI on standard input and output, and returns the exit status. */
int run_uci(bough_record *start, char **operands);

#endif
