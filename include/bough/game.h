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
enum { BOUGH_MAX_CELLS = 1024 };         /* of the board that `cells` writes */

/* bough_game.flags */
enum {
    BOUGH_MARGIN_COUNTS = 1,  /* play for the largest result, not for the soonest win */
    BOUGH_HAS_CHANCE = 2,     /* `player` may return BOUGH_CHANCE */
    BOUGH_ONLY_WINS_COUNT = 4 /* with other than two players, where margins count by default */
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
    BOUGH_HINT_HOPELESS = 4,  /* by `bounds`, the move gets no more than the low bound */
    BOUGH_HINT_FORCING = 8    /* `forced` holds after the move, as after a check */
};

enum { BOUGH_MAX_HINT_SLOTS = 1024, BOUGH_MAX_HINT_DETAILS = 16384 };

/* What a game knows about one move before it is searched. */
typedef struct bough_hint {
    int16_t order;   /* higher is tried sooner; against a quiet move's history, 1000 is a lot */
    uint16_t slot;   /* below `hint_slots`; moves that do the same thing share one */
    uint16_t detail; /* a finer slot, below BOUGH_MAX_HINT_DETAILS; 0 means use `slot` */
    uint16_t flags;  /* BOUGH_HINT_ values */
} bough_hint;

/* Describes a game. Only `size`, `state_size` and the four rules are needed.
 *
 * Each object that takes a game keeps a copy of this struct. The callbacks, and everything else
 * that the struct points to, must outlive that object. With several threads, callbacks run at the
 * same time and may only read `user`. A callback fails by returning BOUGH_CALLBACK_FAILED.
 *
 * The fields keep the order in which releases added them, so a group may come in several parts. */
