/* The state of a UCI conversation, and the options that change it. */
#ifndef LIB_SHELL_PROTOCOL_UCI_OPTIONS_H
#define LIB_SHELL_PROTOCOL_UCI_OPTIONS_H

#include "shell/protocol/driver.h"

enum { HASH, THREADS, MULTI_PV, MOVE_OVERHEAD, SKILL_LEVEL, ELO, SPINS };

typedef struct uci {
    bough_driver *driver;
    uint32_t values[SPINS];
    bool uses_book, limits_strength, shows_chances;
    bough_network *network; /* from EvalFile */
    bough_move *chosen;     /* room for the moves of `searchmoves` */
    char *rest;             /* of the command */
} uci;

void bough_uci_reset_options(uci *u);
void bough_uci_list_options(uci *u);
void bough_uci_set_option(uci *u, const char *name, const char *value);

#endif
