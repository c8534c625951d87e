/* Chess and Chess960: rules, evaluation, notation and files. Link with `bough-chess`.
 * See doc/chess.md. Any thread may call any function here. */
#ifndef BOUGH_CHESS_H
#define BOUGH_CHESS_H

#include <bough/reader.h>
#include <bough/transcript.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A position, and the state of bough_chess_game(). Copy it freely, but fill it only through the
 * functions here. Its bytes are no file format: store FEN. */
typedef struct bough_chess_position {
    uint64_t opaque[20]; /* private */
} bough_chess_position;

/* The players. Squares run from a1 = 0 and b1 = 1 to h8 = 63. */
enum { BOUGH_CHESS_WHITE = 0, BOUGH_CHESS_BLACK = 1 };

enum {
    BOUGH_CHESS_NONE = 0,
    BOUGH_CHESS_PAWN = 1,
    BOUGH_CHESS_KNIGHT = 2,
    BOUGH_CHESS_BISHOP = 3,
    BOUGH_CHESS_ROOK = 4,
    BOUGH_CHESS_QUEEN = 5,
    BOUGH_CHESS_KING = 6
};

enum {
    BOUGH_CHESS_MAX_MOVES = 320, /* room for the moves of any position */
    BOUGH_CHESS_TEXT_SIZE = 128, /* room for any move or FEN */
    BOUGH_CHESS_NULL_MOVE = 0    /* "--" in PGN; the game's `play` takes it, but `moves` omits it */
};

/* The callbacks for this CPU. The table is static. Scores are in centipawns. To change a callback,
 * copy the table and set the copy's `size`. */
BOUGH_API const bough_game *bough_chess_game(void);

/* Sets up the usual start position. */
BOUGH_API void bough_chess_start(bough_chess_position *position);

enum { BOUGH_CHESS_960_STARTS = 960 };

/* Sets up the Chess960 position with this number, modulo 960. Number 518 is the usual one. */
BOUGH_API void bough_chess_start_960(uint32_t number, bough_chess_position *position);

/* How to read castling rights where king and rook are not on their usual squares. Unless the rules
 * are standard, file letters mean Chess960. */
enum {
    BOUGH_CHESS_EITHER = 0,   /* as Chess960 if every right then makes sense, else as stale */
    BOUGH_CHESS_STANDARD = 1, /* as stale: the right is dropped */
    BOUGH_CHESS_960 = 2
};

/* Reads FEN, X-FEN or Shredder FEN. Fields after the side to move may be left out. Castling rights
 * and an en passant square that cannot be used are dropped. */
BOUGH_API bough_status bough_chess_read_fen(const char *text, int rules,
                                            bough_chess_position *position, bough_error *error);

enum { BOUGH_CHESS_FEN = 0 /* X-FEN in Chess960 */, BOUGH_CHESS_SHREDDER_FEN = 1 };

/* Writes as snprintf does, and returns the length. */
BOUGH_API int bough_chess_write_fen(const bough_chess_position *position, int style, char *out,
                                    int capacity);

/* Reads a legal move in SAN, long algebraic or coordinates, as people type them. */
BOUGH_API bough_status bough_chess_read_move(const bough_chess_position *position, const char *text,
                                             bough_move *move, bough_error *error);

enum {
    BOUGH_CHESS_SAN = 0,         /* Nf3 */
    BOUGH_CHESS_COORDINATES = 1, /* g1f3; castling is e1g1, but king takes rook in Chess960 */
    BOUGH_CHESS_LONG = 2         /* Ng1-f3 */
};

/* Writes as snprintf does, and returns the length. An illegal move gives 0 and an empty text. */
BOUGH_API int bough_chess_write_move(const bough_chess_position *position, bough_move move,
                                     int style, char *out, int capacity);

/* Writes the legal moves, and returns how many there are. */
BOUGH_API int bough_chess_moves(const bough_chess_position *position,
                                bough_move out[BOUGH_CHESS_MAX_MOVES]);

/* Plays a move, or refuses an illegal one. A bough_record also undoes moves and sees repetitions.
 */
BOUGH_API bough_status bough_chess_play(bough_chess_position *position, bough_move move,
                                        bough_error *error);

/* What a move does on the board. */
typedef struct bough_chess_move_info {
    uint32_t size;
    int32_t from, to;      /* the king's squares when castling */
    int32_t piece;         /* that moves */
    int32_t promotion;     /* the new piece, or BOUGH_CHESS_NONE */
    int32_t victim;        /* the piece taken, or BOUGH_CHESS_NONE */
    int32_t victim_square; /* differs from `to` en passant; -1 without a victim */
    int32_t rook_square;   /* where the rook starts when castling; else -1 */
} bough_chess_move_info;

/* Describes a legal move. */
BOUGH_API void bough_chess_describe_move(const bough_chess_position *position, bough_move move,
                                         bough_chess_move_info *info);

/* The piece on a square, with its owner in `*player` if that is given. None off the board. */
BOUGH_API int bough_chess_piece_at(const bough_chess_position *position, int square, int *player);

/* A position as masks of squares. */
typedef struct bough_chess_masks {
    uint32_t size;
    uint32_t reserved;
    uint64_t by_player[2];                   /* White's pieces, and Black's */
    uint64_t by_piece[BOUGH_CHESS_KING + 1]; /* the first has the empty squares */
    uint64_t castling;                       /* the rooks that still may */
    uint64_t en_passant;                     /* where a pawn may legally take so */
} bough_chess_masks;

/* Writes where the pieces stand. */
BOUGH_API void bough_chess_describe_position(const bough_chess_position *position,
                                             bough_chess_masks *masks);

/* The enemy pieces that the piece on `square` attacks, pinned or not, as a mask of squares. */
BOUGH_API uint64_t bough_chess_attacks(const bough_chess_position *position, int square);

/* The pieces that give check to the side to move, as a mask of squares. */
BOUGH_API uint64_t bough_chess_checking_pieces(const bough_chess_position *position);

/* The side to move, and the number of the move from 1. */
BOUGH_API int bough_chess_player(const bough_chess_position *position);
BOUGH_API uint32_t bough_chess_move_number(const bough_chess_position *position);

/* The name of the evaluation's term at `index`, which is static, or NULL past the last. `*score`
 * gets its worth for White. The terms add up to the game's `evaluate`. */
BOUGH_API const char *bough_chess_term(const bough_chess_position *position, uint32_t index,
                                       bough_score *score);

/* Reads the next game into `game`, or returns BOUGH_END. After a bad game, whose error has its
 * line, the next call reads the one that follows. */
BOUGH_API bough_status bough_chess_read_pgn(bough_reader *reader, bough_transcript *game,
                                            bough_error *error);

/* Writes a game whose start is a bough_chess_position. The FEN, SetUp and Variant tags follow from
 * that start. A game with an illegal move is refused before anything is written. */
BOUGH_API bough_status bough_chess_write_pgn(const bough_transcript *game, bough_write_fn write,
                                             void *user, bough_error *error);

/* Reads the next line of EPD, or returns BOUGH_END. The position becomes the start of `test`, and
 * each operation a tag. After a bad line the next call reads the one that follows. */
BOUGH_API bough_status bough_chess_read_epd(bough_reader *reader, bough_transcript *test,
                                            bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
