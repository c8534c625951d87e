/* Draws minimax or alpha-beta on a textbook's tree. A list is a position with a move to each of its
 * items, and a number is what a finished game is worth to Max, who moves first.
 *
 *     game-tree '[[3,12,8],[2,4,6],[14,5,2]]' alphabeta picture.svg */
#include <bough/shell.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MOVES = 9, DEEPEST = 15, LARGEST = 99999 };

static const char *whole_text, *tree; /* the second is past any spaces */

typedef struct node {
    int32_t at;             /* where it begins in the text */
    char name[DEEPEST + 1]; /* the moves that lead here, such as "b2" */
} node;

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

static _Noreturn void refuse(const char *at, const char *cause)
{
    int place = 1;
    for (const char *c = whole_text; c < at; c++)
        place += (*c & 0xc0) != 0x80;
    exit(fprintf(stderr, "game-tree: at character %d: %s\n", place, cause) > 0);
}

/* A book's minus sign will do. */
static long read_leaf(const char *text, const char **end)
{
    int sign_length = strncmp(text, "\u2212", 3) == 0 ? 3 : *text == '-' || *text == '+';
    char *after;
    if (text[sign_length] < '0' || text[sign_length] > '9')
        refuse(text, *text ? "a number or a list is missing" : "the text ends too soon");
    long number = strtol(text + sign_length, &after, 10);
    if (*after == '.')
        refuse(text, "a leaf must be a whole number");
    if (number > LARGEST)
        refuse(text, "a leaf must be from -99999 to 99999");
    *end = after;
    return sign_length && *text != '+' ? -number : number;
}

/* Returns where the number or the list at `text` ends. */
static const char *skip_item(const char *text, int depth)
{
    if (*(text = skip_spaces(text)) != '[') {
        read_leaf(text, &text);
        return skip_spaces(text);
    }
    if (depth == DEEPEST)
        refuse(text, "the tree is over 15 lists deep");
    for (int count = 1; *(text = skip_item(text + 1, depth + 1)) != ']'; count++)
        if (*text != ',' || count == MOST_MOVES)
            refuse(text, !*text         ? "a ] is missing"
                         : *text != ',' ? "a comma is missing"
                                        : "a list has over 9 items");
    return skip_spaces(text + 1);
}

/* A move is the index of an item. This is where that item begins, or NULL past the last. */
static const char *item_of(const node *n, bough_move move)
{
    const char *text = tree + n->at;
    if (*text != '[')
        return NULL;
    for (; move > 0 && *text != ']'; move--)
        text = skip_item(text + 1, 0);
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
    const char *end;
    return (who ? -1 : 1) * (bough_score)read_leaf(tree + ((const node *)state)->at, &end);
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
    if (*(tree = skip_spaces(whole_text = argv[1])) != '[')
        refuse(tree, "a tree begins with [");
    if (*skip_item(tree, 0))
        refuse(skip_item(tree, 0), "there is more after the tree's last ]");
    /* A textbook tries the moves from left to right, and goes all the way down at once. */
    char *command[] = {argv[0], "best",   "--no-ordering", "--depth=16", "--algorithm",
                       argv[2], "--tree", argv[3],         NULL};
    bough_kit kit = {
        .size = sizeof kit, .game = &game, .start = &(node){0}, .players = {"Max", "Min"}};
    return bough_main(&kit, sizeof command / sizeof *command - 1, command);
}
