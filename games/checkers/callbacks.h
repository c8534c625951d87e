/* What the copies of game.c share: their names, and the callbacks that no variant changes. */
#ifndef GAMES_CHECKERS_CALLBACKS_H
#define GAMES_CHECKERS_CALLBACKS_H

#include "checkers/draws.h"
#include "checkers/evaluate.h"
#include "checkers/games.h"
#include "checkers/generate.h"
#include "checkers/numbering.h"
#include "checkers/patterns.h"
#ifdef NETWORK_HEADER
#include NETWORK_HEADER
#endif

#include <assert.h>
#include <string.h>

#define TEXT_EXPANDED(name) #name
#define TEXT(name) TEXT_EXPANDED(name)
#define OWN(name) JOIN(name, VARIANT)
#define RULES (&JOIN(VARIANT, rules))

enum { SCALE = 70, HINT_SLOTS = 256, PLANES = 4, CROWNING_ORDER = 2000 };

static inline int player(void *user, const void *state)
{
    (void)user;
    return ((const position *)state)->side;
}

static inline uint64_t rotate(uint64_t x, int bits)
{
    return x << bits | x >> (64 - bits);
}

/* A product's high bits depend on all of the set, and the rotations keep the three apart. */
static inline uint64_t key(void *user, const void *state)
{
    (void)user;
    const position *p = state;
    return (p->pieces[WHITE] * 2 + p->side) * 0x9e3779b97f4a7c15 ^
           rotate(p->pieces[BLACK] * 0xc2b2ae3d27d4eb4f, 21) ^
           rotate(p->kings * 0xd6e8feb86659fd93, 42);
}

static inline int reversible_plies(void *user, const void *state)
{
    (void)user;
    const position *p = state;
    return p->king_plies == FULL_COUNTER ? INT32_MAX : p->king_plies;
}

static inline int must_capture(void *user, const void *state)
{
    (void)user;
    return ((const position *)state)->must_capture;
}

static inline int state_text(void *user, const void *state, int audience, char *out, int capacity)
{
    (void)user;
    (void)audience;
    return bough_checkers_write_fen(state, out, capacity);
}

static inline int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                            int capacity)
{
    (void)user;
    (void)audience;
    return bough_checkers_write_move(state, move, BOUGH_CHECKERS_SHORT, out, capacity);
}

#endif
