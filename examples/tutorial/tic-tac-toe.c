/* Tic-tac-toe against the library, from the four rules alone. You are X. */
#include <bough/bough.h>

#include <stdio.h>

typedef struct board {
    char cells[9]; /* 'X', 'O' or 0 */
    char turn;     /* 0 for X */
} board;

static int has_line(const board *b, char mark)
{
    static const int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                    {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    for (int i = 0; i < 8; i++)
        if (b->cells[lines[i][0]] == mark && b->cells[lines[i][1]] == mark &&
            b->cells[lines[i][2]] == mark)
            return 1;
    return 0;
}

static bough_score result(void *user, const void *state, int player)
{
    return has_line(state, "XO"[player]) - has_line(state, "XO"[!player]);
}

/* No moves means that the game is over. */
static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const board *b = state;
    int count = 0;
    for (int cell = 0; cell < 9 && !result(user, b, 0); cell++)
        if (!b->cells[cell] && count++ < capacity)
            out[count - 1] = (bough_move)cell;
    return count;
}

/* The library plays on a copy, so there is nothing to undo. */
static int play(void *user, void *state, bough_move move)
{
    board *b = state;
    b->cells[move] = "XO"[(int)b->turn];
    b->turn ^= 1;
    return 0;
}

static int player(void *user, const void *state)
{
    return ((const board *)state)->turn;
}

static void print_board(const board *b)
{
    for (int cell = 0; cell < 9; cell++)
        printf(" %c%s", b->cells[cell] ? b->cells[cell] : '1' + cell, cell % 3 == 2 ? "\n" : "");
}

int main(void)
{
    const bough_game game = {.size = sizeof game,
                             .state_size = sizeof(board),
                             .moves = moves,
                             .play = play,
                             .player = player,
                             .result = result};
    board b = {{0}, 0};
    for (bough_move move; moves(NULL, &b, &move, 1) > 0; play(NULL, &b, move)) {
        bough_error error;
        if (b.turn && bough_best_move(&game, &b, 100, &move, &error))
            return fprintf(stderr, "%s\n", error.message), 1;
        for (char line[80]; !b.turn;) {
            print_board(&b);
            puts("Your move, by the number of a free cell:");
            if (!fgets(line, sizeof line, stdin))
                return 0;
            move = (bough_move)(line[0] - '1');
            if (move < 9 && !b.cells[move] && line[1] <= ' ')
                break;
        }
    }
    print_board(&b);
    puts((const char *[]){"You lose.", "A draw.", "You win."}[result(NULL, &b, 0) + 1]);
    return 0;
}
