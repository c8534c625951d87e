/* The state of a UCI conversation, and the options that change it. */
#ifndef EXAMPLES_CHESS_UCI_OPTIONS_H
#define EXAMPLES_CHESS_UCI_OPTIONS_H

#include "common/protocol.h"

enum { HASH, THREADS, MULTI_PV, MOVE_OVERHEAD, SKILL_LEVEL, ELO, SPINS };

typedef struct uci {
    driver driver; /* first, so that its printers can find the rest */
    uint32_t values[SPINS];
    bool chess960, uses_book, limits_strength, shows_chances;
    bough_network *network; /* from EvalFile */
    uint64_t seed;          /* varies the games of the lower levels, and the book's choices */
    char *rest;             /* of the command */
} uci;

void reset_options(uci *u);
void list_options(uci *u);
void set_option(uci *u, const char *name, const char *value);

#endif
