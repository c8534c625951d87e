/* One thread of a Monte Carlo search. Each has a tree of its own, and they pool what they find at
 * the root (root parallelisation), so that no simulation ever waits for a lock. */
#ifndef LIB_SEARCH_MONTE_CARLO_SIMULATOR_H
#define LIB_SEARCH_MONTE_CARLO_SIMULATOR_H

#include "base/tuning.h"
#include "search/evaluator.h"
#include "search/monte-carlo/lucky_playout.h"
#include "search/monte-carlo/monte-carlo.h"
#include "search/monte-carlo/tree.h"

enum { SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS, LONGEST_SIMULATION = 1 << 14 };

/* What is known of one player's move, wherever it is made. Moves may share one by accident. */
typedef struct move_stats {
    float average; /* of how much better than usual the rewards after it are */
    int count;
    uint32_t simulation; /* the last one that made it */
    uint32_t reply_slot; /* 1 more than that of the reply that last did well; 0 if none */
    bough_move reply;
} move_stats;

typedef struct made_move {
    bough_move move;
    uint32_t slot;
} made_move;

/* A step that a simulation took in the tree. */
typedef struct choice {
    mcts_node *node;
    edge *edge;
} choice;

/* How often something that costs time has paid. */
typedef struct payoff {
    float rate;
    uint32_t chances;
} payoff;

enum { MOST_PAST_PLIES = 8, LARGEST_PAST_STATE = 4096, REMEMBERED_DEALS = 1024 };

/* The last plies before the root, by which deals are weighed, and the deals so far. */
typedef struct known_past {
    int stored; /* states that have yet to be studied */
    int plies;  /* that deals go back */
    void *states;
    int known;                         /* plies whose moves were public */
    bough_move moves[MOST_PAST_PLIES]; /* the last one first */
    bool has_tricks;
    trick tricks[MOST_PAST_PLIES + 1]; /* at the root, and so many plies before it */
    uint32_t deals;
    float usual_reward;
    float *luck; /* of the latest deals, for the mover */
} known_past;

static inline int remembered_plies(const bough_game *game)
{
    bool weighs = game->redeal && !game->secret_plies && game->state_size <= LARGEST_PAST_STATE;
    return weighs ? MOST_PAST_PLIES : 0;
}

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one for each thread */
typedef struct simulator {
    rules rules;
    uint64_t random;
    bool proves; /* a result is certain for both players once it is for one */

    /* The current simulation. */
    void *state;
    bough_move *moves; /* in that state, once they are listed */
    int count;
    int player; /* who moves there or, where chance does, who last did */
    int ply;
    bool repeated;        /* the game is drawn there */
    uint64_t chance_seed; /* seeds its turns; 0 in a game without luck */
    void *round_state;    /* from before the secret round that it is in */
    trick trick;          /* in a game whose moves have suits */
    int traced_plies;
    int depth;
    choice path[BOUGH_MAX_DEPTH];
    made_move *trail; /* every move of a player's */
    int trail_length, tree_trail_length;
    uint8_t times_made[SLOTS]; /* by anyone, since the game began */
    float rewards[BOUGH_MAX_PLAYERS];
    float leaf_guess; /* for player 0, by the evaluation of the position that left the tree */

    /* What it has learned. */
    bool remembers; /* else the next search starts afresh */
    tree tree;
    mcts_node *root;
    move_stats *move_table;
    uint32_t simulation;                      /* counts on from search to search */
    float usual[BOUGH_MAX_PLAYERS], variance; /* of the rewards */
    float usual_length, usual_margin;         /* of a playout that ends */
    float ending_rate;                        /* of playouts */
    float usual_lead;                         /* by `evaluate`, either way */
    float recurrence;                         /* the share of moves that have been made before */
    float rave_bias, exploration;
    payoff quick_wins, revisits;
    playout_learner *learner; /* NULL unless the game has lucky playouts */
    uint32_t root_plies;      /* of the last search's record */

    /* The current search. */
    search *search;
    search_thread *thread;
    evaluator evaluator;
    float minimax_share; /* of a move's value, that comes from the evaluation; see simulate.c */
    float surveyed_scale;
    bool has_priors;
    bool plays_out;       /* as well as asking the network, or in place of that */
    bough_move last_move; /* before the root */
    uint64_t seed, salt;
    uint64_t simulations, reported_nodes;
    uint64_t report_interval;
    int line_count;
    int deepest;
    bool is_traced;
    void *root_state; /* with secrets, one that stands for all that the mover cannot tell apart */
    known_past past;
    key_stack keys; /* of the way through the tree */
    buffer traced;  /* a state and a move for each ply, while there is a trace */

    /* Room to work in. */
    void *scratch_state;
    bough_move *scratch_moves;
    uint32_t *weights;
    const edge **inherited; /* by slot */
    edge *posted; /* the root's edges for other threads to read, under the search's lock */
    size_t size;  /* of the block that holds all this */
} simulator;

simulator *bough_simulator_at(search *s, int index);

/* Tells the search how many nodes the simulator has visited. */
void bough_simulator_report_nodes(simulator *m);

/* Goes down the tree, plays on from there, and learns from the result. */
void bough_simulate(simulator *m);

/* The same in a game with secrets, in information_sets.c. */
void bough_simulate_with_secrets(simulator *m);

/* Whether the player after this move would not see it. */
bool bough_begins_a_round(simulator *m, const void *state, bough_move move);

/* In deals.c. Copies what is needed of the record, and makes `state` a deal of the root. */
void bough_remember_past(simulator *m, const bough_record *record);
void bough_deal_cards(simulator *m, uint64_t seed);

/* In expand.c. Makes the edge's move, and returns the node that is reached, or NULL if the
 * simulation leaves the tree here. */
mcts_node *bough_follow(simulator *m, edge *e);

/* Gives an empty node its edges, for the player's moves in `moves`. */
void bough_add_edges(simulator *m, mcts_node *n);

/* Proves the node if its edges' proofs suffice, and returns whether it is proven. */
bool bough_try_to_prove(const simulator *m, mcts_node *n);

/* In playout.c. Sets the rewards for the position that the simulation has reached, and returns
 * whether the game is over there. */
bool bough_evaluate_leaf(simulator *m);

/* Plays on plainly, and if the game ends, sets the rewards and returns true. */
bool bough_play_out(simulator *m);
void bough_reward_results(simulator *m);

/* In lucky_playout.c. Plays on by the actor, sets the rewards, and learns. */
void bough_play_out_with_luck(simulator *m);

/* The same, but always to the end, for the critic's sake. */
void bough_play_out_to_teach(simulator *m);

/* In watch.c. Takes the place of each of the first few playouts. */
void bough_watch_playout(simulator *m);

/* In lucky_policy.c. The index of one of `moves`, drawn by the priors and the actor. With a view,
 * the critic has a say too, and `step` is told what the actor needs to learn. */
int bough_choose_by_policy(simulator *m, const critic_view *view, playout_step *step);
int bough_draw_from_policy(simulator *m);

/* How likely they find the move at this index, against their favourite. */
float bough_likelihood_of(simulator *m, int index);

/* Learns which moves are good, wherever they are made. */
void bough_learn_from_trail(simulator *m);

/* In puct.c. Gives the edges of a node, whose moves are in `moves`, their priors. */
void bough_ask_priors(simulator *m, mcts_node *n);

/* The edge to try next, by its prior and its results. */
edge *bough_select_puct(const simulator *m, mcts_node *n);

/* In trace.c. */
void bough_trace_arrival(simulator *m, bough_move move);
void bough_trace_return(const simulator *m);
size_t bough_trace_bytes(const bough_game *game);

#endif
