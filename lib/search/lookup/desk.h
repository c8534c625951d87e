/* Where a database covers every move of the root, looking them up takes the place of a search. */
#ifndef LIB_SEARCH_LOOKUP_DESK_H
#define LIB_SEARCH_LOOKUP_DESK_H

#include "knowledge/database.h"
#include "search/search.h"

enum { NOBODY = -1, KEPT_TRIALS = 1 << 15 };

/* A move, and what follows from it. */
typedef struct option {
    bough_move move;
    double worth;      /* to its maker */
    int winner;        /* NOBODY for a draw, or where no result is certain */
    uint32_t distance; /* in plies, itself included */
    bool is_partial;
    uint32_t charm; /* decides among equals */
} option;

typedef struct desk {
    rules rules;
    key_stack keys;
    search *search;
    const bough_database *database;
    char *states;      /* for each ply */
    bough_move *moves; /* likewise */
    option *options;   /* of the root */

    uint32_t nearest_drawing; /* no shorter win can meet one of the record's drawing positions */
    uint64_t salt;
    uint64_t trials[KEPT_TRIALS];
} desk;

static inline void *state_at(const desk *d, int ply)
{
    return d->states + d->rules.stride * (size_t)ply;
}

static inline bough_move *moves_at(const desk *d, int ply)
{
    return d->moves + (size_t)d->search->game.max_moves * (size_t)ply;
}

/* NULL when memory runs out. */
desk *bough_desk_of(search *s);

/* The moves at a ply, of which there are none once the game is over. */
int bough_desk_moves(desk *d, int ply);
int bough_desk_mover(desk *d, int ply);

/* Plays the option's move from one ply into the next, and fills in the rest by the game's rules or
 * the database. False if neither knows. */
bool bough_desk_try(desk *d, int ply, option *o);

/* In trial.c. Whether the win or loss of an option that was just tried comes before any draw rule.
 * False also if that takes too long to find out. */
bool bough_comes_true(desk *d, int ply, const option *o);

#endif
