#include "chess/syzygy.h"

#include <bough/chess.h>

#include <string.h>
#include <tbprobe.h>

enum {
    FIFTY_MOVES = 100,
    SAFE_PLIES = 34 /* no win with four pieces needs more than the rest of those to start anew */
};

/* The root and the positions after its moves. */
static struct known {
    bough_chess_position position;
    unsigned outcome, distance; /* for its mover */
} known[1 + BOUGH_CHESS_MAX_MOVES];
static int known_count;

int syzygy_open(const char *folders)
{
    known_count = 0;
    return tb_init(folders) && *folders ? (int)TB_LARGEST : 0;
}

static unsigned plies_in(const void *state)
{
    return (unsigned)bough_chess_game()->reversible_plies(NULL, state);
}

/* With `moves` it reads the distances, which is slow. Without, it speaks of the position as if just
 * after a capture or a pawn's move. */
static unsigned ask_fathom(const void *state, unsigned *moves)
{
    bough_chess_masks m = {.size = sizeof m};
    bough_chess_describe_position(state, &m);
    const uint64_t *of = m.by_piece;
    unsigned passed = m.en_passant ? (unsigned)__builtin_ctzll(m.en_passant) : 0;
    bool white_moves = bough_chess_player(state) == BOUGH_CHESS_WHITE;
    if (m.castling || __builtin_popcountll(~of[BOUGH_CHESS_NONE]) > (int)TB_LARGEST)
        return TB_RESULT_FAILED;
    if (moves)
        return tb_probe_root(m.by_player[0], m.by_player[1], of[BOUGH_CHESS_KING],
                             of[BOUGH_CHESS_QUEEN], of[BOUGH_CHESS_ROOK], of[BOUGH_CHESS_BISHOP],
                             of[BOUGH_CHESS_KNIGHT], of[BOUGH_CHESS_PAWN], plies_in(state), 0,
                             passed, white_moves, moves);
    return tb_probe_wdl(m.by_player[0], m.by_player[1], of[BOUGH_CHESS_KING], of[BOUGH_CHESS_QUEEN],
                        of[BOUGH_CHESS_ROOK], of[BOUGH_CHESS_BISHOP], of[BOUGH_CHESS_KNIGHT],
                        of[BOUGH_CHESS_PAWN], 0, 0, passed, white_moves);
}

/* The tables round their distances, so a win at the very limit counts only if there is no other. */
static void read_move_result(const unsigned *results, unsigned best, const void *root,
                             bough_move move, struct known *child)
{
    bough_chess_move_info info = {.size = sizeof info};
    bough_chess_describe_move(root, move, &info);
    unsigned promotes =
        info.promotion ? (unsigned)(BOUGH_CHESS_KING - info.promotion) : TB_PROMOTES_NONE;
    while (*results != TB_RESULT_FAILED &&
           ((int)TB_GET_FROM(*results) != info.from || (int)TB_GET_TO(*results) != info.to ||
            TB_GET_PROMOTES(*results) != promotes))
        results++;
    unsigned distance = TB_GET_DTZ(*results);
    bool is_doubtful = TB_GET_WDL(*results) == TB_WIN && distance > TB_GET_DTZ(best) &&
                       plies_in(root) + distance >= FIFTY_MOVES;
    child->outcome = is_doubtful ? TB_DRAW : TB_WIN - TB_GET_WDL(*results);
    child->distance = distance - (distance > 0);
}

void syzygy_probe_root(const void *root)
{
    const bough_game *chess = bough_chess_game();
    bough_move moves[BOUGH_CHESS_MAX_MOVES];
    unsigned results[TB_MAX_MOVES];
    int count = chess->moves(NULL, root, moves, BOUGH_CHESS_MAX_MOVES);
    unsigned best = count ? ask_fathom(root, results) : TB_RESULT_FAILED;
    bool has_distances = best != TB_RESULT_FAILED;
    known_count = 0;
    if (!has_distances &&
        (plies_in(root) > SAFE_PLIES || (best = ask_fathom(root, NULL)) == TB_RESULT_FAILED))
        return;
    known[0] =
        (struct known){*(const bough_chess_position *)root, TB_GET_WDL(best), TB_GET_DTZ(best)};
    for (int i = 0; i < count; i++) {
        struct known *child = &known[i + 1];
        *child = (struct known){.position = known->position};
        chess->play(NULL, &child->position, moves[i]);
        if (has_distances)
            read_move_result(results, best, root, moves[i], child);
        else
            child->outcome = ask_fathom(&child->position, NULL);
    }
    known_count = count + 1;
}

int syzygy_probe(void *user, const void *state, bough_entry *entry)
{
    (void)user;
    const struct known *k = known;
    while (k < known + known_count && memcmp(&k->position, state, sizeof k->position) != 0)
        k++;
    bool is_known = k < known + known_count;
    if (!is_known && plies_in(state) > 0)
        return 0;
    unsigned outcome = is_known ? k->outcome : ask_fathom(state, NULL);
    entry->verdict = outcome == TB_WIN ? BOUGH_WIN : outcome == TB_LOSS ? BOUGH_LOSS : BOUGH_DRAW;
    entry->distance = is_known && entry->verdict != BOUGH_DRAW ? k->distance : 0;
    entry->is_partial = 1;
    return outcome <= TB_WIN;
}
