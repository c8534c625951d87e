/* Reads a move as people type it. The text becomes a pattern, which one legal move must fit. */
#include "chess/fen.h"
#include "chess/tables.h"
#include "common/text.h"

enum { ANY = -1, LONGEST_MOVE = 16 };

typedef struct pattern {
    int type; /* EMPTY: a pawn, or any piece if the whole origin is given */
    int from_file, from_rank;
    int to_file, to_rank;
    int promotion;
    int castling; /* 1 on the king's side, -1 on the queen's */
} pattern;

/* The letter for a figurine, a dash or a multiplication sign at `*text`, or 0. */
static char take_symbol(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    if (bytes[0] == 0xe2 && bytes[1] == 0x99 && bytes[2] >= 0x94 && bytes[2] <= 0x9f) {
        *text += 3;
        return "KQRBNP"[(bytes[2] - 0x94) % 6];
    }
    bool is_sign = skip_prefix(text, "×") || skip_prefix(text, "–") || skip_prefix(text, "—") ||
                   skip_prefix(text, "‑") || skip_prefix(text, "\ufe0e") ||
                   skip_prefix(text, "\ufe0f");
    return is_sign ? '-' : 0;
}

/* Keeps the letters and digits that say which move is meant. */
static bool strip(const char *text, char bare[LONGEST_MOVE])
{
    size_t length = 0;
    while (*(text = skip_spaces(text))) {
        char c = 0;
        if ((unsigned char)*text >= 0x80)
            c = take_symbol(&text);
        else if (length > 2 && (skip_prefix(&text, "e.p.") || skip_prefix(&text, "ep")))
            continue;
        if (!c)
            c = *text++;
        if (to_lower(c) == 'x' || (!is_letter(c) && !is_digit(c) && is_one_of(c, "-:=+#!?()/")))
            continue;
        if (length == LONGEST_MOVE - 1)
            return false;
        bare[length++] = c;
    }
    bare[length] = '\0';
    return length >= 2;
}

static int type_of(char letter, const char *letters)
{
    const char *found = strchr(letters, to_lower(letter));
    return found ? (int)(found - letters) : EMPTY;
}

static bool take_coordinate(const char *bare, size_t *end, char first, int *coordinate)
{
    int found = *end > 0 ? to_lower(bare[*end - 1]) - first : ANY;
    *coordinate = found >= 0 && found < 8 ? found : ANY;
    *end -= *coordinate != ANY;
    return *coordinate != ANY;
}

/* Reads from the end, where the parts are certain. `named` takes the first letter for a piece. */
static bool parse(const char *bare, bool named, pattern *m)
{
    *m = (pattern){.type = named ? type_of(bare[0], " pnbrqk") : EMPTY};
    if (named && m->type == EMPTY)
        return false;
    bare += named;
    size_t end = strlen(bare);
    char promotion = 0;
    if (end > 2 && is_letter(bare[end - 1]))
        promotion = bare[--end];
    bool has_rank = take_coordinate(bare, &end, '1', &m->to_rank);
    if (!take_coordinate(bare, &end, 'a', &m->to_file))
        return false;
    take_coordinate(bare, &end, '1', &m->from_rank);
    take_coordinate(bare, &end, 'a', &m->from_file);
    if (promotion) {
        m->promotion = type_of(promotion, "  nbrq");
        if (!m->promotion && m->from_rank != ANY)
            m->promotion = type_of(promotion, "  catd"); /* Spanish */
    }
    /* "ed" is how older books write a pawn's capture. */
    return end == 0 && (!promotion || m->promotion) &&
           (has_rank || (!named && m->from_file != ANY));
}

static bool allows(int wanted, int actual)
{
    return wanted == ANY || wanted == actual;
}

static bool is_target(const pattern *m, int square)
{
    return m->to_file == file_of(square) && allows(m->to_rank, rank_of(square));
}

