/* Positions as text: FEN, X-FEN and Shredder FEN. */
#include "chess/fen.h"

#include "chess/tables.h"
#include "common/text.h"

#include <stdio.h>

enum { MOST_PIECES = 24 /* a side; more could overflow a score */, LAST_MOVE_NUMBER = 999999999 };

typedef struct parser {
    const char *text, *at;
    position p;
    bough_error *error;
} parser;

static bough_status fail(const parser *r, const char *what)
{
    return fail_in_text(r->error, r->text, r->at, what);
}

static bool ends_field(const char *at)
{
    return !*at || *at == ';' || space_length(at);
}

static bough_status read_rank(parser *r, int rank)
{
    static const char letters[] = " pnbrqk";
    int file = 0;
    for (; !ends_field(r->at) && *r->at != '/'; r->at++) {
        const char *letter = strchr(letters, to_lower(*r->at));
        int width = *r->at >= '1' && *r->at <= '8' ? *r->at - '0' : 1;
        if (!letter && !(*r->at >= '1' && *r->at <= '8'))
            return fail(r, "expected one of the pieces PNBRQK or a number from 1 to 8");
        if (file + width > 8)
            return fail(r, "a rank has more than 8 squares");
        if (letter)
            put_piece(&r->p, *r->at == *letter, (int)(letter - letters), rank * 8 + file);
        file += width;
    }
    return file == 8 ? BOUGH_OK : fail(r, "a rank has fewer than 8 squares");
}

static bough_status read_board(parser *r)
{
    if (ends_field(r->at))
        return fail(r, "the FEN is empty");
    for (int rank = 7; rank >= 0; rank--) {
        bough_status status = read_rank(r, rank);
        if (status)
            return status;
        if ((*r->at == '/') != (rank > 0))
            return fail(r, rank > 0 ? "the board has fewer than 8 ranks"
                                    : "the board has more than 8 ranks");
        r->at += rank > 0;
    }
    return BOUGH_OK;
}

static bough_status read_side(parser *r)
{
    r->at = skip_spaces(r->at);
    char side = to_lower(*r->at);
    if (side != 'w' && side != 'b')
        return fail(r, "expected the side to move, w or b");
    r->at++;
    if (!ends_field(r->at))
        return fail(r, "expected the side to move, w or b");
    r->p.side = side == 'b';
    return BOUGH_OK;
}

static bough_status check_pieces(const position *p, bough_error *error)
{
    for (int colour = WHITE; colour <= BLACK; colour++) {
        const char *name = colour == WHITE ? "white" : "black";
        int kings = count_bits(pieces(p, colour, KING));
        if (kings != 1)
            return bough_fail(error, BOUGH_ERROR_INPUT, "there is %s %s king",
                              kings ? "more than one" : "no", name);
        if (count_bits(p->by_colour[colour]) > MOST_PIECES)
            return bough_fail(error, BOUGH_ERROR_LIMIT, "there are more than %d %s pieces",
                              MOST_PIECES, name);
    }
    if (all_of(p, PAWN) & (FIRST_RANK | FIRST_RANK << 56))
        return bough_fail(error, BOUGH_ERROR_INPUT, "a pawn stands on the first or last rank");
    if (attackers(p, p->side, king_square(p, !p->side), occupied(p)))
        return bough_fail(error, BOUGH_ERROR_INPUT, "the side not to move is in check");
    return BOUGH_OK;
}

/* The files of the rooks on one wing of a king that stands on its back rank. */
static unsigned wing_rooks(const position *p, int colour, bool kingside)
{
    int king = relative(colour, king_square(p, colour));
    unsigned rooks = (unsigned)(pieces(p, colour, ROOK) >> relative(colour, 0) & 255);
    if (king > FILE_H)
        return 0;
    return rooks & (kingside ? ~1U << king : (1U << king) - 1);
}

static unsigned outermost(unsigned files, bool kingside)
{
    if (!files)
        return 0;
    return kingside ? 1U << last_square(files) : files & -files;
}

/* The right that a letter stands for, or 0 if king and rook are not there. */
static unsigned right_of(const position *p, char letter, bool chess960)
{
    int colour = letter == to_lower(letter);
    int king = file_of(king_square(p, colour));
    char name = to_lower(letter);
    bool is_file = name != 'k' && name != 'q';
    unsigned files = wing_rooks(p, colour, is_file ? name - 'a' > king : name == 'k');
    if (is_file)
        files &= 1U << (name - 'a');
    if (chess960)
        files = outermost(files, name == 'k');
    else
        files &= king == FILE_E ? 1U << FILE_A | 1U << FILE_H : 0;
    return files << 8 * colour;
}

static unsigned wing_of(const position *p, int colour, bool kingside)
{
    return wing_rooks(p, colour, kingside) << 8 * colour;
}

/* In Chess960 both sides start alike, and stale rights rarely all happen to fit. */
static bool looks_like_chess960(const position *p, const char *field, size_t length)
{
    unsigned as_960 = 0;
    unsigned as_standard = 0;
    for (size_t i = 0; i < length; i++) {
        if (!right_of(p, field[i], true))
            return false;
        as_960 |= right_of(p, field[i], true);
        as_standard |= right_of(p, field[i], false);
    }
    unsigned white = as_960 & 255;
    unsigned black = as_960 >> 8;
    bool alike = file_of(king_square(p, WHITE)) == file_of(king_square(p, BLACK)) &&
                 count_bits(white | black) <= 2;
    return count_bits(as_960) > count_bits(as_standard) && (alike || !white || !black);
}

