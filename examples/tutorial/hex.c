/* Hex against the library, from the four rules alone. Nobody knows a good evaluation for Hex, and
 * none is needed: the default search then plays by Monte Carlo.
 *
 * You are X, and join top and bottom. The library joins left and right. */
#include <bough/bough.h>

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 9, CELLS = SIDE * SIDE, THINKING_MS = 1000 };

/* Stones that touch form a group, which is a tree whose root knows the edges that it reaches. */
typedef struct board {
    uint8_t stones[CELLS]; /* 0, or 1 more than the owner */
    uint8_t parents[CELLS];
    uint8_t edges[CELLS]; /* a bit for each of the owner's two */
    uint8_t turn, won;
} board;

static int root_of(const board *b, int cell)
{
    while (b->parents[cell] != cell)
        cell = b->parents[cell];
    return cell;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const board *b = state;
    int count = 0;
    for (int cell = 0; cell < CELLS && !b->won; cell++) {
        if (count < capacity)
            out[count] = (bough_move)cell;
        count += !b->stones[cell];
    }
    return count;
}

static int play(void *user, void *state, bough_move move)
{
    static const int around[6][2] = {{-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}};
    board *b = state;
    int cell = (int)move;
    int across = b->turn ? cell % SIDE : cell / SIDE;
    b->stones[cell] = (uint8_t)(1 + b->turn);
    b->parents[cell] = (uint8_t)cell;
    b->edges[cell] = (uint8_t)((across == 0) | (across == SIDE - 1) << 1);
    for (int i = 0; i < 6; i++) {
        int row = cell / SIDE + around[i][0];
        int column = cell % SIDE + around[i][1];
        if (row < 0 || row >= SIDE || column < 0 || column >= SIDE ||
            b->stones[row * SIDE + column] != b->stones[cell])
            continue;
        int root = root_of(b, row * SIDE + column);
        b->edges[cell] |= b->edges[root];
        b->parents[root] = (uint8_t)cell;
    }
    b->won = b->edges[cell] == 3;
    b->turn ^= 1;
    return 0;
}

static int player(void *user, const void *state)
{
    return ((const board *)state)->turn;
}

/* A full board always has a winner, and it is whoever moved last. */
static bough_score result(void *user, const void *state, int who)
{
    return who == player(user, state) ? -1 : 1;
}

static const bough_game hex = {.size = sizeof hex,
                               .state_size = sizeof(board),
                               .moves = moves,
                               .play = play,
                               .player = player,
                               .result = result};

static void print_board(const board *b)
{
    printf("\n  ");
    for (int column = 0; column < SIDE; column++)
        printf(" %c", 'a' + column);
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell % SIDE == 0)
            printf("\n%*d", 2 + cell / SIDE, 1 + cell / SIDE);
        printf(" %c", ".XO"[b->stones[cell]]);
    }
    printf("\n");
}

/* One engine plays the whole game, so it keeps its tree from move to move. */
static bough_status reply(bough_engine *engine, bough_record *record, bough_error *error)
{
    bough_search search = {.size = sizeof search, .milliseconds = THINKING_MS};
    bough_line best = {.size = sizeof best};
    bough_status status = bough_engine_search(engine, record, &search, &best, error);
    if (status)
        return status;
    printf("Bough plays %c%d, and %s %.0f%% of the games from there.\n",
           'a' + (int)(best.move % SIDE), 1 + (int)(best.move / SIDE),
           best.proven ? "is sure of" : "expects", 50 + 50 * best.expected);
    return bough_record_play(record, best.move, error);
}

static bough_status play_game(bough_engine *engine, bough_record *record, bough_error *error)
{
    const board *b;
    for (char line[80]; !(b = bough_record_state(record))->won;) {
        if (b->turn == 1) {
            if (reply(engine, record, error))
                return error->status;
            continue;
        }
        print_board(b);
        puts("Your cell, such as e5, to join top and bottom:");
        if (!fgets(line, sizeof line, stdin))
            return BOUGH_OK;
        long column = (line[0] | 0x20) - 'a';
        long row = strtol(line + 1, NULL, 10) - 1;
        if (column < 0 || column >= SIDE || row < 0 || row >= SIDE ||
            bough_record_play(record, (bough_move)(row * SIDE + column), NULL))
            puts("Choose a free cell.");
    }
    print_board(b);
    puts(b->turn ? "You win." : "You lose.");
    return BOUGH_OK;
}

int main(void)
{
    static const board empty;
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_error error;
    int failed = bough_record_create(&hex, &empty, NULL, &record, &error) ||
                 bough_engine_create(&hex, NULL, &engine, &error) ||
                 play_game(engine, record, &error);
    if (failed)
        fprintf(stderr, "hex: %s\n", error.message);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return failed;
}
