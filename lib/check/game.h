/* The game checker: random games, with every callback questioned at every position. */
#ifndef LIB_CHECK_GAME_H
#define LIB_CHECK_GAME_H

#include "game/game.h"

enum { REMEMBERED_KEYS = 1 << 16, GUARD_MOVES = 8 };

typedef struct remembered_key {
    uint64_t key, behaviour;
} remembered_key;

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

    /* Room to work in. */
    void *child, *twin;
    bough_move *other_moves; /* with GUARD_MOVES to spare */
    bough_hint *hints, *other_hints;
    remembered_key *remembered;

    bough_error fault;
} checker;

/* Each returns false after it has described a broken contract in `fault`. The second relies on
 * what the first finds out about the position. */
bool bough_check_rules(checker *c);
bool bough_check_optional_parts(checker *c);

#define BROKEN(c, ...) (bough_fail(&(c)->fault, BOUGH_ERROR_CALLBACK, __VA_ARGS__), false)

#endif
