/* The game interface: how a program describes a game. See doc/game-reference.md. */
#ifndef BOUGH_GAME_H
#define BOUGH_GAME_H

#include <bough/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t bough_move; /* the game's own encoding; no value is reserved */
typedef int32_t bough_score; /* within ±BOUGH_SCORE_MAX; 0 is a draw; zero-sum with two players */

enum {
    BOUGH_SCORE_MAX = 1000000,
    BOUGH_MAX_PLAYERS = 8,
    BOUGH_CHANCE = 127,    /* what `player` returns where dice are rolled or a card is drawn */
    BOUGH_MAX_DEPTH = 240, /* plies that a search or perft looks ahead */
    BOUGH_MAX_STATE_SIZE = 1 << 20 /* bytes */
};

enum { BOUGH_MAX_SEEN_FEATURES = 1024 }; /* the capacity that `features` is given */

/* bough_game.flags */
enum {
    BOUGH_MARGIN_COUNTS = 1, /* play for the largest result, not for the soonest win */
    BOUGH_HAS_CHANCE = 2     /* `player` may return BOUGH_CHANCE */
};

/* What `over` returns. */
enum {
    BOUGH_GOES_ON = 0,
    BOUGH_ENDED = 1,
    BOUGH_DRAW_CLAIMABLE = 2 /* a search takes it as the end; a record may go on */
};

/* Whom a text is for. */
enum { BOUGH_FOR_PEOPLE = 0, BOUGH_FOR_MACHINES = 1 };

/* bough_hint.flags */
enum {
    BOUGH_HINT_NOISY = 1,     /* changes the evaluation at once, as a capture does */
    BOUGH_HINT_REDUCIBLE = 2, /* if late in the order, may be searched less, or not at all */
    BOUGH_HINT_HOPELESS = 4,  /* `bounds` after it is no better than the low bound before it */
    BOUGH_HINT_FORCING = 8    /* the answer is `forced`, as after a check */
};

enum { BOUGH_MAX_HINT_SLOTS = 1024, BOUGH_MAX_HINT_DETAILS = 16384 };

/* What a game knows about one move before it is searched. */
typedef struct bough_hint {
    int16_t order;   /* higher is tried sooner; against a quiet move's history, 1000 is a lot */
    uint16_t slot;   /* below `hint_slots`; moves that do the same thing share one */
    uint16_t detail; /* a finer slot, below BOUGH_MAX_HINT_DETAILS; 0 means use `slot` */
    uint16_t flags;
} bough_hint;

/* Objects keep a copy of this struct; the callbacks, and all else that it points to, must outlive
 * them. With several threads, callbacks run at once and only read `user`. To fail, a callback
 * returns BOUGH_CALLBACK_FAILED. */
