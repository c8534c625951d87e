/* The weights of the hand-written evaluation, in centipawns: for the opening, and for the endgame.
 * Ranks count from the owner's side. */
#ifndef GAMES_CHESS_WEIGHTS_H
#define GAMES_CHESS_WEIGHTS_H

#include "chess/position.h"

/* clang-format off */
#define P PAIR

static const pair material[PIECE_TYPES] = {
    0, P(82, 104), P(338, 330), P(352, 346), P(478, 582), P(985, 1085), 0};
static const pair bishop_pair = P(26, 52);

/* A piece's square is worth the sum of its file's value, counted from the edge, and its rank's. */
static const pair by_file[PIECE_TYPES][4] = {
    [PAWN]   = {P(-10, 2),   P(-2, 2),  P(0, -1),   P(4, -4)},
    [KNIGHT] = {P(-20, -20), P(-4, -8), P(3, 3),    P(7, 10)},
    [BISHOP] = {P(-8, -8),   P(5, -2),  P(2, 2),    P(0, 5)},
    [ROOK]   = {P(-7, -1),   P(-4, 0),  P(3, 1),    P(8, -1)},
    [QUEEN]  = {P(-2, -12),  P(0, -4),  P(1, 4),    P(1, 10)},
    [KING]   = {P(22, -28),  P(36, -4), P(-4, 8),   P(-20, 12)},
};
static const pair by_rank[PIECE_TYPES][8] = {
    [PAWN]   = {0, P(-3, 0), P(-3, -5), P(0, -2), P(4, 6), P(12, 22), P(30, 40), 0},
    [KNIGHT] = {P(-14, -18), P(-6, -8), P(0, 0), P(10, 12), P(16, 14), P(20, 4), P(4, -6), P(-55, -18)},
    [BISHOP] = {P(-6, -8), P(6, -5), P(7, 2), P(5, 4), P(4, 7), P(8, 4), P(-10, 1), P(-25, 0)},
    [ROOK]   = {P(0, -6), P(-12, -7), P(-10, -5), P(-8, 2), P(2, 7), P(12, 8), P(16, 15), P(14, 10)},
    [QUEEN]  = {P(3, -26), P(6, -20), P(2, -4), P(-3, 10), P(-5, 18), P(2, 16), P(-10, 20), P(0, 10)},
    [KING]   = {P(8, -36), P(-8, -10), P(-36, 2), P(-56, 12), P(-64, 24), P(-64, 30), P(-64, 18), P(-64, -16)},
};

static const pair isolated_pawn = P(-7, -11);
static const pair doubled_pawn = P(-8, -20);
static const pair backward_pawn = P(-6, -8);
static const pair weak_pawn_on_open_file = P(-10, -4);
static const pair defended_pawn = P(11, 9);
static const pair pawns_abreast[8] = {0, P(2, 0), P(4, 2), P(8, 6), P(16, 18), P(36, 50), P(60, 90), 0};

static const pair passed_pawn[8] = {0, P(0, 6), P(-2, 10), P(0, 24), P(14, 44), P(34, 84), P(70, 125), 0};
static const pair passed_and_free[8] = {0, 0, P(0, 2), P(2, 10), P(6, 24), P(14, 54), P(36, 100), 0};
static const int passed_king_weight[8] = {0, 0, 0, 2, 4, 6, 7, 0}; /* for each step of distance */
static const pair unstoppable_pawn = P(0, 450);

static const pair centre_pawn = P(10, 0);
static const pair centre_attacked = P(3, 0);
static const pair knight_outpost = P(26, 16);
static const pair bishop_outpost = P(20, 4);

static const pair minor_at_home = P(-7, 0);
static const pair minor_behind_pawn = P(7, 3);
static const pair pawn_on_bishops_colour = P(-3, -6);
static const pair rook_on_open_file = P(30, 8);
static const pair rook_on_half_open_file = P(12, 8);

/* By the number of safe squares. The first few matter most. */
static const pair mobility[PIECE_TYPES][16] = {
    [KNIGHT] = {P(-36, -56), P(-18, -30), P(-7, -10), P(-2, 0), P(4, 6), P(8, 13), P(13, 15), P(18, 16), P(22, 14)},
    [BISHOP] = {P(-30, -58), P(-17, -34), P(-7, -16), P(-2, -4), P(5, 5), P(10, 14), P(13, 19), P(15, 22),
                P(17, 26), P(20, 26), P(24, 26), P(28, 26), P(30, 27), P(32, 27)},
    [ROOK]   = {P(-28, -52), P(-15, -30), P(-9, -18), P(-6, -10), P(-5, -2), P(-1, 4), P(2, 10), P(5, 13),
                P(8, 19), P(11, 23), P(14, 27), P(16, 30), P(19, 33), P(22, 33), P(26, 32)},
    [QUEEN]  = {P(-18, -60), P(-10, -42), P(-6, -26), P(-3, -12), P(0, 0), P(2, 11), P(4, 19), P(6, 25),
                P(8, 29), P(11, 31), P(14, 31), P(17, 31), P(20, 31), P(22, 31)}, /* by pairs of squares */
};

/* By the piece that is attacked. */
static const pair attacked[PIECE_TYPES] = {0, P(1, 6), P(8, 12), P(9, 13), P(11, 14), P(14, 15), 0};
static const pair attacked_by_cheaper[PIECE_TYPES] = {0, 0, P(42, 20), P(42, 28), P(44, 16), P(38, 12), 0};
static const pair attacked_and_undefended = P(13, 18);
static const pair pawn_push_threat = P(14, 12);

/* Danger to a king is counted in points, and costs their square. */
static const int danger_by_attacker[PIECE_TYPES] = {0, 0, 22, 16, 16, 14, 0};
static const int danger_by_safe_check[PIECE_TYPES] = {0, 0, 85, 45, 85, 55, 0};
enum { DANGER_PER_ATTACK = 9, DANGER_PER_WEAK_SQUARE = 22, DANGER_PER_OPEN_FILE = 18,
       DANGER_WITHOUT_QUEEN = -110, DANGER_BASE = -20, DANGER_DIVISOR = 330, MOST_DANGER = 520 };
static const pair shield_near = P(16, 0);
static const pair shield_far = P(9, 0);
static const pair file_without_shield = P(-13, 0);
static const pair pawn_storming = P(-9, 2);

static const pair tempo = P(18, 12);

#undef P
/* clang-format on */

static inline pair placement(int type, int square)
{
    int file = file_of(square);
    return by_file[type][min_int(file, 7 - file)] + by_rank[type][rank_of(square)];
}

#endif
