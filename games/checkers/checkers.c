/* Questions about a position, for programs that use checkers for its own sake. */
#include "checkers/draws.h"
#include "checkers/evaluate.h"
#include "checkers/games.h"
#include "checkers/squares.h"
#include "common/text.h"

/* The calls here are not hot, so they use these on any CPU. */
static const bough_game *const portable_games[VARIANTS] = {GAMES_AT(&, baseline)};

const bough_game *bough_checkers_game(int variant)
{
    if (!rules_of(variant))
        return NULL;
#if HAS_AVX2_COPY
    static const bough_game *const avx2_games[VARIANTS] = {GAMES_AT(&, avx2)};
    if (bough_cpu_level() == BOUGH_CPU_AVX2)
        return avx2_games[variant];
#endif
    return portable_games[variant];
}

bough_status bough_checkers_bad_variant(int variant, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%d is not a variant of checkers", variant);
}

static const rules *rules_in(const bough_checkers_position *in)
{
    return rules_of(inside(in)->variant);
}

bough_status bough_checkers_start(int variant, bough_checkers_position *out, bough_error *error)
{
    bool large = variant == BOUGH_CHECKERS_INTERNATIONAL;
    return bough_checkers_read_fen(large ? "?:W31-50:B1-20" : "?:W21-32:B1-12", variant, out,
                                   error);
}

int bough_checkers_moves(const bough_checkers_position *from,
                         bough_move out[BOUGH_CHECKERS_MAX_MOVES])
{
    return portable_games[inside(from)->variant]->moves(NULL, from, out, BOUGH_CHECKERS_MAX_MOVES);
}

bough_status bough_checkers_play(bough_checkers_position *in, bough_move move, bough_error *error)
{
    if (!in)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the position is NULL");
    bough_move legal[BOUGH_CHECKERS_MAX_MOVES];
    int count = bough_checkers_moves(in, legal);
    if (!is_listed(legal, count, move))
        return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE,
                          "the move is not legal in this position");
    portable_games[inside(in)->variant]->play(NULL, in, move);
    return BOUGH_OK;
}

int bough_checkers_piece_at(const bough_checkers_position *in, int square, int *player)
{
    const position *p = inside(in);
    bool on_board = square >= 1 && square <= square_count(rules_in(in));
    bitboard at = on_board ? bit(bough_checkers_index_of(rules_in(in), square)) : 0;
    if (player)
        *player = (p->pieces[BLACK] & at) != 0;
    if (!((p->pieces[WHITE] | p->pieces[BLACK]) & at))
        return BOUGH_CHECKERS_NONE;
    return p->kings & at ? BOUGH_CHECKERS_KING : BOUGH_CHECKERS_MAN;
}

int bough_checkers_variant(const bough_checkers_position *in)
{
    return inside(in)->variant;
}

int bough_checkers_player(const bough_checkers_position *in)
{
    return inside(in)->side;
}

uint32_t bough_checkers_move_number(const bough_checkers_position *in)
{
    return inside(in)->move_number;
}

int bough_checkers_board_size(const bough_checkers_position *in)
{
    return 2 * rules_in(in)->board->width;
}

int bough_checkers_square_at(const bough_checkers_position *in, int file, int rank)
{
    return bough_checkers_number_at(rules_in(in), file, rank);
}

int bough_checkers_write_square(const bough_checkers_position *in, int square, char *out,
                                int capacity)
{
    char text[SQUARE_TEXT_SIZE] = "";
    if (square >= 1 && square <= square_count(rules_in(in)))
        *bough_checkers_put_square(rules_in(in), square, text) = '\0';
    return give_text(text, out, capacity);
}

const char *bough_checkers_draw_rule(const bough_checkers_position *in)
{
    bool lost = portable_games[inside(in)->variant]->result(NULL, in, WHITE) != 0;
    return lost ? NULL : draw_rule(rules_in(in), inside(in));
}

const char *bough_checkers_result_text(const bough_checkers_position *in, int winner)
{
    bool two_points = inside(in)->variant == BOUGH_CHECKERS_INTERNATIONAL;
    if (winner < 0)
        return two_points ? "1-1" : "1/2-1/2";
    if (winner == rules_in(in)->first_player)
        return two_points ? "2-0" : "1-0";
    return two_points ? "0-2" : "0-1";
}

const char *bough_checkers_term(const bough_checkers_position *in, uint32_t index,
                                bough_score *score)
{
    static const char *const names[TERMS] = {"material",     "centre",      "back row",
                                             "safe pieces",  "advancement", "runaway men",
                                             "trading down", "king ending"};
    if (index >= TERMS)
        return NULL;
    int terms[TERMS];
    weigh(rules_in(in), inside(in), terms);
    *score = terms[index];
    return names[index];
}
