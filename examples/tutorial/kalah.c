/* Kalah against the library. It shows three things that tic-tac-toe does not: extra turns, a game
 * in which the margin counts, and a search that takes a part of each frame.
 *
 *     kalah [PITS [SEEDS]]
 *
 * Sow the seeds of one of your pits, one by one, anticlockwise, into your store too. If the last
 * lands in your store, move again. If it lands in an empty pit of yours with seeds opposite, you
 * take both. When either side's pits are empty, each keeps what is left on their side. */
#include <bough/bough.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PITS = 6, MOST_SEEDS = 12, THINKING_MS = 500, STEP_MICROSECONDS = 16000 };

/* Each side has its pits, furthest from its store first, and then the store. */
typedef struct board {
    uint8_t holes[2][MOST_PITS + 1];
    uint8_t pits;
    uint8_t turn;
} board;

static int seeds_in_pits(const board *b, int side)
{
    int seeds = 0;
    for (int pit = 0; pit < b->pits; pit++)
        seeds += b->holes[side][pit];
    return seeds;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const board *b = state;
    int count = 0;
    if (seeds_in_pits(b, !b->turn) == 0)
        return 0;
    for (int pit = 0; pit < b->pits; pit++)
        if (b->holes[b->turn][pit] && count++ < capacity)
            out[count - 1] = (bough_move)pit;
    return count;
}

static int play(void *user, void *state, bough_move move)
{
    board *b = state;
    uint8_t *own = b->holes[b->turn];
    int side = b->turn;
    int hole = (int)move;
    int seeds = own[hole];
    for (own[hole] = 0; seeds > 0; seeds--) {
        if (++hole > b->pits - (side != b->turn)) { /* the opponent's store is skipped */
            hole = 0;
            side = !side;
        }
        b->holes[side][hole]++;
    }
    if (side == b->turn && hole == b->pits)
        return 0; /* an extra turn: `player` simply gives the same answer again */
    uint8_t *opposite = &b->holes[!b->turn][b->pits - 1 - hole];
    if (side == b->turn && own[hole] == 1 && *opposite > 0) {
        own[b->pits] = (uint8_t)(own[b->pits] + 1 + *opposite);
        own[hole] = *opposite = 0;
    }
    b->turn = !b->turn;
    return 0;
}

static int player(void *user, const void *state)
{
    return ((const board *)state)->turn;
}

/* Where the margin counts, a guess and a result are in the same unit: seeds. */
static bough_score evaluate(void *user, const void *state, int side)
{
    const board *b = state;
    return b->holes[side][b->pits] - b->holes[!side][b->pits];
}

static bough_score result(void *user, const void *state, int side)
{
    return evaluate(user, state, side) + seeds_in_pits(state, side) - seeds_in_pits(state, !side);
}

static const bough_game kalah = {
    .size = sizeof kalah,
    .state_size = sizeof(board),
    .moves = moves,
    .play = play,
    .player = player,
    .result = result,
    .evaluate = evaluate,
    .max_moves = MOST_PITS,
    .flags = BOUGH_MARGIN_COUNTS,
};

static board start(int pits, int seeds)
{
    board b = {.pits = (uint8_t)pits};
    for (int pit = 0; pit < pits; pit++)
        b.holes[0][pit] = b.holes[1][pit] = (uint8_t)seeds;
    return b;
}

static void print_board(const board *b)
{
    printf("\nBough [%2d]", b->holes[1][b->pits]);
    for (int pit = b->pits - 1; pit >= 0; pit--)
        printf("%3d", b->holes[1][pit]);
    printf("\n%10s", "");
    for (int pit = 0; pit < b->pits; pit++)
        printf("%3d", b->holes[0][pit]);
    printf("  [%2d] you\n", b->holes[0][b->pits]);
}

/* A real game would draw a frame where this one prints a dot. */
static bough_status let_engine_move(bough_engine *engine, bough_record *record, bough_error *error)
{
    bough_search search = {.size = sizeof search, .milliseconds = THINKING_MS};
    bough_line best = {.size = sizeof best};
    bough_status status = bough_engine_begin(engine, record, &search, error);
    while (!status && !(status = bough_engine_step(engine, STEP_MICROSECONDS, &best, error))) {
        putchar('.');
        fflush(stdout);
    }
    if (status != BOUGH_END)
        return status;
    printf("Bough sows its pit %d, and %s %+d.\n", (int)best.move + 1,
           best.proven ? "is sure of" : "expects", best.score);
    return bough_record_play(record, best.move, error);
}

static bough_status play_game(bough_engine *engine, bough_record *record, bough_error *error)
{
    bough_outcome outcome = {.size = sizeof outcome};
    bough_status status;
    while (!(status = bough_record_outcome(record, &outcome, error)) && !outcome.ending) {
        const board *b = bough_record_state(record);
        char line[80];
        if (b->turn == 1) {
            if ((status = let_engine_move(engine, record, error)))
                return status;
            continue;
        }
        print_board(b);
        printf("Your pit, from 1 on the left to %d:\n", b->pits);
        if (!fgets(line, sizeof line, stdin))
            return BOUGH_OK;
        if (bough_record_play(record, (bough_move)strtol(line, NULL, 10) - 1, NULL))
            puts("Choose a pit with seeds in it.");
    }
    print_board(bough_record_state(record));
    printf("The game is over: %+d for you.\n", outcome.result);
    return status;
}

int main(int argc, char **argv)
{
    long pits = argc > 1 ? strtol(argv[1], NULL, 10) : MOST_PITS;
    long seeds = argc > 2 ? strtol(argv[2], NULL, 10) : 4;
    if (argc > 3 || pits < 1 || pits > MOST_PITS || seeds < 1 || seeds > MOST_SEEDS) {
        fprintf(stderr, "Usage: kalah [PITS [SEEDS]], with up to %d pits of %d seeds\n", MOST_PITS,
                MOST_SEEDS);
        return 2;
    }
    board b = start((int)pits, (int)seeds);
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_error error;
    int failed = bough_record_create(&kalah, &b, NULL, &record, &error) ||
                 bough_engine_create(&kalah, NULL, &engine, &error) ||
                 play_game(engine, record, &error);
    if (failed)
        fprintf(stderr, "kalah: %s\n", error.message);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return failed;
}
