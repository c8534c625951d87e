/* Draws minimax or alpha-beta on a textbook's tree. A list is a position with a move to each of its
 * items, and a number is what a finished game is worth to Max, who moves first.
 *
 *     game-tree '[[3,12,8],[2,4,6],[14,5,2]]' alphabeta picture.svg */
#include <bough/shell.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MOVES = 9, DEEPEST = 15, LARGEST = 99999 };

static const char *tree; /* as text */

typedef struct node {
    int32_t at;             /* where it begins in the text */
    char name[DEEPEST + 1]; /* the moves that lead here, such as "b2" */
} node;

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* Where the number or the list at `text` ends. If it is malformed, NULL, and `*fault` says where.
 */
static const char *skip_item(const char *text, int depth, const char **fault)
{
    char *end;
    *fault = text = skip_spaces(text);
    if (*text != '[') {
        long number = strtol(text, &end, 10);
        return end > text && number >= -LARGEST && number <= LARGEST ? skip_spaces(end) : NULL;
    }
    for (int count = 0; depth < DEEPEST && count < MOST_MOVES; count++) {
        if (!(text = skip_item(text + 1, depth + 1, fault)))
            return NULL;
        *fault = text;
        if (*text != ',')
            return *text == ']' ? skip_spaces(text + 1) : NULL;
    }
    return NULL;
}

/* A move is the index of an item. This is where that item begins, or NULL past the last. */
static const char *item_of(const node *n, bough_move move)
{
    const char *text = tree + n->at, *fault;
    if (*text != '[')
        return NULL;
    for (; move > 0 && *text != ']'; move--)
        text = skip_item(text + 1, 0, &fault);
    return *text == ']' ? NULL : skip_spaces(text + 1);
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    int count = 0;
    for (; item_of(state, (bough_move)count); count++)
        out[count] = (bough_move)count;
    return count;
}

static int player(void *user, const void *state)
{
    return (int)(strlen(((const node *)state)->name) % 2);
}

static int play(void *user, void *state, bough_move move)
{
    node *n = state;
    n->at = (int32_t)(item_of(n, move) - tree);
    n->name[strlen(n->name)] = (char)((player(user, n) ? '1' : 'a') + move);
    return 0;
}

static bough_score result(void *user, const void *state, int who)
{
    return (who ? -1 : 1) * (bough_score)strtol(tree + ((const node *)state)->at, NULL, 10);
}

static int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity)
{
    node next = *(const node *)state;
    play(user, &next, move);
    return snprintf(out, (size_t)capacity, "%s", next.name);
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(node),
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .flags = BOUGH_MARGIN_COUNTS,
                                .move_text = move_text};

int main(int argc, char **argv)
{
    if (argc != 4 || bough_find_choice("minimax|alphabeta", argv[2]) < 0) {
        fputs("Usage: game-tree '[[3,12,8],[2,4,6],[14,5,2]]' minimax|alphabeta FILE.svg\n",
              stderr);
        return BOUGH_EXIT_USAGE;
    }
    const char *fault, *end = skip_item(tree = skip_spaces(argv[1]), 0, &fault);
    if (!end || *end || *tree != '[') {
        fprintf(stderr,
                "game-tree: at character %d: expected lists of 1 to %d items, at most %d deep, "
                "and whole numbers up to %d\n",
                (int)((end && *end ? end : fault) - argv[1]) + 1, MOST_MOVES, DEEPEST, LARGEST);
        return BOUGH_EXIT_FAILED;
    }
    /* A textbook tries the moves from left to right, and goes all the way down at once. */
    char *command[] = {argv[0], "best",   "--no-ordering", "--depth=16", "--algorithm",
                       argv[2], "--tree", argv[3],         NULL};
    bough_kit kit = {
        .size = sizeof kit, .game = &game, .start = &(node){0}, .players = {"Max", "Min"}};
    return bough_main(&kit, sizeof command / sizeof *command - 1, command);
}
