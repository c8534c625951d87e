/* The tutorial's Goofspiel, against a player who bids the prize. */
#define main tutorial_main
#include "../../../examples/tutorial/goofspiel.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

enum { MOST_MOVES = 13 };
typedef table state;

static bough_move bot(const state *s, const bough_move *list, int count)
{
    return s->prize;
}

#include "bench/luck.h"
