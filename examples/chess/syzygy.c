#include "chess/syzygy.h"

#include <bough/chess.h>

#include <pthread.h>
#include <tbprobe.h>

enum { FIFTY_MOVES = 100 };

int syzygy_open(const char *folders)
{
    return tb_init(folders) && *folders ? (int)TB_LARGEST : 0;
}

/* The quick tables speak only of a position just after a capture or a pawn's move. */
static unsigned ask_fathom(const bough_chess_masks *m, unsigned plies, bool white_moves)
{
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    const uint64_t *of = m->by_piece;
    unsigned passed = m->en_passant ? (unsigned)__builtin_ctzll(m->en_passant) : 0;
    if (plies == 0)
        return tb_probe_wdl(m->by_player[0], m->by_player[1], of[BOUGH_CHESS_KING],
                            of[BOUGH_CHESS_QUEEN], of[BOUGH_CHESS_ROOK], of[BOUGH_CHESS_BISHOP],
                            of[BOUGH_CHESS_KNIGHT], of[BOUGH_CHESS_PAWN], 0, 0, passed,
                            white_moves);
    pthread_mutex_lock(&one_at_a_time);
    unsigned result =
        tb_probe_root(m->by_player[0], m->by_player[1], of[BOUGH_CHESS_KING], of[BOUGH_CHESS_QUEEN],
                      of[BOUGH_CHESS_ROOK], of[BOUGH_CHESS_BISHOP], of[BOUGH_CHESS_KNIGHT],
                      of[BOUGH_CHESS_PAWN], plies, 0, passed, white_moves, NULL);
    pthread_mutex_unlock(&one_at_a_time);
    return result == TB_RESULT_CHECKMATE ? TB_LOSS : result;
}

int syzygy_probe(void *user, const void *state, bough_entry *entry)
{
    (void)user;
    bough_chess_masks m = {.size = sizeof m};
    bough_chess_describe_position(state, &m);
    if (m.castling || __builtin_popcountll(~m.by_piece[BOUGH_CHESS_NONE]) > (int)TB_LARGEST)
        return 0;
    unsigned plies = (unsigned)bough_chess_game()->reversible_plies(NULL, state);
    unsigned result = ask_fathom(&m, plies, bough_chess_player(state) == BOUGH_CHESS_WHITE);
    unsigned outcome = TB_GET_WDL(result);
    entry->verdict = outcome == TB_WIN ? BOUGH_WIN : outcome == TB_LOSS ? BOUGH_LOSS : BOUGH_DRAW;
    entry->distance = entry->verdict == BOUGH_DRAW ? 0 : TB_GET_DTZ(result);
    entry->is_partial = 1;
    /* The tables round their distances, so at the very limit they cannot tell. */
    return result != TB_RESULT_FAILED && plies + entry->distance < FIFTY_MOVES;
}
