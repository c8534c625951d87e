/* Builds the tables. */
#include "chess/tables.h"

#include "chess/hot.h"
#include "chess/weights.h"

#include <bough/module.h>

#if HAS_AVX2_COPY || defined(__BMI2__)
#define HAS_PEXT_TABLES 1
#else
#define HAS_PEXT_TABLES 0
#endif

#include <stdlib.h>

chess_tables bough_chess_tables;

/* Walks from a square until it meets a blocker, which is included, or the edge. */
static bitboard ray(int square, int file_step, int rank_step, bitboard blockers)
{
    bitboard squares = 0;
    int file = file_of(square) + file_step;
    int rank = rank_of(square) + rank_step;
    for (; file >= 0 && file < 8 && rank >= 0 && rank < 8 && !(squares & blockers);
         file += file_step, rank += rank_step)
        squares |= bit(rank * 8 + file);
    return squares;
}

static void build_direction(chess_tables *t, int square, int file_step, int rank_step)
{
    bitboard out = ray(square, file_step, rank_step, 0);
    bitboard back = ray(square, -file_step, -rank_step, 0);
    t->king[square] |= ray(square, file_step, rank_step, ~0ULL);
    *(file_step && rank_step ? &t->bishop_rays[square] : &t->rook_rays[square]) |= out;
    if (file_step && rank_step)
        *(file_step == rank_step ? &t->diagonal[square] : &t->antidiagonal[square]) |= out;
    for (bitboard targets = out; targets;) {
        int target = take_square(&targets);
        t->between[square][target] = ray(square, file_step, rank_step, bit(target)) ^ bit(target);
        t->line[square][target] = out | back | bit(square);
    }
}

static void build_geometry(chess_tables *t, int square)
{
    for (int file_step = -2; file_step <= 2; file_step++)
        for (int rank_step = -2; rank_step <= 2; rank_step++) {
            if (abs(file_step * rank_step) == 2)
                t->knight[square] |= ray(square, file_step, rank_step, ~0ULL);
            else if (max_int(abs(file_step), abs(rank_step)) == 1)
                build_direction(t, square, file_step, rank_step);
        }
}

/* A slider stands at `place` on a line of eight squares, whose inner six are filled as `inner`. */
static void build_line(chess_tables *t, int place, bitboard inner)
{
    bitboard attacks = ray(place, 1, 0, inner << 1) | ray(place, -1, 0, inner << 1);
    t->rank_attacks[place][inner] = (uint8_t)attacks;
    while (attacks)
        t->file_attacks[place][inner] |= bit(8 * take_square(&attacks));
}

#if HAS_PEXT_TABLES
/* Counting through the subsets of a mask visits them in the order of their PEXT values. */
static bitboard *build_slider(slider *s, bitboard (*attacks)(int, bitboard), int square,
                              bitboard *next)
{
    bitboard edges = ((FIRST_RANK | FIRST_RANK << 56) & ~(FIRST_RANK << (square & 56))) |
                     ((A_FILE | H_FILE) & ~(A_FILE << file_of(square)));
    *s = (slider){attacks(square, 0) & ~edges, next};
    bitboard subset = 0;
    do {
        *next++ = attacks(square, subset);
        subset = (subset - s->blockers) & s->blockers;
    } while (subset);
    return next;
}

static void build_pext_tables(chess_tables *t)
{
    bitboard *next = t->slider_attacks;
    for (int square = 0; square < 64; square++) {
        next = build_slider(&t->bishop[square], compute_bishop_attacks, square, next);
        next = build_slider(&t->rook[square], compute_rook_attacks, square, next);
    }
}
#endif

static void build_keys_and_values(chess_tables *t)
{
    uint64_t seed = 1;
    for (int colour = WHITE; colour <= BLACK; colour++) {
        for (int type = PAWN; type <= KING; type++)
            for (int square = 0; square < 64; square++) {
                pair worth = material[type] + placement(type, relative(colour, square));
                t->placed[colour][type][square] = colour == WHITE ? worth : -worth;
                t->piece_keys[colour][type][square] = bough_random(&seed);
            }
        for (int rights = 1; rights < 256; rights++)
            t->castling_keys[colour][rights] = bough_random(&seed);
    }
    for (int square = 1; square < 64; square++)
        t->en_passant_keys[square] = bough_random(&seed);
    t->side_key = bough_random(&seed);
}

static const bough_game *game_for_this_cpu(void)
{
#if HAS_AVX2_COPY
    if (bough_cpu_level() == BOUGH_CPU_AVX2)
        return &bough_chess_game_avx2;
#endif
    return &bough_chess_game_baseline;
}

static void build(void)
{
    chess_tables *t = &bough_chess_tables;
    for (int square = 0; square < 64; square++)
        build_geometry(t, square);
    for (int i = 0; i < 8 * 64; i++)
        build_line(t, i / 64, (bitboard)i % 64);
#if HAS_PEXT_TABLES
    build_pext_tables(t);
#endif
    for (bitboard files = 0; files < 256; files++)
        for (bitboard left = files, i = 0; left; i++)
            t->pushes[files][i] = (uint16_t)(take_square(&left) * TARGET_TO_MOVE);
    build_keys_and_values(t);
    t->game = game_for_this_cpu();
}

void bough_chess_build_tables(void)
{
    static int built;
    bough_once(&built, build);
}

const bough_game *bough_chess_game(void)
{
    bough_chess_build_tables();
    return game_for_this_cpu();
}