/* A castling king may name its own square or its rook's; in Chess960 a step may come first. */
static bool fits(const position *p, const pattern *m, bough_move move)
{
    int from = move_from(move);
    int to = move_to(move);
    if (m->castling)
        return (move & CASTLING) && (to > from) == (m->castling > 0);
    bool has_origin = m->from_file != ANY && m->from_rank != ANY;
    if (UNLIKELY(move & CASTLING)) {
        int king_to = castled_king(from, to);
        bool is_leap = king_to > from + 1 || king_to < from - 1;
        if (!has_origin || !(is_target(m, to) || (is_leap && is_target(m, king_to))))
            return false;
    } else if (!is_target(m, to)) {
        return false;
    }
    int type = m->type || has_origin ? m->type : PAWN;
    if ((type && type != p->board[from]) || (m->promotion && m->promotion != move_promotion(move)))
        return false;
    return allows(m->from_file, file_of(from)) && allows(m->from_rank, rank_of(from));
}

typedef struct candidates {
    bough_move moves[BOUGH_CHESS_MAX_MOVES];
    int legal;
    int fitting; /* these stand first */
    bool understood;
} candidates;

static void try_pattern(const position *p, const pattern *m, candidates *c)
{
    c->understood = true;
    for (int i = 0; i < c->legal; i++)
        if (fits(p, m, c->moves[i])) {
            bough_move first = c->moves[c->fitting];
            c->moves[c->fitting++] = c->moves[i];
            c->moves[i] = first;
        }
}

/* A "b" is a file before it is a bishop, and a "B" the other way round; a capital is a file only
 * in coordinates, so that an impossible bishop's move is never taken for a pawn's. */
static void find_candidates(const position *p, const char *bare, candidates *c)
{
    pattern m = {0};
    size_t zeros = strspn(bare, "Oo0");
    if (!bare[zeros] && (zeros == 2 || zeros == 3)) {
        m.castling = zeros == 2 ? 1 : -1;
        try_pattern(p, &m, c);
        return;
    }
    bool capital = bare[0] != to_lower(bare[0]);
    if (parse(bare, capital, &m))
        try_pattern(p, &m, c);
    if (!c->fitting && parse(bare, !capital, &m) && (bare[0] != 'B' || is_digit(bare[1])))
        try_pattern(p, &m, c);
}

static bough_status refuse_ambiguous(const bough_chess_position *from, const char *text,
                                     const candidates *c, bough_error *error)
{
    char choices[8 * BOUGH_CHESS_TEXT_SIZE];
    char *end = choices;
    for (int i = 0; i < c->fitting && i < 8; i++) {
        end += give_text(i ? " or " : "", end, 8);
        end += bough_chess_write_move(from, c->moves[i], BOUGH_CHESS_SAN, end, LONGEST_MOVE);
    }
    return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "\"%.*s\" is ambiguous: it could be %s",
                      LONGEST_QUOTE, text, choices);
}

bough_status bough_chess_read_move(const bough_chess_position *from, const char *text,
                                   bough_move *move, bough_error *error)
{
    if (!from || !text || !move)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "reading a move needs a position, a text and a move");
    const position *p = inside(from);
    char bare[LONGEST_MOVE];
    candidates c;
    c.legal = bough_chess_moves(from, c.moves);
    c.fitting = 0;
    c.understood = false;
    if (strip(text, bare))
        find_candidates(p, bare, &c);
    if (c.fitting == 1) {
        *move = c.moves[0];
        return BOUGH_OK;
    }
    if (c.fitting > 1)
        return refuse_ambiguous(from, text, &c, error);
    if (!c.understood)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "\"%.*s\" is not a move; write one as Nf3 or g1f3", LONGEST_QUOTE, text);
    const char *side = p->side == WHITE ? "White" : "Black";
    const char *why = p->checkers ? ", who is in check" : " here";
    return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "\"%.*s\" is not a legal move for %s%s",
                      LONGEST_QUOTE, text, side, c.legal ? why : ": the game is over");
}
