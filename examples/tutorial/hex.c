/* Hex against the library, from the four rules alone. Nobody knows a good evaluation for Hex, and
 * none is needed: the default search then plays by Monte Carlo.
 *
 *     hex                           play: X joins top and bottom, and O left and right
 *     hex learn lessons             teach it for a minute
 *     hex --help                    all the commands that the shell gives it */
#include <bough/shell.h>

#include <stdio.h>

enum { SIDE = 9, CELLS = SIDE * SIDE };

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

/* That is enough to play, by the moves' numbers. The rest gives them names, and a board. */

static int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity)
{
    return snprintf(out, (size_t)capacity, "%c%d", 'a' + (int)(move % SIDE),
                    SIDE - (int)(move / SIDE));
}

static void look_at(const void *state, bough_spot at, bough_square *out)
{
    int stone = ((const board *)state)->stones[(SIDE - 1 - at.rank) * SIDE + at.file];
    *out = (bough_square){.piece = stone != 0, .owner = stone - 1};
}

static int gesture_of(const void *state, bough_move move, uint32_t index, bough_gesture *out)
{
    *out = (bough_gesture){.length = 1,
                           .squares = {{(int)(move % SIDE), SIDE - 1 - (int)(move / SIDE)}}};
    return index == 0;
}

static int describe(const void *state, int viewer, char *out, int capacity)
{
    return snprintf(out, (size_t)capacity, "X joins top and bottom, and O left and right.");
}

static const bough_game hex = {.size = sizeof hex,
                               .state_size = sizeof(board),
                               .moves = moves,
                               .play = play,
                               .player = player,
                               .result = result,
                               .move_text = move_text};

int main(int argc, char **argv)
{
    static const board empty;
    bough_board cells = {.size = sizeof cells,
                         .flags = BOUGH_BOARD_HEXAGONAL,
                         .width = SIDE,
                         .height = SIDE,
                         .look_at = look_at,
                         .gesture_of = gesture_of};
    bough_kit kit = {.size = sizeof kit,
                     .game = &hex,
                     .start = &empty,
                     .players = {"X", "O"},
                     .board = &cells,
                     .describe = describe};
    return bough_main(&kit, argc, argv);
}
