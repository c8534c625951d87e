/* The game checker: random games, with every callback questioned at every position. */
#ifndef LIB_CHECK_GAME_H
#define LIB_CHECK_GAME_H

#include "game/game.h"

enum { REMEMBERED_KEYS = 1 << 16, GUARD_MOVES = 8 };

typedef struct remembered_key {
    uint64_t key, behaviour;
} remembered_key;

/* How one word of the state has changed. */
typedef struct word_change {
    uint64_t name;     /* of the word and its value before */
    uint64_t position; /* in which that was first seen */
    uint32_t after;
    bool counted;
} word_change;

typedef struct word_habits {
    uint64_t changes, flips;
    uint64_t values, sightings; /* seen again in another position, and how often */
    uint64_t agreements;        /* of those sightings, in the value after */
    uint64_t proofs;
} word_habits;

static inline size_t watched_words(const bough_game *game)
{
    return (size_t)min_u64(game->state_size / 4, 4096);
}

#define HOW_TO_ROLL                                                                            \
    "let player() return BOUGH_CHANCE, with the flag BOUGH_HAS_CHANCE, and list the rolls in " \
    "moves()"

typedef struct checker {
    bough_game game;
    const void *thread_user;

    /* The position under test. */
    void *state;
    bough_move *moves;
    int count;
    int player;
    bool finished;
    bool forced;
    uint64_t *keys; /* of this game so far */
    uint32_t ply;
    int secret_plies;
    void *round_state; /* from before them */

    /* Room to work in. */
    void *child, *twin;
    bough_move *other_moves; /* with GUARD_MOVES to spare */
    bough_hint *hints, *other_hints;
    uint32_t *weights; /* two lists */

    /* What all games so far have shown. */
    remembered_key *remembered;
    word_change *changes;
    word_habits *habits;
    bough_score lowest_result, highest_result, largest_evaluation;

    bough_error fault;
} checker;

/* Each returns false after it has described a broken contract in `fault`. The others rely on
 * what the first finds out about the position. */
bool bough_check_rules(checker *c);
bool bough_check_optional_parts(checker *c);
bool bough_check_luck(checker *c);
bool bough_check_sight(checker *c);

/* Asks `result` or `evaluate`, which `name` names, for every player. */
bool bough_check_scores(checker *c, const char *name, bough_score (*ask)(void *, const void *, int),
                        bough_score scores[]);

/* `child` is what the move leads to. */
bool bough_check_for_a_seed(checker *c, bough_move move);

#define BROKEN(c, ...) (bough_fail(&(c)->fault, BOUGH_ERROR_CALLBACK, __VA_ARGS__), false)

#endif