typedef struct bough_game {
    uint32_t size;       /* sizeof(bough_game) */
    uint32_t state_size; /* a state is this many plain bytes, aligned for any type */
    void *user;          /* is passed to every callback */

    /* --- The rules --- */

    /* Writes at most `capacity` legal moves to `out`, and returns how many legal moves exist. With
     * no legal move the game is over. `out` is never NULL. */
    int (*moves)(void *user, const void *state, bough_move *out, int capacity);
    /* Makes a legal move in `state`, which is a copy that the library made. Returns 0. */
    int (*play)(void *user, void *state, bough_move move);
    /* Returns the player to move, from 0, or BOUGH_CHANCE. In a finished game any player will do.
     */
    int (*player)(void *user, const void *state);
    /* Returns how a finished game ended for `player`: above 0 for a win, and below 0 for a loss. */
    bough_score (*result)(void *user, const void *state, int player);

    /* --- The rules: optional parts, as is everything from here on --- */

    /* Guesses how well `player` stands in an unfinished game. Any units will do, but where margins
     * count they must be those of `result`. */
    bough_score (*evaluate)(void *user, const void *state, int player);
    /* Returns a number that differs between states that play differently, leaving out the counters
     * that `over` draws by. It need not look random. Without this callback the state's bytes are
     * hashed, padding included. */
    uint64_t (*key)(void *user, const void *state);
    uint32_t max_moves; /* the capacity that `moves` is given; default 256, at most 65535 */
    uint32_t players;   /* from 1 to BOUGH_MAX_PLAYERS; default 2 */

    const char *name;  /* names the game in messages; files hold its first 31 bytes */
    bough_score scale; /* the lead by `evaluate` that wins three games in four; 0 if unknown */
    uint32_t flags;    /* such as BOUGH_HAS_CHANCE */

    /* --- Draws --- */

    /* Says whether the game is over although moves may remain. `result` then gives the result. */
    int (*over)(void *user, const void *state);
    /* Returns the plies since the last move that cannot be taken back. The search looks no further
     * back than that for a repetition. */
    int (*reversible_plies)(void *user, const void *state);
    uint32_t repetitions; /* a position that arises this often is a draw; 0 for no such rule */
    uint32_t claim_plies; /* the `reversible_plies` at which `over` draws; 0 for no such rule */

    /* --- Search hints --- */

    /* Lists moves as `moves` does, but only the noisy ones. It is not called where `forced` holds.
     */
    int (*noisy_moves)(void *user, const void *state, bough_move *out, int capacity);
    /* Returns 1 if the player must answer something, such as a check or a compulsory capture, so
     * that `evaluate` means little here. Otherwise it returns 0. */
    int (*forced)(void *user, const void *state);
    /* Fills every field of one hint for each of `count` legal moves. */
    void (*hints)(void *user, const void *state, const bough_move *moves, int count,
                  bough_hint *out);
    /* Returns what the mover gains, in the units of `evaluate`, once the exchanges that `move`
     * starts are over. This is static exchange evaluation. */
    bough_score (*exchange)(void *user, const void *state, bough_move move);
    /* Makes a null move: hands the turn over and returns 1. It returns 0 to refuse, where having to
     * move may be a burden (zugzwang). It is not called where `forced` holds. */
    int (*pass)(void *user, void *state);
    /* Narrows `*low` and `*high`, which start at ±BOUGH_SCORE_MAX, around the result that `player`
     * gets from an unfinished game under best play. */
    void (*bounds)(void *user, const void *state, int player, bough_score *low, bough_score *high);
    /* For learning: writes the position as `player` sees it, in `plane_count` masks. */
    void (*planes)(void *user, const void *state, int player, uint64_t *out);
    uint32_t hint_slots;  /* a hint's slot is below it; default 256, at most BOUGH_MAX_HINT_SLOTS */
    uint32_t plane_count; /* at most 32 */

    /* --- Text --- */

    /* Writes a state as text, as snprintf does, and returns the text's length. */
    int (*state_text)(void *user, const void *state, int audience, char *out, int capacity);
    /* Writes a move that is legal in `state` in the same way. */
    int (*move_text)(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity);

    /* --- Caches --- */

    /* Each search thread gets `thread_user_size` zeroed bytes, which this callback prepares. That
     * thread's callbacks then get those bytes in place of `user`, and may write to them. */
    void (*thread_start)(void *user, void *thread_user);
    uint64_t thread_user_size; /* bytes */

    /* --- Learning: the game's own network --- */

    const void *network; /* the bytes of a network file, which engines use in place of `evaluate` */
    uint64_t network_size; /* bytes */
    /* Returns 1 where a search should use `evaluate` although it has a network, as in an ending
     * with a known method, and otherwise 0. It is called only for the position that a search starts
     * from. */
    int (*prefers_evaluate)(void *user, const void *state);

    /* --- Chance and hidden information --- */

    uint64_t reserved;
    /* Writes a weight for each outcome of chance; at least one must be above 0. Where chance moves,
     * `moves` lists the outcomes and `play` applies one. Without this callback they are equally
     * likely. */
    void (*chances)(void *user, const void *state, const bough_move *outcomes, int count,
                    uint32_t *weights);
    /* Draws anew everything that `viewer` cannot see, in a copy of the state and from `seed` alone.
     * States that look alike to the viewer must get the same deal, so sort the hidden cards first.
     * Returns 0. */
    int (*redeal)(void *user, void *state, int viewer, uint64_t seed);

    /* --- Draws and text, continued --- */

    /* Returns 0 if no series of moves could win the game for `player`, and otherwise 1. A player
     * who cannot win gets only a draw when the opponent runs out of time. */
    int (*can_win)(void *user, const void *state, int player);
    /* Fills `state` from the text that `state_text` writes for machines, and returns 0. Any other
     * value refuses the text. With this callback, files name a state by its text and not its bytes.
     */
    int (*state_from_text)(void *user, void *state, const char *text);

    /* --- Learning: what a network sees --- */

    /* Lists what `player` sees, as at most `capacity` numbers below `feature_count`, and returns
     * how many it listed. A number may come many times. Use `features` instead of `planes` for
     * boards of over 64 cells, and for counts. If a game has both, its planes serve only the
     * networks that were trained on planes. */
    int (*features)(void *user, const void *state, int player, uint16_t *out, int capacity);
    /* Turns or reflects `state`, and `count` moves with it, by a symmetry from 1 to `symmetries`.
     * The moves need not be legal there. The player to move and the results stay as they are. */
    void (*mirror)(void *user, int symmetry, void *state, bough_move *moves, int count);
    uint32_t feature_count; /* at most 65536 */
    uint32_t symmetries;    /* not counting the one that changes nothing */
    /* Set these with `cells`, or if the bits of a plane, or blocks of width times height features,
     * are a board's cells rank by rank. Neighbouring cells then learn together. The width includes
     * any unused bits between ranks. */
    uint32_t board_width, board_height;

    /* --- Databases and books --- */

    const struct bough_numbering *numbering; /* numbers the endings; see database.h */
    /* Reads a book in a format of the game's own. It adds to the weight of each of `count` legal
     * moves that the book has, and returns 0. It is first called with a NULL `state`, and then
     * refuses bytes that are no such book. */
    int (*foreign_book)(void *user, const void *bytes, size_t size, const void *state,
                        const bough_move *moves, int count, uint32_t *weights);

    /* --- Learning: the board --- */

    uint64_t reserved2;
    /* Writes `board_width` times `board_height` cells, rank by rank, as `player` sees them. Each is
     * below `cell_kinds`, with 0 for empty. A network then learns patterns that hold all over the
     * board. Without this callback bough_learn looks for a board in the state. */
    void (*cells)(void *user, const void *state, int player, uint8_t *out);
    uint32_t cell_kinds; /* from 2 to 256 */
    uint32_t reserved3;

    /* --- Rules of thumb, moves made at once, and dealing --- */

    /* Weighs `count` legal moves as a rule of thumb would, from what the mover can see. A move with
     * twice the weight is twice as likely. At least one weight must be above 0, and a move of
     * weight 0 is still searched. */
    void (*priors)(void *user, const void *state, const bough_move *moves, int count,
                   uint32_t *weights);
    /* Returns how many of the last plies the mover has not seen. They are the earlier choices of a
     * round that all players make at once: `play` notes each choice, and the last one settles the
     * round. Who chooses next, and their legal moves, must not depend on those choices. */
    int (*secret_plies)(void *user, const void *state);
    /* Deals a new game from `seed` into a copy of the start, and returns 0. Without this callback
     * bough_record_deal uses `redeal`, which cannot change what everyone knows, such as who leads.
     */
    int (*deal)(void *user, void *state, uint64_t seed);
} bough_game;

/* Finds a move for the player to move in about `milliseconds`; with 0, at once. Callbacks run on
 * this thread only, and memory comes from malloc. A finished game, or chance to move, gives
 * BOUGH_ERROR_ILLEGAL_MOVE. The middle of a secret round gives BOUGH_ERROR_ARGUMENT, since only an
 * engine with a record can go back to its beginning. */
BOUGH_API bough_status bough_best_move(const bough_game *game, const void *state,
                                       uint32_t milliseconds, bough_move *move, bough_error *error);

/* Counts the sequences of exactly `depth` moves from `state`, ignoring draw rules. Each outcome of
 * chance is a move. Callbacks run on this thread only. A depth past BOUGH_MAX_DEPTH gives
 * BOUGH_ERROR_LIMIT. */
BOUGH_API bough_status bough_perft(const bough_game *game, const void *state, uint32_t depth,
                                   const bough_allocator *allocator, uint64_t *leaves,
                                   bough_error *error);

/* The options of bough_check_game. */
typedef struct bough_game_check {
    uint32_t size;
    uint32_t games;     /* default 200 */
    uint32_t max_plies; /* of one game; default 400, at most 1,000,000 */
    uint32_t reserved;
    uint64_t seed; /* one seed always gives the same games */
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
