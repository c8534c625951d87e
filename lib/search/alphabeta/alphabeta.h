/* The algorithms that walk the tree depth first, and share one kind of worker. */
#ifndef LIB_SEARCH_ALPHABETA_ALPHABETA_H
#define LIB_SEARCH_ALPHABETA_ALPHABETA_H

#include "search/critic.h"
#include "search/linear_model.h"
#include "search/search.h"

extern const algorithm bough_minimax_algorithm, bough_alphabeta_algorithm,
    bough_selective_algorithm, bough_solve_algorithm, bough_proof_number_algorithm;

/* Runs the solver from its beginning, until it has had so many nodes in all. True if it has proven
 * every line. */
bool bough_solve_for(search_thread *t, uint64_t nodes);

/* The selective search can also take turns with another algorithm, as its prover. It then runs on
 * the leading thread alone, and publishes nothing. */
typedef struct prover_status {
    int depth; /* that it has finished */
    bool sees_the_end;
    uint64_t nodes;
} prover_status;

typedef void proof_fn(search_thread *t, bough_move move, value proof);

/* Prepares the selective search, and leaves the table's size as it is. Before it runs, it may be
 * made the prover, or be given a model or a critic in place of an evaluation. */
bough_status bough_prepare_for_either_role(search *s, const bough_record *record,
                                           bough_error *error);
void bough_become_prover(search *s);
void bough_evaluate_by_model(search *s, const linear_model *model);
void bough_evaluate_by_critic(search *s, const critic *c);

/* Searches the next depth, the favourite first, for at most so many nodes. `on_proof` hears of each
 * root move that it finds to win or lose. */
prover_status bough_prove_for(search_thread *t, uint64_t nodes, bough_move best_move,
                              proof_fn *on_proof);

/* Publishes what it has seen, and goes on as the selective search would. */
void bough_prover_takes_over(search_thread *t);

#endif
