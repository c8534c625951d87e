/* Six kinds of checkers: rules, evaluation, notation and files. Link with `bough-checkers`.
 * See doc/checkers.md. Any thread may call any function here. */
#ifndef BOUGH_CHECKERS_H
#define BOUGH_CHECKERS_H

#include <bough/reader.h>
#include <bough/transcript.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A position, which knows its variant, and the state of that variant's game. Copy it freely, but
 * fill it only through the functions here. Its bytes are no file format: store what
 * bough_checkers_write_whole_fen writes. */
typedef struct bough_checkers_position {
    uint64_t opaque[4]; /* private */
} bough_checkers_position;

enum {
    BOUGH_CHECKERS_ENGLISH = 0,
    BOUGH_CHECKERS_INTERNATIONAL = 1,
    BOUGH_CHECKERS_RUSSIAN = 2,
    BOUGH_CHECKERS_BRAZILIAN = 3,
    BOUGH_CHECKERS_POOL = 4,
    BOUGH_CHECKERS_ITALIAN = 5
};

/* The players. Squares are numbered from 1, row by row from the top left, with White below. */
enum { BOUGH_CHECKERS_WHITE = 0, BOUGH_CHECKERS_BLACK = 1 };

enum { BOUGH_CHECKERS_NONE = 0, BOUGH_CHECKERS_MAN = 1, BOUGH_CHECKERS_KING = 2 };

enum {
    BOUGH_CHECKERS_MAX_MOVES = 256,
    BOUGH_CHECKERS_MAX_VICTIMS = 32,
    BOUGH_CHECKERS_TEXT_SIZE = 256 /* room for any move or FEN */
};

/* A variant's callbacks for this CPU, or NULL if there is no such variant. The table is static, and
 * its `name` is the variant's, such as "english". A man scores 100. To change a callback, copy the
 * table and set the copy's `size`. */
BOUGH_API const bough_game *bough_checkers_game(int variant);

/* Sets up a variant's start position. */
BOUGH_API bough_status bough_checkers_start(int variant, bough_checkers_position *position,
                                            bough_error *error);

/* Reads FEN such as "W:W21-32:B1,K5", in numbers or algebraic squares. */
BOUGH_API bough_status bough_checkers_read_fen(const char *text, int variant,
                                               bough_checkers_position *position,
                                               bough_error *error);

/* Each writes as snprintf does, and returns the length. The first gives only the pieces and the
 * side to move; the second adds the move number and the counts of the draw rules. */
BOUGH_API int bough_checkers_write_fen(const bough_checkers_position *position, char *out,
                                       int capacity);
BOUGH_API int bough_checkers_write_whole_fen(const bough_checkers_position *position, char *out,
                                             int capacity);

/* Reads a legal move, in numbers or algebraic squares, by its ends or with its path. An ambiguous
 * capture is refused with the choices listed. */
BOUGH_API bough_status bough_checkers_read_move(const bough_checkers_position *position,
                                                const char *text, bough_move *move,
                                                bough_error *error);

enum {
    BOUGH_CHECKERS_SHORT = 0, /* a capture's path only where its ends are ambiguous */
    BOUGH_CHECKERS_FULL_PATH = 1
};

/* Writes in the variant's usual notation as snprintf does, and returns the length. An illegal move
 * gives 0 and an empty text. */
BOUGH_API int bough_checkers_write_move(const bough_checkers_position *position, bough_move move,
                                        int style, char *out, int capacity);

/* Writes the legal moves, and returns how many there are. */
BOUGH_API int bough_checkers_moves(const bough_checkers_position *position,
                                   bough_move out[BOUGH_CHECKERS_MAX_MOVES]);

/* Plays a move, or refuses an illegal one. A bough_record also undoes moves and sees repetitions.
 */
BOUGH_API bough_status bough_checkers_play(bough_checkers_position *position, bough_move move,
                                           bough_error *error);

/* One way to make a move, hop by hop. */
typedef struct bough_checkers_route {
    uint32_t size;
    uint32_t hops;                                   /* 1 for a quiet move */
    uint32_t victim_count;                           /* 0 for a quiet move; else one for each hop */
    uint32_t crowns;                                 /* 1 if a man ends as a king */
    int32_t squares[BOUGH_CHECKERS_MAX_VICTIMS + 1]; /* hops + 1, from the start */
    int32_t victims[BOUGH_CHECKERS_MAX_VICTIMS];     /* their squares */
    int32_t reserved;
} bough_checkers_route;

/* Writes the route of a legal move with this index, or returns 0 past the last. Several routes that
 * start and end alike and take the same pieces are one move. */
BOUGH_API int bough_checkers_move_route(const bough_checkers_position *position, bough_move move,
                                        uint32_t index, bough_checkers_route *route);

/* The piece on a square, with its owner in `*player` if that is given. None off the board. */
BOUGH_API int bough_checkers_piece_at(const bough_checkers_position *position, int square,
                                      int *player);

/* The variant, the side to move, and the number of the move from 1. */
BOUGH_API int bough_checkers_variant(const bough_checkers_position *position);
BOUGH_API int bough_checkers_player(const bough_checkers_position *position);
BOUGH_API uint32_t bough_checkers_move_number(const bough_checkers_position *position);

/* The length of the board's side: 8 or 10. */
BOUGH_API int bough_checkers_board_size(const bough_checkers_position *position);

/* The square at a file and rank, both from 0 at White's left, or 0 if nobody plays there. */
BOUGH_API int bough_checkers_square_at(const bough_checkers_position *position, int file, int rank);

/* Writes a square as the variant's notation does, as snprintf does, and returns the length. */
BOUGH_API int bough_checkers_write_square(const bough_checkers_position *position, int square,
                                          char *out, int capacity);

/* The rule by which a draw may be claimed here, as static text, or NULL. Repetition is not seen. */
BOUGH_API const char *bough_checkers_draw_rule(const bough_checkers_position *position);

/* How the variant's PDN writes a win for `winner`, or a draw for -1. The text is static. */
BOUGH_API const char *bough_checkers_result_text(const bough_checkers_position *position,
                                                 int winner);

/* The name of the evaluation's term at `index`, which is static, or NULL past the last. `*score`
 * gets its worth for White. The terms add up to the game's `evaluate`. */
BOUGH_API const char *bough_checkers_term(const bough_checkers_position *position, uint32_t index,
                                          bough_score *score);

enum { BOUGH_CHECKERS_ANY_VARIANT = -1 };

/* Reads the next game into `game`, or returns BOUGH_END. After a bad game, whose error has its
 * line, the next call reads the one that follows. The game's variant is the one in its GameType
 * or Variant tag; else `variant`; else the likeliest one in which its moves are legal. In that case
 * `*also_fits`, if given, gets a bit (1 << variant) for each other likely one; it is 0 otherwise.
 */
BOUGH_API bough_status bough_checkers_read_pdn(bough_reader *reader, int variant,
                                               bough_transcript *game, uint32_t *also_fits,
                                               bough_error *error);

/* Writes a game whose start is a bough_checkers_position. The GameType and FEN tags follow from
 * that start. A game with an illegal move is refused before anything is written. */
BOUGH_API bough_status bough_checkers_write_pdn(const bough_transcript *game, bough_write_fn write,
                                                void *user, bough_error *error);

/* Reads the next line of a test file, which is a FEN followed by operations as in EPD, or returns
 * BOUGH_END. The position becomes the start of `test`, and each operation a tag. */
BOUGH_API bough_status bough_checkers_read_epd(bough_reader *reader, int variant,
                                               bough_transcript *test, bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
