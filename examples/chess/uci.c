#include "chess/uci.h"

#include "chess/syzygy.h"

#include <bough/chess.h>

#include <math.h>
#include <string.h>
#include <strings.h>

/* The chance of a win is a logistic curve of the score. The less material is left, the larger the
 * lead that wins half the games. The rows are a smoothed maximum-likelihood fit to games of
 * self-play at 3,000 nodes a move. */
static double chance_of_win(const void *state, bough_score score)
{
    static const struct fit {
        double material, middle, width;
    } rows[] = {{0, 190, 35}, {9, 180, 35}, {17, 122, 52}, {23, 114, 60},
                {39, 86, 76}, {62, 54, 82}, {78, 52, 104}, {1000, 52, 104}};
    static const int pawns[] = {[BOUGH_CHESS_PAWN] = 1, 3, 3, 5, 9, 0};
    int material = 0;
    for (int square = 0; square < 64; square++)
        material += pawns[bough_chess_piece_at(state, square, &(int){0})];
    const struct fit *row = rows;
    while (row[1].material < material)
        row++;
    double share = (material - row->material) / (row[1].material - row->material);
    double middle = row->middle + share * (row[1].middle - row->middle);
    return 1 / (1 + exp((middle - score) / (row->width + share * (row[1].width - row->width))));
}

static int null_move(void *state)
{
    const bough_game *chess = bough_chess_game();
    return !bough_chess_checking_pieces(state) &&
           !chess->play(chess->user, state, BOUGH_CHESS_NULL_MOVE);
}

static void set_chess960(bough_driver *driver, const char *value)
{
    bough_driver_set_variant(driver, strcasecmp(value, "true") == 0);
}

#if HAS_SYZYGY
static void set_syzygy_path(bough_driver *driver, const char *value)
{
    const char *folders = strcmp(value, "<empty>") == 0 ? "" : value;
    bough_driver_set_tables(driver, NULL, NULL);
    int pieces = syzygy_open(folders);
    if (pieces) {
        bough_driver_set_tables(driver, syzygy_probe, syzygy_probe_root);
        bough_driver_say(driver, "info string found Syzygy tables of up to %d pieces", pieces);
    } else if (*folders) {
        bough_driver_complain(driver, "there are no Syzygy tables in %s", folders);
    }
}
#endif

static const bough_uci_option options[] = {
    {"UCI_Chess960", "check default false", set_chess960},
#if HAS_SYZYGY
    {"SyzygyPath", "string default <empty>", set_syzygy_path},
#endif
    {0}};

const bough_uci chess_uci = {.size = sizeof chess_uci,
                             .options = options,
                             .null_move = null_move,
                             .win_chance = chance_of_win};
