/* Connect Four, from four rules to a perfect player. doc/game-tutorial.md walks through this file.
 *
 *     connect-four                   play against the library
 *     connect-four --solve [FILE]    print each line of columns, such as 4453, with its exact score
 *     connect-four --steps           measure what each optional part gains
 *     connect-four --learn           learn an evaluation by self-play, in the current folder
 *     connect-four COMMAND ...       play on a full screen, best, match, learn: see --help */
#include <bough/shell.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 7, ROWS = 6, CELLS = COLUMNS * ROWS, STRIDE = ROWS + 1 };

/* A bit for each cell, column by column from the bottom, with a spare bit above each column. */
#define BOTTOM 0x40810204081ULL
#define WHOLE_BOARD (BOTTOM * 63)

typedef struct board {
    uint64_t mine, theirs;              /* the stones of the player to move, and of the other */
    uint64_t my_threats, their_threats; /* the cells that would complete four */
    int32_t stones;
    int32_t lost; /* the last stone made four */
} board;

static int count(uint64_t cells)
{
    cells -= cells >> 1 & 0x5555555555555555;
    cells = (cells & 0x3333333333333333) + (cells >> 2 & 0x3333333333333333);
    return (int)(((cells + (cells >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static uint64_t column_of(bough_move column)
{
    return (uint64_t)63 << STRIDE * column;
}

static uint64_t playable(const board *b)
{
    return ((b->mine | b->theirs) + BOTTOM) & WHOLE_BOARD;
}

static inline uint64_t threats_along(uint64_t stones, int step)
{
    uint64_t two_below = stones << step & stones << 2 * step;
    uint64_t two_above = stones >> step & stones >> 2 * step;
    return (two_below & (stones << 3 * step | stones >> step)) |
           (two_above & (stones >> 3 * step | stones << step));
}

static inline uint64_t threats(uint64_t stones, uint64_t others)
{
    uint64_t cells = (stones << 1 & stones << 2 & stones << 3) | threats_along(stones, STRIDE) |
                     threats_along(stones, STRIDE - 1) | threats_along(stones, STRIDE + 1);
    return cells & WHOLE_BOARD & ~(stones | others);
}

/* Step 1: the rules. A move is a column. */

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    static const bough_move centre_first[COLUMNS] = {3, 2, 4, 1, 5, 0, 6};
    const board *b = state;
    uint64_t open = b->lost ? 0 : playable(b);
    int found = 0;
    for (int i = 0; i < COLUMNS; i++) {
        if (found < capacity)
            out[found] = centre_first[i];
        found += (open & column_of(centre_first[i])) != 0;
    }
    return found;
}

static int play(void *user, void *state, bough_move move)
{
    board *b = state;
    uint64_t stone = playable(b) & column_of(move);
    *b = (board){.mine = b->theirs,
                 .theirs = b->mine | stone,
                 .my_threats = b->their_threats & ~stone,
                 .their_threats = threats(b->mine | stone, b->theirs),
                 .stones = b->stones + 1,
                 .lost = (b->my_threats & stone) != 0};
    return 0;
}

static int player(void *user, const void *state)
{
    return ((const board *)state)->stones & 1;
}

/* What a win is worth in a game that ends with this many stones: the sooner, the more. */
static bough_score win_with(int stones)
{
    return stones <= CELLS ? (CELLS + 2 - stones) / 2 : 0;
}

static bough_score result(void *user, const void *state, int side)
{
    const board *b = state;
    bough_score win = b->lost ? win_with(b->stones) : 0;
    return side == player(user, b) ? -win : win;
}

/* Step 2: a guess, for games that the search cannot see to the end. A threat on a row of the right
 * parity usually decides the game. */

static int prospects(uint64_t stones, uint64_t own_threats, int side)
{
    uint64_t good_rows = BOTTOM * (side == 0 ? 0x15 : 0x2a);
    uint64_t middle = column_of(2) | column_of(3) | column_of(4);
    return 20 * count(own_threats) + 30 * count(own_threats & good_rows) +
           4 * count(stones & middle) + 6 * count(stones & column_of(3));
}

static bough_score evaluate(void *user, const void *state, int side)
{
    const board *b = state;
    int mover = player(user, b);
    int lead =
        prospects(b->mine, b->my_threats, mover) - prospects(b->theirs, b->their_threats, !mover);
    return side == mover ? lead : -lead;
}

/* Step 3: a key that is cheaper than hashing the state. Adding the mask of all stones puts a mark
 * above each column, so no two positions share a key. */

static uint64_t key(void *user, const void *state)
{
    const board *b = state;
    return b->mine + (b->mine | b->theirs);
}

/* Step 4: what is certain without a search. */

/* The cells to play in that do not let the opponent win at once. */
static uint64_t safe_cells(const board *b)
{
    uint64_t must_block = playable(b) & b->their_threats;
    if (must_block & (must_block - 1))
        return 0;
    return (must_block ? must_block : playable(b)) & ~(b->their_threats >> 1);
}

static void bounds(void *user, const void *state, int side, bough_score *low, bough_score *high)
{
    const board *b = state;
    bough_score least = -win_with(b->stones + 4);
    bough_score most = win_with(b->stones + 3);
    if (playable(b) & b->my_threats)
        least = most = win_with(b->stones + 1);
    else if (!safe_cells(b))
        least = most = -win_with(b->stones + 2);
    *low = side == player(user, b) ? least : -most;
    *high = side == player(user, b) ? most : -least;
}

/* Step 5: which moves to try first. */

static void hints(void *user, const void *state, const bough_move *list, int length,
                  bough_hint *out)
{
    const board *b = state;
    uint64_t wins = playable(b) & b->my_threats;
    uint64_t good = wins ? wins : safe_cells(b);
    for (int i = 0; i < length; i++) {
        uint64_t stone = good & column_of(list[i]);
        out[i] =
            (bough_hint){.slot = (uint16_t)list[i], .order = -1000, .flags = BOUGH_HINT_HOPELESS};
        if (stone)
            out[i] =
                (bough_hint){.slot = (uint16_t)list[i],
                             .order = (int16_t)(1000 * count(threats(b->mine | stone, b->theirs)))};
    }
}

enum { STEPS = 5 };

static bough_game game_at_step(int step)
{
    return (bough_game){.size = sizeof(bough_game),
                        .state_size = sizeof(board),
                        .max_moves = COLUMNS,
                        .moves = moves,
                        .play = play,
                        .player = player,
                        .result = result,
                        .evaluate = step >= 2 ? evaluate : NULL,
                        .key = step >= 3 ? key : NULL,
                        .bounds = step >= 4 ? bounds : NULL,
                        .hints = step >= 5 ? hints : NULL,
                        .hint_slots = step >= 5 ? COLUMNS : 0};
}

/* The solver is asked for the score, so there the margin counts. */
static bough_game game_to_solve(void)
{
    bough_game game = game_at_step(STEPS);
    game.flags = BOUGH_MARGIN_COUNTS;
    game.evaluate = NULL;
    return game;
}

/* In place of step 2, the game can learn its own guess from what each player sees. */

static void planes(void *user, const void *state, int side, uint64_t *out)
{
    const board *b = state;
    int moves_next = side == player(user, b);
    out[0] = moves_next ? b->mine : b->theirs;
    out[1] = moves_next ? b->theirs : b->mine;
    out[2] = moves_next ? b->my_threats : b->their_threats;
    out[3] = moves_next ? b->their_threats : b->my_threats;
}

static bough_game game_to_learn(void)
{
    bough_game game = game_at_step(3);
    game.name = "connect-four";
    game.evaluate = NULL;
    game.planes = planes;
    game.plane_count = 4;
    return game;
}

/* The program. */

static const board empty_board;

typedef struct table {
    bough_record *record;
    bough_engine *engine;
    bough_error error;
} table;

static bough_status sit_down(table *t, bough_game game, uint64_t table_bytes)
{
    bough_engine_options options = {.size = sizeof options, .table_bytes = table_bytes};
    bough_status status = bough_record_create(&game, &empty_board, NULL, &t->record, &t->error);
    return status ? status : bough_engine_create(&game, &options, &t->engine, &t->error);
}

/* Anything after the columns, such as a known score, is ignored. Returns 0 for a bad line. */
static int set_up(table *t, const char *columns, int length, uint32_t line)
{
    bough_record_restart(t->record, &empty_board);
    for (int i = 0; i < length; i++)
        if (bough_record_play(t->record, (bough_move)(columns[i] - '1'), NULL)) {
            fprintf(stderr,
                    "connect-four: line %u: move %d is not a free column from 1 to 7 in an "
                    "unfinished game\n",
                    line, i + 1);
            return 0;
        }
    return 1;
}

static int solve_lines(table *t, FILE *file)
{
    bough_reader *reader = NULL;
    bough_search search = {.size = sizeof search, .algorithm = BOUGH_SOLVE};
    bough_line best = {.size = sizeof best};
    uint64_t nodes = 0;
    int failed = 0;
    if (sit_down(t, game_to_solve(), 64 << 20) ||
        bough_reader_create(bough_read_file, file, NULL, &reader, &t->error))
        return 1;
    for (const char *line; !t->error.status && !bough_reader_line(reader, &line, &t->error);) {
        line += strspn(line, " \t");
        int length = (int)strcspn(line, " \t");
        if (length > 0 && !set_up(t, line, length, bough_reader_line_number(reader))) {
            failed = 1;
        } else if (length > 0 &&
                   !bough_engine_search(t->engine, t->record, &search, &best, &t->error)) {
            printf("%.*s %d\n", length, line, best.score);
            nodes += best.nodes;
        }
    }
    fprintf(stderr, "%" PRIu64 " nodes\n", nodes);
    bough_reader_destroy(reader);
    return failed;
}

static void look_at(const void *state, bough_spot at, bough_square *out)
{
    const board *b = state;
    uint64_t cell = (uint64_t)1 << (at.file * STRIDE + at.rank);
    out->piece = ((b->mine | b->theirs) & cell) != 0;
    out->owner = (b->stones & 1) ^ ((b->theirs & cell) != 0);
}

static void print_board(const board *b)
{
    for (int row = ROWS - 1; row >= 0; row--)
        for (int column = 0; column < COLUMNS; column++) {
            bough_square square;
            look_at(b, (bough_spot){column, row}, &square);
            printf(" %c%s", square.piece ? "XO"[square.owner] : '.',
                   column == COLUMNS - 1 ? "\n" : "");
        }
    puts(" 1 2 3 4 5 6 7");
}

static int play_game(table *t)
{
    bough_search search = {.size = sizeof search, .milliseconds = 500};
    bough_line best = {.size = sizeof best};
    bough_outcome outcome = {.size = sizeof outcome};
    if (sit_down(t, game_at_step(STEPS), 0))
        return 1;
    while (!bough_record_outcome(t->record, &outcome, &t->error) && !outcome.ending) {
        char line[80];
        if (player(NULL, bough_record_state(t->record)) == 1) {
            if (bough_engine_search(t->engine, t->record, &search, &best, &t->error) ||
                bough_record_play(t->record, best.move, &t->error))
                return 1;
            continue;
        }
        print_board(bough_record_state(t->record));
        puts("Your column, as X:");
        if (!fgets(line, sizeof line, stdin))
            return 0;
        if (bough_record_play(t->record, (bough_move)strtol(line, NULL, 10) - 1, NULL))
            puts("Choose a column that is not full.");
    }
    print_board(bough_record_state(t->record));
    puts((const char *[]){"A draw.", "You win.", "You lose."}[outcome.winner + 1]);
    return 0;
}

/* Each step plays the one before it, on equal time. */
static int measure_steps(table *t)
{
    bough_search search = {.size = sizeof search, .milliseconds = 1};
    bough_engine_options small = {.size = sizeof small, .table_bytes = 1 << 20};
    for (int step = 2; step <= STEPS; step++) {
        bough_game with = game_at_step(step);
        bough_game without = game_at_step(step - 1);
        bough_match match = {.size = sizeof match,
                             .games = 1000,
                             .first = &search,
                             .second = &search,
                             .first_engine = &small,
                             .second_engine = &small,
                             .second_game = &without};
        bough_match_result r = {.size = sizeof r};
        if (bough_check_game(&with, &empty_board, NULL, &t->error) ||
            bough_play_match(&with, &empty_board, &match, &r, &t->error))
            return 1;
        printf("step %d against step %d: %.1f%%, Elo %+.0f (%+.0f to %+.0f)\n", step, step - 1,
               100 * r.score, r.elo, r.elo_low, r.elo_high);
        fflush(stdout);
    }
    return 0;
}

/* Plays, trains, and tests the network against the same search without one, on equal time. */
static int learn(table *t)
{
    bough_game game = game_to_learn();
    const char *data = "connect-four.games";
    bough_selfplay games = {.size = sizeof games, .path = data, .positions = 300000, .nodes = 1000};
    bough_training training = {.size = sizeof training,
                               .data = &data,
                               .data_count = 1,
                               .hidden = 32,
                               .path = "connect-four.network"};
    bough_network *network;
    puts("Playing, training and testing takes about a minute.");
    if (bough_play_self(&game, &empty_board, &games, &t->error) ||
        bough_train(&game, &training, &t->error) ||
        bough_network_from_file(&game, training.path, NULL, &network, &t->error))
        return 1;

    bough_search search = {.size = sizeof search, .milliseconds = 1};
    bough_engine_options without = {.size = sizeof without, .table_bytes = 1 << 20};
    bough_engine_options with = without;
    with.network = network;
    bough_match match = {.size = sizeof match,
                         .games = 400,
                         .first = &search,
                         .second = &search,
                         .first_engine = &with,
                         .second_engine = &without};
    bough_match_result r = {.size = sizeof r};
    if (!bough_play_match(&game, &empty_board, &match, &r, &t->error))
        printf("with the network against without: %.1f%%\n", 100 * r.score);
    bough_network_destroy(network);
    return 0;
}

/* A click anywhere in a column will do. The first gesture, where the stone lands, is shown. */
static int gesture_of(const void *state, bough_move move, uint32_t index, bough_gesture *out)
{
    const board *b = state;
    int height = count((b->mine | b->theirs) & column_of(move));
    *out = (bough_gesture){.length = 1, .squares = {{(int)move, (height + (int)index) % ROWS}}};
    return index < ROWS;
}

static int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity)
{
    return snprintf(out, (size_t)capacity, "%d", (int)move + 1);
}

static int run_shell(int argc, char **argv)
{
    bough_game game = game_at_step(STEPS);
    game.move_text = move_text;
    bough_board grid = {.size = sizeof grid,
                        .flags = BOUGH_BOARD_NUMBERS_FILES,
                        .width = COLUMNS,
                        .height = ROWS,
                        .look_at = look_at,
                        .gesture_of = gesture_of};
    bough_kit kit = {.size = sizeof kit,
                     .game = &game,
                     .start = &empty_board,
                     .players = {"X", "O"},
                     .board = &grid};
    return bough_main(&kit, argc, argv);
}

int main(int argc, char **argv)
{
    table t = {0};
    int status;
    if (argc == 1) {
        status = play_game(&t);
    } else if (argc == 2 && strcmp(argv[1], "--steps") == 0) {
        status = measure_steps(&t);
    } else if (argc == 2 && strcmp(argv[1], "--learn") == 0) {
        status = learn(&t);
    } else if (argc <= 3 && strcmp(argv[1], "--solve") == 0) {
        FILE *file = argc == 3 && strcmp(argv[2], "-") != 0 ? fopen(argv[2], "rb") : stdin;
        status = file ? solve_lines(&t, file) : (perror(argv[2]), 1);
    } else {
        if (strcmp(argv[1], "--help") == 0)
            puts("Usage: connect-four [--solve [FILE] | --steps | --learn]");
        status = run_shell(argc, argv);
    }
    if (t.error.status)
        fprintf(stderr, "connect-four: %s\n", t.error.message);
    bough_engine_destroy(t.engine);
    bough_record_destroy(t.record);
    return t.error.status ? 1 : status;
}
