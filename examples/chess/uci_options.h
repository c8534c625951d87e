/* The state of a UCI conversation, and the options that change it. */
#ifndef EXAMPLES_CHESS_UCI_OPTIONS_H
#define EXAMPLES_CHESS_UCI_OPTIONS_H

#include "common/protocol.h"

enum { HASH, THREADS, MULTI_PV, MOVE_OVERHEAD, SKILL_LEVEL, SPINS };

typedef struct uci {
    driver driver;
    uint32_t values[SPINS];
    bool chess960, uses_book;
    bough_network *network; /* from EvalFile */
    uint64_t seed;          /* varies the games of the lower levels, and the book's choices */
    char *rest;             /* of the command */
} uci;

void reset_options(uci *u);
void list_options(uci *u);
void set_option(uci *u, const char *name, const char *value);

#endif
