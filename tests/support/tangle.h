/* Tiny random games with every rule that can spoil a proof: cycles, repetitions, counts of plies,
 * dice, extra turns, a third player, and keys that look anything but random. */
#ifndef TESTS_TANGLE_H
#define TESTS_TANGLE_H

#include "support/testing.h"

enum { TANGLE_NODES = 9, TANGLE_EDGES = 3, TANGLE_PLAYERS = 3 };

typedef struct tangle_node {
    int player, edge_count;
    int to[TANGLE_EDGES], weights[TANGLE_EDGES];
    int scores[TANGLE_PLAYERS]; /* the results, or else the evaluation */
    int stage;                  /* no move leads back to an earlier one */
} tangle_node;

typedef struct tangle_state {
    int node, count; /* plies in this stage, where a rule counts them */
} tangle_state;

typedef struct tangle {
    bough_game game;
    tangle_node nodes[TANGLE_NODES];
    int count_limit, key_kind;
    bool counts_margin;
    struct oracle *oracle;
} tangle;

/* Only the latest one can be asked for its values. */
void tangle_create(tangle *t, uint64_t seed);

/* Whether best play from the record's position can be worth this to a player. By brute force, with
 * none of the library's code. With three players, there may be several such values. */
bool tangle_allows(tangle *t, const bough_record *record, int player, double worth);

#endif
