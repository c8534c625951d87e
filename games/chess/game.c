/* Chess as the library sees it: how a game ends, and the table of callbacks. */
#include "chess.network.h"
#include "chess/hot.h"
#include "chess/polyglot.h"
#include "chess/tables.h"

enum { SCALE = 150 };

static int player(void *user, const void *state)
{
    (void)user;
    return ((const position *)state)->side;
}

static uint64_t key(void *user, const void *state)
{
    (void)user;
    return ((const position *)state)->key;
}

static int in_check(void *user, const void *state)
{
    (void)user;
    return ((const position *)state)->checkers != 0;
}

static int reversible_plies(void *user, const void *state)
{
    (void)user;
    return ((const position *)state)->clock;
}

static bool is_mate(const position *p)
{
    return p->checkers && HOT(moves)(NULL, p, NULL, 0) == 0;
}

static bough_score result(void *user, const void *state, int colour)
{
    (void)user;
    const position *p = state;
    if (!is_mate(p))
        return 0;
    return colour == p->side ? -1 : 1;
}

/* No series of moves can mate with one knight, or with bishops that all stand on one colour. */
static bool is_dead(const position *p)
{
    if (all_of(p, PAWN) | straight_sliders(p))
        return false;
    bitboard bishops = all_of(p, BISHOP);
    if (all_of(p, KNIGHT))
        return !has_several(all_of(p, KNIGHT) | bishops);
    return !(bishops & DARK_SQUARES) || !(bishops & ~DARK_SQUARES);
}

/* A lone knight or bishop mates only with the help of a piece that hems the king in. Queens cannot
 * do that for a knight, and only pawns, knights or a bishop of the other colour can for bishops. */
static int can_win(void *user, const void *state, int colour)
{
    (void)user;
    const position *p = state;
    bitboard own = p->by_colour[colour] & ~all_of(p, KING);
    bitboard bishops = all_of(p, BISHOP);
    if (own == pieces(p, colour, KNIGHT) && !has_several(own))
        return own && (p->by_colour[!colour] & ~all_of(p, KING) & ~all_of(p, QUEEN));
    return (own & ~bishops) || all_of(p, PAWN) || all_of(p, KNIGHT) ||
           ((bishops & DARK_SQUARES) && (bishops & ~DARK_SQUARES));
}

static int over(void *user, const void *state)
{
    (void)user;
    const position *p = state;
    if (UNLIKELY(is_dead(p)))
        return BOUGH_ENDED;
    return UNLIKELY(p->clock >= FIFTY_MOVES) && !is_mate(p) ? BOUGH_DRAW_CLAIMABLE : BOUGH_GOES_ON;
}

/* The hand-written evaluation has a method for mating such a king; see endgame.h. */
static int has_bare_king(void *user, const void *state)
{
    (void)user;
    const position *p = state;
    return !has_several(p->by_colour[WHITE]) || !has_several(p->by_colour[BLACK]);
}

/* KQkq would be taken for stale rights where kings and rooks stand as in no Chess960 start. */
static bool needs_file_letters(const position *p)
{
    char text[BOUGH_CHESS_TEXT_SIZE];
    bough_chess_position read;
    if (!p->chess960 || !p->castling)
        return false;
    bough_chess_write_fen((const void *)p, BOUGH_CHESS_FEN, text, sizeof text);
    return !bough_chess_read_fen(text, BOUGH_CHESS_EITHER, &read, NULL) &&
           inside(&read)->castling != p->castling;
}

static int state_text(void *user, const void *state, int audience, char *out, int capacity)
{
    (void)user;
    (void)audience;
    return bough_chess_write_fen(
        state, needs_file_letters(state) ? BOUGH_CHESS_SHREDDER_FEN : BOUGH_CHESS_FEN, out,
        capacity);
}

static int state_from_text(void *user, void *state, const char *text)
{
    (void)user;
    return -bough_chess_read_fen(text, BOUGH_CHESS_EITHER, state, NULL);
}

static int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity)
{
    (void)user;
    int style = audience == BOUGH_FOR_PEOPLE ? BOUGH_CHESS_SAN : BOUGH_CHESS_COORDINATES;
    return bough_chess_write_move(state, move, style, out, capacity);
}

const bough_game HOT(game) = {
    .size = offsetof(bough_game, reserved2), /* a caller's copy may have no room for more */
    .state_size = sizeof(position),
    .moves = HOT(moves),
    .play = HOT(play),
    .player = player,
    .result = result,
    .evaluate = HOT(evaluate),
    .key = key,
    .max_moves = BOUGH_CHESS_MAX_MOVES,
    .name = "chess",
    .scale = SCALE,
    .over = over,
    .reversible_plies = reversible_plies,
    .repetitions = 3,
    .claim_plies = FIFTY_MOVES,
    .noisy_moves = HOT(noisy_moves),
    .forced = in_check,
    .hints = HOT(hints),
    .exchange = HOT(exchange),
    .pass = HOT(pass),
    .planes = HOT(planes),
    .hint_slots = HINT_SLOTS,
    .board_width = 8,
    .board_height = 8,
    .plane_count = PLANES,
    .state_text = state_text,
    .move_text = move_text,
    .network = bough_chess_network,
    .network_size = sizeof bough_chess_network,
    .prefers_evaluate = has_bare_king,
    .can_win = can_win,
    .state_from_text = state_from_text,
    .numbering = &HOT(numbering),
    .foreign_book = bough_chess_polyglot,
};
