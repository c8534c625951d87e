/* The library plays 2048: one player, weighted chance, and a simple evaluation.
 *
 *     2048 [GAMES [MILLISECONDS]]
 *
 * A move slides all tiles one way, and equal ones that meet become their sum. Then a 2, or one time
 * in ten a 4, appears in a free cell. The aim is a tile of 2048. */
#include <bough/bough.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 16, GOAL = 11 };

typedef struct board {
    uint8_t tiles[CELLS]; /* powers of two; 0 is free */
    uint8_t to_appear;    /* tiles, before the player moves */
} board;

/* The cell at a place in a line, counted from the wall that the tiles slide to. */
static int cell_at(int way, int line, int place)
{
    place = way & 1 ? 3 - place : place;
    return way & 2 ? 4 * place + line : 4 * line + place;
}

static int can_slide(const board *b, int way)
{
    for (int line = 0; line < 4; line++)
        for (int place = 1; place < 4; place++) {
            int tile = b->tiles[cell_at(way, line, place)];
            int ahead = b->tiles[cell_at(way, line, place - 1)];
            if (tile && (!ahead || ahead == tile))
                return 1;
        }
    return 0;
}

static void slide(board *b, int way, int line)
{
    uint8_t packed[4] = {0};
    int count = 0;
    int may_merge = 0;
    for (int place = 0; place < 4; place++) {
        uint8_t tile = b->tiles[cell_at(way, line, place)];
        if (!tile)
            continue;
        int merges = may_merge && packed[count - 1] == tile;
        count += !merges;
        packed[count - 1] = (uint8_t)(tile + merges);
        may_merge = !merges;
    }
    for (int place = 0; place < 4; place++)
        b->tiles[cell_at(way, line, place)] = packed[place];
}

static int player(void *user, const void *state)
{
    return ((const board *)state)->to_appear ? BOUGH_CHANCE : 0;
}

static bough_score result(void *user, const void *state, int who)
{
    return memchr(state, GOAL, CELLS) ? 1 : -1;
}

/* The player's moves are the four ways. Chance's are twice a free cell, plus 1 for a 4. */
static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const board *b = state;
    int count = 0;
    for (int move = 0; move < (b->to_appear ? 2 * CELLS : 4); move++)
        if ((b->to_appear ? !b->tiles[move / 2] : can_slide(b, move)) && count++ < capacity)
            out[count - 1] = (bough_move)move;
    return result(user, b, 0) > 0 ? 0 : count;
}

static void chances(void *user, const void *state, const bough_move *outcomes, int count,
                    uint32_t *weights)
{
    for (int i = 0; i < count; i++)
        weights[i] = outcomes[i] % 2 ? 1 : 9;
}

static int play(void *user, void *state, bough_move move)
{
    board *b = state;
    if (b->to_appear) {
        b->tiles[move / 2] = (uint8_t)(1 + move % 2);
        b->to_appear--;
        return 0;
    }
    for (int line = 0; line < 4; line++)
        slide(b, (int)move, line);
    b->to_appear = 1;
    return 0;
}

/* Few tiles are good, and so are rows and columns that only rise or only fall. */
static bough_score evaluate(void *user, const void *state, int who)
{
    const board *b = state;
    int score = 0;
    for (int line = 0; line < 8; line++) {
        int rises = 0;
        int falls = 0;
        for (int place = 0, before = 0; place < 4; place++) {
            int tile = b->tiles[cell_at(line & 4 ? 2 : 0, line % 4, place)];
            int weight = tile * tile * tile;
            *(weight > before ? &rises : &falls) += place ? abs(weight - before) : 0;
            score += tile ? -weight / 2 : 10;
            before = weight;
        }
        score -= rises < falls ? rises : falls;
    }
    return score;
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(board),
                                .players = 1,
                                .flags = BOUGH_HAS_CHANCE | BOUGH_ONLY_WINS_COUNT,
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .chances = chances,
                                .evaluate = evaluate};

static const board start = {.to_appear = 2};

static bough_status play_game(bough_engine *engine, bough_record *record, uint64_t seed,
                              uint32_t milliseconds, bough_error *error)
{
    bough_search search = {.size = sizeof search, .milliseconds = milliseconds};
    bough_line best = {.size = sizeof best};
    bough_status status;
    bough_record_restart(record, &start);
    while (!(status = bough_record_roll(record, &seed, error)) &&
           !(status = bough_engine_search(engine, record, &search, &best, error)) && best.length &&
           !(status = bough_record_play(record, best.move, error)))
        ;
    return status;
}

static void print_board(const board *b)
{
    for (int cell = 0; cell < CELLS; cell++)
        printf("%5.0d%s", b->tiles[cell] ? 1 << b->tiles[cell] : 0, cell % 4 == 3 ? "\n" : "");
    puts("");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    long games = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    long milliseconds = argc > 2 ? strtol(argv[2], NULL, 10) : 5;
    if (argc > 3 || games < 1 || milliseconds < 1 || milliseconds > 60000)
        return fputs("Usage: 2048 [GAMES [MILLISECONDS]]\n", stderr), 2;
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_error error;
    long won = 0;
    int failed = bough_check_game(&game, &start, NULL, &error) ||
                 bough_record_create(&game, &start, NULL, &record, &error) ||
                 bough_engine_create(&game, NULL, &engine, &error);
    for (long i = 0; i < games && !failed; i++) {
        failed = play_game(engine, record, (uint64_t)i, (uint32_t)milliseconds, &error);
        won += result(NULL, bough_record_state(record), 0) > 0;
        print_board(bough_record_state(record));
    }
    if (failed)
        fprintf(stderr, "2048: %s\n", error.message);
    else
        printf("reached 2048 in %ld of %ld games\n", won, games);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return failed != 0;
}