/* Returns false, and reads nothing, if the next field is not one of castling rights. */
static bool read_castling(parser *r, int rules)
{
    position *p = &r->p;
    const char *field = skip_spaces(r->at);
    size_t length = *field == '-' ? 0 : strspn(field, "KQkqABCDEFGHabcdefgh");
    const char *end = field + length + (*field == '-');
    p->chess960 = rules == BOUGH_CHESS_960;
    if (end == field || !ends_field(end))
        return false;
    p->chess960 |= rules == BOUGH_CHESS_EITHER &&
                   (strspn(field, "KQkq") < length || looks_like_chess960(p, field, length));
    for (size_t i = 0; i < length; i++) {
        unsigned right = right_of(p, field[i], p->chess960);
        int colour = right > 255;
        if (!(p->castling & wing_of(p, colour, right & wing_of(p, colour, true))))
            p->castling |= (uint16_t)right;
    }
    r->at = end;
    return true;
}

static bool read_en_passant(parser *r)
{
    position *p = &r->p;
    const char *field = skip_spaces(r->at);
    bool is_square = *field >= 'a' && *field <= 'h' && (field[1] == '3' || field[1] == '6');
    if (!(is_square || *field == '-') || !ends_field(field + 1 + is_square))
        return false;
    r->at = field + 1 + is_square;
    int target = is_square ? (field[1] - '1') * 8 + (*field - 'a') : 0;
    int up = forward(p->side);
    if (rank_of(relative(p->side, target)) == 5 && (pieces(p, !p->side, PAWN) & bit(target - up)) &&
        !(occupied(p) & (bit(target) | bit(target + up))) && en_passant_takers(p, target))
        p->en_passant = (uint8_t)target;
    return true;
}

static bool read_counter(parser *r, uint32_t most, uint32_t *number)
{
    const char *field = skip_spaces(r->at);
    uint32_t found;
    if (!read_number(&field, most, &found) || !ends_field(field))
        return false;
    r->at = field;
    *number = found;
    return true;
}

bough_status bough_chess_scan_fen(const char **text, int rules, position *out, bough_error *error)
{
    bough_chess_build_tables();
    parser r = {.text = *text, .at = skip_spaces(*text), .error = error};
    position *p = &r.p;
    bough_status status = read_board(&r);
    if (status || (status = read_side(&r)) || (status = check_pieces(p, error)))
        return status;
    uint32_t clock = 0;
    if (read_castling(&r, rules) && read_en_passant(&r) && read_counter(&r, UINT16_MAX, &clock))
        read_counter(&r, LAST_MOVE_NUMBER, &p->move_number);
    p->clock = (uint16_t)clock;
    p->move_number += p->move_number == 0;
    p->checkers = attackers(p, !p->side, king_square(p, p->side), occupied(p));
    p->key ^= castling_key(p->castling) ^ tables->en_passant_keys[p->en_passant] ^
              (p->side == BLACK ? tables->side_key : 0);
    *out = *p;
    *text = r.at;
    return BOUGH_OK;
}

bool bough_chess_is_only_a_diagram(const char *text)
{
    bough_chess_build_tables();
    parser r = {.text = text, .at = skip_spaces(text)};
    return !read_board(&r) && !read_side(&r) && check_pieces(&r.p, NULL);
}

bough_status bough_chess_read_fen(const char *text, int rules, bough_chess_position *out,
                                  bough_error *error)
{
    if (!text || !out || rules < BOUGH_CHESS_EITHER || rules > BOUGH_CHESS_960)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "reading FEN needs a text, known rules and a position");
    position p;
    const char *rest = text;
    bough_status status = bough_chess_scan_fen(&rest, rules, &p, error);
    if (status)
        return status;
    if (*skip_spaces(rest))
        return fail_in_text(
            error, text, skip_spaces(rest),
            "expected castling rights, an en passant square and two counters, in that order");
    memcpy(out, &p, sizeof p);
    return BOUGH_OK;
}

static char *write_board(const position *p, char *out)
{
    for (int rank = 7; rank >= 0; rank--) {
        for (int square = rank * 8; square < rank * 8 + 8; square++) {
            char letter = PIECE_LETTERS[p->board[square]];
            if (p->board[square] && (p->by_colour[BLACK] & bit(square)))
                *out++ = to_lower(letter);
            else if (p->board[square])
                *out++ = letter;
            else if (file_of(square) > 0 && is_digit(out[-1]))
                out[-1]++;
            else
                *out++ = '1';
        }
        *out++ = rank ? '/' : ' ';
    }
    return out;
}

static char *write_castling(const position *p, int style, char *out)
{
    if (!p->castling)
        *out++ = '-';
    for (int colour = WHITE; colour <= BLACK; colour++)
        for (int file = FILE_H; file >= FILE_A; file--) {
            if (!(p->castling >> (8 * colour + file) & 1))
                continue;
            bool kingside = file > file_of(king_square(p, colour));
            int letter = 'A' + file;
            if (style == BOUGH_CHESS_FEN &&
                outermost(wing_rooks(p, colour, kingside), kingside) == 1U << file)
                letter = kingside ? 'K' : 'Q';
            *out++ = (char)(letter + colour * ('a' - 'A'));
        }
    return out;
}

int bough_chess_write_fen(const bough_chess_position *from, int style, char *out, int capacity)
{
    const position *p = inside(from);
    char text[BOUGH_CHESS_TEXT_SIZE];
    char *end = write_board(p, text);
    *end++ = p->side == WHITE ? 'w' : 'b';
    *end++ = ' ';
    end = write_castling(p, style, end);
    if (p->en_passant)
        end += sprintf(end, " %c%d", 'a' + file_of(p->en_passant), rank_of(p->en_passant) + 1);
    sprintf(end, "%s %u %u", p->en_passant ? "" : " -", p->clock, p->move_number);
    return give_text(text, out, capacity);
}
