/* Questions about a position, for programs that use chess for its own sake. */
#include "chess/fen.h"
#include "chess/hot.h"
#include "chess/tables.h"

#include <bough/module.h>

#include <string.h>

void bough_chess_start(bough_chess_position *out)
{
    bough_chess_read_fen(START_FEN, BOUGH_CHESS_STANDARD, out, NULL);
}

static void put_on_free_square(char rank[8], uint32_t skipped, char piece)
{
    while (*rank || skipped-- > 0)
        rank++;
    *rank = piece;
}

/* Scharnagl's numbering: the bishops, the queen, the pair of knights, then rook, king and rook. */
void bough_chess_start_960(uint32_t number, bough_chess_position *out)
{
    static const uint8_t knights[10][2] = {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1},
                                           {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}};
    char fen[] = START_FEN;
    char rank[8] = {0};
    rank[number % 4 * 2 + 1] = rank[number / 4 % 4 * 2] = 'b';
    put_on_free_square(rank, number / 16 % 6, 'q');
    for (int i = 0; i < 2; i++)
        put_on_free_square(rank, knights[number / 96 % 10][i], 'n');
    for (int i = 0; i < 3; i++)
        put_on_free_square(rank, 0, "rkr"[i]);
    char *white = strrchr(fen, '/') + 1;
    for (int file = 0; file < 8; file++) {
        fen[file] = rank[file];
        white[file] = (char)(rank[file] - 'a' + 'A');
    }
    bough_chess_read_fen(fen, BOUGH_CHESS_960, out, NULL);
}

int bough_chess_moves(const bough_chess_position *from, bough_move out[BOUGH_CHESS_MAX_MOVES])
{
    return tables->game->moves(NULL, from, out, BOUGH_CHESS_MAX_MOVES);
}

bough_status bough_chess_play(bough_chess_position *in, bough_move move, bough_error *error)
{
    if (!in)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the position is NULL");
    bough_move legal[BOUGH_CHESS_MAX_MOVES];
    int count = bough_chess_moves(in, legal);
    if (!is_listed(legal, count, move))
        return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE,
                          "the move is not legal in this position");
    tables->game->play(NULL, in, move);
    return BOUGH_OK;
}

void bough_chess_describe_move(const bough_chess_position *from, bough_move move,
                               bough_chess_move_info *info)
{
    const position *p = inside(from);
    int to = move_to(move);
    bough_chess_move_info found = {.from = move_from(move),
                                   .to = move & CASTLING ? castled_king(move_from(move), to) : to,
                                   .piece = p->board[move_from(move)],
                                   .promotion = move_promotion(move),
                                   .victim = move_victim(p, move),
                                   .victim_square = -1,
                                   .rook_square = move & CASTLING ? to : -1};
    if (found.victim)
        found.victim_square = move & EN_PASSANT ? to - forward(p->side) : to;
    bough_struct_write(info, &found, sizeof found);
}

int bough_chess_piece_at(const bough_chess_position *in, int square, int *player)
{
    bool on_board = square >= 0 && square < 64;
    if (player)
        *player = on_board && (inside(in)->by_colour[BLACK] & bit(square));
    return on_board ? inside(in)->board[square] : EMPTY;
}

void bough_chess_describe_position(const bough_chess_position *in, bough_chess_masks *masks)
{
    const position *p = inside(in);
    bough_chess_masks m = {.size = sizeof m,
                           .by_piece[EMPTY] = ~occupied(p),
                           .castling = (p->castling & FIRST_RANK) | (bitboard)(p->castling >> 8)
                                                                        << 56,
                           .en_passant = p->en_passant ? bit(p->en_passant) : 0};
    memcpy(m.by_player, p->by_colour, sizeof p->by_colour);
    memcpy(m.by_piece + PAWN, p->by_type, sizeof p->by_type);
    bough_struct_write(masks, &m, sizeof m);
}

uint64_t bough_chess_attacks(const bough_chess_position *in, int square)
{
    const position *p = inside(in);
    int colour;
    int type = bough_chess_piece_at(in, square, &colour);
    if (type == EMPTY)
        return 0;
    return p->by_colour[!colour] & (type == PAWN ? pawn_attacks(colour, bit(square))
                                                 : piece_attacks(type, square, occupied(p)));
}

uint64_t bough_chess_checking_pieces(const bough_chess_position *in)
{
    return inside(in)->checkers;
}

int bough_chess_player(const bough_chess_position *in)
{
    return inside(in)->side;
}

uint32_t bough_chess_move_number(const bough_chess_position *in)
{
    return inside(in)->move_number;
}

const char *bough_chess_term(const bough_chess_position *in, uint32_t index, bough_score *score)
{
    static const char *const names[TERMS] = {
        "material", "placement", "pawn structure", "passed pawns", "centre", "development",
        "mobility", "threats",   "king safety",    "tempo",        "endgame"};
    if (index >= TERMS)
        return NULL;
    bough_score terms[TERMS];
    HOT(terms)(inside(in), terms);
    *score = terms[index];
    return names[index];
}
