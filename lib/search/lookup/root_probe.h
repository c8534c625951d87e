/* Where a database covers every move of the root, looking them up takes the place of a search. */
#ifndef LIB_SEARCH_LOOKUP_ROOT_PROBE_H
#define LIB_SEARCH_LOOKUP_ROOT_PROBE_H

#include "knowledge/database.h"
#include "search/search.h"

enum { NO_WINNER = -1, KEPT_CHECKS = 1 << 15 };

/* A move, and what follows from it. */
typedef struct probed_move {
    bough_move move;
    double reward;     /* to its maker */
    int winner;        /* NO_WINNER for a draw, or where no result is certain */
    uint32_t distance; /* in plies, itself included */
    bool is_partial;
    uint32_t tiebreak; /* decides among equals */
} probed_move;

typedef struct root_probe {
    rules rules;
    key_stack keys;
    search *search;
    const bough_database *database;
    char *states;      /* for each ply */
    bough_move *moves; /* likewise */
    probed_move *root_moves;

    uint32_t nearest_drawing; /* no shorter win can meet one of the record's drawing positions */
    uint64_t salt;
    uint64_t checked[KEPT_CHECKS];
} root_probe;

static inline void *state_at(const root_probe *p, int ply)
{
    return p->states + p->rules.stride * (size_t)ply;
}

static inline bough_move *moves_at(const root_probe *p, int ply)
{
    return p->moves + (size_t)p->search->game.max_moves * (size_t)ply;
}

/* NULL when memory runs out. */
root_probe *bough_root_probe_of(search *s);

/* The moves at a ply, of which there are none once the game is over. */
int bough_root_probe_moves(root_probe *p, int ply);
int bough_root_probe_mover(root_probe *p, int ply);

/* Plays the move from one ply into the next, and fills in the rest by the game's rules or
 * the database. False if neither knows. */
bool bough_root_probe_try(root_probe *p, int ply, probed_move *m);

/* In draw_rules.c. Whether the win or loss of a move that was just tried comes before any draw
 * rule. False also if that takes too long to find out. */
bool bough_beats_draw_rules(root_probe *p, int ply, const probed_move *m);

#endif
