/* Writes a move in SAN, long algebraic notation or coordinates. */
#include "chess/fen.h"
#include "chess/tables.h"
#include "common/text.h"

static char *write_square(char *out, int square)
{
    *out++ = (char)('a' + file_of(square));
    *out++ = (char)('1' + rank_of(square));
    return out;
}

static char *write_coordinates(const position *p, bough_move move, char *out)
{
    int from = move_from(move);
    int to = move_to(move);
    out = write_square(out, from);
    out = write_square(out, (move & CASTLING) && !p->chess960 ? castled_king(from, to) : to);
    if (move_promotion(move))
        *out++ = to_lower(PIECE_LETTERS[move_promotion(move)]);
    return out;
}

/* As little of the origin as tells the move from other legal ones: file, rank, or both. */
static char *write_origin(const position *p, bough_move move, const bough_move *legal, int count,
                          char *out)
{
    int from = move_from(move);
    bitboard rivals = 0;
    for (int i = 0; i < count; i++)
        if (move_to(legal[i]) == move_to(move) && p->board[move_from(legal[i])] == p->board[from])
            rivals |= bit(move_from(legal[i])) & ~bit(from);
    bool shares_file = rivals & A_FILE << file_of(from);
    bool shares_rank = rivals & FIRST_RANK << (from & 56);
    if (p->board[from] == PAWN ? move_victim(p, move) : rivals && (!shares_file || shares_rank))
        *out++ = (char)('a' + file_of(from));
    if (shares_file)
        *out++ = (char)('1' + rank_of(from));
    return out;
}

static char *write_algebraic(const position *p, bough_move move, int style, const bough_move *legal,
                             int count, char *out)
{
    int from = move_from(move);
    if (move & CASTLING)
        return out + give_text(move_to(move) > from ? "O-O" : "O-O-O", out, sizeof "O-O-O");
    if (p->board[from] != PAWN)
        *out++ = PIECE_LETTERS[p->board[from]];
    out = style == BOUGH_CHESS_LONG ? write_square(out, from)
                                    : write_origin(p, move, legal, count, out);
    if (move_victim(p, move) || style == BOUGH_CHESS_LONG)
        *out++ = move_victim(p, move) ? 'x' : '-';
    out = write_square(out, move_to(move));
    if (move_promotion(move)) {
        *out++ = '=';
        *out++ = PIECE_LETTERS[move_promotion(move)];
    }
    return out;
}

static char *write_check(const position *p, bough_move move, char *out)
{
    position after = *p;
    tables->game->play(NULL, &after, move);
    if (after.checkers)
        *out++ = tables->game->moves(NULL, &after, NULL, 0) ? '+' : '#';
    return out;
}

int bough_chess_write_move(const bough_chess_position *from, bough_move move, int style, char *out,
                           int capacity)
{
    const position *p = inside(from);
    bough_move legal[BOUGH_CHESS_MAX_MOVES];
    int count = bough_chess_moves(from, legal);
    if (move == BOUGH_CHESS_NULL_MOVE && !p->checkers)
        return give_text(style == BOUGH_CHESS_COORDINATES ? "0000" : "--", out, capacity);
    if (!is_listed(legal, count, move))
        return give_text("", out, capacity);

    char text[BOUGH_CHESS_TEXT_SIZE];
    if (style == BOUGH_CHESS_COORDINATES)
        *write_coordinates(p, move, text) = '\0';
    else
        *write_check(p, move, write_algebraic(p, move, style, legal, count, text)) = '\0';
    return give_text(text, out, capacity);
}
