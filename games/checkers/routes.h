/* The hops behind a move, which holds only its ends and its victims. */
#ifndef GAMES_CHECKERS_ROUTES_H
#define GAMES_CHECKERS_ROUTES_H

#include "checkers/position.h"

/* Calls `visit` with each route of a legal move, until it returns true. Returns whether it did. */
bool bough_checkers_find_route(const position *p, bough_move move,
                               bool (*visit)(void *user, const bough_checkers_route *route),
                               void *user);

#endif
