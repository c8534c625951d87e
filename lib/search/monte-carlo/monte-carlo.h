/* Monte Carlo tree search, on its own or in turns with another algorithm. */
#ifndef LIB_SEARCH_MONTE_CARLO_MONTE_CARLO_H
#define LIB_SEARCH_MONTE_CARLO_MONTE_CARLO_H

#include "search/critic.h"
#include "search/search.h"

extern const algorithm bough_monte_carlo_algorithm;

/* How far the leading thread has come. */
typedef struct mcts_status {
    bough_move best_move;
    bool is_close;  /* the move with the best results is not the one most tried */
    bool is_solved; /* every line is proven */
    bool has_stopped;
    int passes;      /* each of which doubles the simulations */
    int plies_ahead; /* to the end of a usual game */
    uint64_t nodes;
} mcts_status;

size_t bough_simulators_bytes(const search *s);

/* Their trees go into what the table leaves spare. */
bough_status bough_prepare_simulators(search *s, const bough_record *record, bough_error *error);

/* Says what a survey has found of the game's evaluation. With a scale of 0 it is not used. */
void bough_weigh_evaluation(search *s, float trust, float scale);

/* For a game of dice whose turns are chains of rolls, teaches a critic for a share of the limits,
 * and returns it. In any other game it soon returns NULL. */
const critic *bough_teach_critic(search_thread *t);

/* The nodes after which the lines are worth publishing again. */
uint64_t bough_report_interval(const search *s);

/* Simulates for about so many nodes, or to the end of a pass, and then publishes the lines as being
 * of this depth; if that is negative, of as many as the passes. */
mcts_status bough_simulate_for(search_thread *t, uint64_t nodes, int depth);

/* The visits of each of the root's moves in the last search, in the order of `root_moves`. */
void bough_root_visits(search *s, uint32_t *visits);

/* Tells the search that a root move has a certain value. */
void bough_adopt_proof(search_thread *t, bough_move move, value proof);

#endif