typedef struct bough_game {
    uint32_t size;       /* sizeof(bough_game) */
    uint32_t state_size; /* a state is this many plain bytes, aligned for any type */
    void *user;

    /* Writes at most `capacity` legal moves and returns how many exist. None: the game is over. */
    int (*moves)(void *user, const void *state, bough_move *out, int capacity);
    /* Makes a legal move in `state`, a copy that the library made. Returns 0. */
    int (*play)(void *user, void *state, bough_move move);
    /* Who moves, from 0, or BOUGH_CHANCE. Asked of finished games too, where anyone will do. */
    int (*player)(void *user, const void *state);
    /* How a finished game ended for `player`: above 0 won, below 0 lost. Higher is better. */
    bough_score (*result)(void *user, const void *state, int player);

    /* Optional from here on. */

    /* A guess at how well `player` stands in an unfinished game. */
    bough_score (*evaluate)(void *user, const void *state, int player);
    /* Covers all that affects play but the counters of draw rules; it need not look random.
     * Without it the state's bytes are hashed, padding included. */
    uint64_t (*key)(void *user, const void *state);
    uint32_t max_moves; /* the capacity that `moves` is given; default 256, at most 65535 */
    uint32_t players;   /* from 1 to BOUGH_MAX_PLAYERS; default 2 */

    const char *name;  /* names the game in messages, and its first 31 bytes in files */
    bough_score scale; /* the lead that wins three games in four; 0: the search guesses */
    uint32_t flags;

    /* Whether the game is over although moves may remain; `result` then decides. */
    int (*over)(void *user, const void *state);
    /* Plies since the last move that cannot be taken back, which shortens the look-back. */
    int (*reversible_plies)(void *user, const void *state);
    uint32_t repetitions; /* a position that arises this often is a draw; 0: no such rule */
    uint32_t claim_plies; /* the `reversible_plies` at which `over` draws; 0: no such rule */

    /* As `moves`, but only the noisy ones. Not asked while the player is forced. */
    int (*noisy_moves)(void *user, const void *state, bough_move *out, int capacity);
    /* 1 if the player must answer something (a check, a compulsory capture), so that `evaluate`
     * means little here; else 0. */
    int (*forced)(void *user, const void *state);
    /* Fills every field of one hint for each of `count` legal moves. */
    void (*hints)(void *user, const void *state, const bough_move *moves, int count,
                  bough_hint *out);
    /* What the mover gains once the exchanges that `move` starts are over, as `evaluate` counts. */
    bough_score (*exchange)(void *user, const void *state, bough_move move);
    /* Hands the turn over without a move and returns 1, or returns 0 to refuse where having to
     * move may be a burden. Not asked while the player is forced. */
    int (*pass)(void *user, void *state);
    /* Narrows `*low` and `*high`, which start at ±BOUGH_SCORE_MAX, around the result that `player`
     * gets from an unfinished game under best play. */
    void (*bounds)(void *user, const void *state, int player, bough_score *low, bough_score *high);
    /* Writes the position as `player` sees it, in `plane_count` masks. */
    void (*planes)(void *user, const void *state, int player, uint64_t *out);
    uint32_t hint_slots;  /* default 256, at most BOUGH_MAX_HINT_SLOTS */
    uint32_t plane_count; /* at most 32 */

    /* Write text as snprintf does, and return its length. `move` is legal in `state`. */
    int (*state_text)(void *user, const void *state, int audience, char *out, int capacity);
    int (*move_text)(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity);

    /* For caches. Each search thread gets `thread_user_size` zeroed bytes, which `thread_start`
     * prepares; that thread's callbacks then get them in place of `user`, and may write to them. */
    void (*thread_start)(void *user, void *thread_user);
    uint64_t thread_user_size;

    /* The bytes of a network file (see learn.h), for engines to use in place of `evaluate`. */
    const void *network;
    uint64_t network_size;
    /* 1 where a search should use `evaluate` although it has a network, as in an ending with a
     * known method; else 0. Asked only of the position that a search starts from. */
    int (*prefers_evaluate)(void *user, const void *state);

    uint64_t reserved;
    /* Where chance moves, `moves` lists the outcomes and `play` applies one. They are equally
     * likely unless this writes a weight for each. At least one must be above 0. */
    void (*chances)(void *user, const void *state, const bough_move *outcomes, int count,
                    uint32_t *weights);
    /* Draws anew, in a copy and from `seed` alone, all that `viewer` cannot see. States that look
     * alike to them must get the same deal, so sort the hidden cards first. Returns 0. */
    int (*redeal)(void *user, void *state, int viewer, uint64_t seed);
    /* 0 if no series of moves could win the game for `player`, who then gets only a draw when the
     * other runs out of time; else 1. */
    int (*can_win)(void *user, const void *state, int player);
    /* Fills `state` from what `state_text` writes for machines, and returns 0, or anything else to
     * refuse it. Files then name a state by its text, and not by its bytes. */
    int (*state_from_text)(void *user, void *state, const char *text);

    /* In place of `planes`, for larger boards, patterns and counts. Lists what `player` sees, as at
     * most `capacity` numbers below `feature_count`, and returns how many. One may come many times.
     * If a game has both, its planes serve only the networks that were trained on them. */
    int (*features)(void *user, const void *state, int player, uint16_t *out, int capacity);
    /* Turns or reflects `state`, and `count` moves with it, by a symmetry from 1 to `symmetries`.
     * The moves need not be legal there. Who moves, and the results, stay as they are. */
    void (*mirror)(void *user, int symmetry, void *state, bough_move *moves, int count);
    uint32_t feature_count; /* at most 65536 */
    uint32_t symmetries;    /* not counting the one that changes nothing */
    /* If the bits of a plane, or blocks of width times height features, are a board's cells rank by
     * rank, then neighbours learn together. The width counts any unused bits between ranks. */
    uint32_t board_width, board_height;

    const struct bough_numbering *numbering; /* for endgame databases; see database.h */
    /* Reads a book in a format of the game's own: adds to the weight of each of `count` legal moves
     * that it has, and returns 0. It is first asked with a NULL `state`, and then refuses bytes
     * that are no such book. */
    int (*foreign_book)(void *user, const void *bytes, size_t size, const void *state,
                        const bough_move *moves, int count, uint32_t *weights);
} bough_game;

/* Finds a move for the player to move in about `milliseconds`; with 0, at once. Callbacks run on
 * this thread only, and memory comes from malloc. A finished game, or chance to move, gives
 * BOUGH_ERROR_ILLEGAL_MOVE. */
BOUGH_API bough_status bough_best_move(const bough_game *game, const void *state,
                                       uint32_t milliseconds, bough_move *move, bough_error *error);

/* Counts the sequences of exactly `depth` moves from `state`, ignoring draw rules. Each outcome of
 * chance is a move. Callbacks run on this thread only. A depth past BOUGH_MAX_DEPTH gives
 * BOUGH_ERROR_LIMIT. */
BOUGH_API bough_status bough_perft(const bough_game *game, const void *state, uint32_t depth,
                                   const bough_allocator *allocator, uint64_t *leaves,
                                   bough_error *error);

typedef struct bough_game_check {
    uint32_t size;
    uint32_t games;     /* default 200 */
    uint32_t max_plies; /* of one game; default 400, at most 1,000,000 */
    uint32_t reserved;
    uint64_t seed;
    const bough_allocator *allocator;
} bough_game_check;

/* Plays seeded random games from `start` and tests the callbacks against their contracts, but for
 * `can_win`, `foreign_book` and the numbering. The first broken one gives BOUGH_ERROR_CALLBACK,
 * with a message that names the callback and the moves that reach the fault. `options` may be NULL.
 */
BOUGH_API bough_status bough_check_game(const bough_game *game, const void *start,
                                        const bough_game_check *options, bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
