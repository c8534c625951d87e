/* The kit's board. What its callbacks say is checked here, so that the screens can trust it. */
#include "shell/kit.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GESTURES = 1 << 16 };

static const bough_piece stones[] = {
    {"stone",
     "XO",
     {"○", "●"},
     {"       ", "  ###  ", " ##### ", " ##### ", "  ###  ", "       "},
     {"     ", " ### ", " ### ", "     "}},
    {0}};

static bough_board board;
static int piece_count;

bool bough_shell_adopt_board(void)
{
    if (!bough_shell_read_struct(&board, sizeof board, bough_shell_kit.board, "bough_board"))
        return false;
    bough_shell_kit.board = &board;
    board.pieces = board.pieces ? board.pieces : stones;
    for (piece_count = 0; board.pieces[piece_count].name; piece_count++) {
        const char *letters = board.pieces[piece_count].letters;
        if (piece_count == BOUGH_MAX_PIECES || !letters || strlen(letters) < 2)
            return !bough_complain("a board has at most %d pieces, each with two letters",
                                   BOUGH_MAX_PIECES);
    }
    return bough_shell_needs("a board", board.look_at, "look_at");
}

/* The first rank is at the bottom. */
static void look_at_cell(const void *state, bough_spot at, bough_square *out)
{
    uint8_t cells[BOUGH_MAX_CELLS];
    const bough_game *game = bough_shell_game_of(state);
    game->cells(game->user, state, 0, cells);
    int kind = cells[at.rank * board.width + at.file];
    *out = (bough_square){.piece = (kind + 1) / 2, .owner = (kind + 1) % 2};
}

/* The first two kinds of cell are stones, and the rest are letters. */
bool bough_shell_draw_cells(void)
{
    static const char *const letters[] = {"Aa", "Bb", "Cc", "Dd", "Ee", "Ff", "Gg", "Hh",
                                          "Ii", "Jj", "Kk", "Ll", "Mm", "Nn", "Pp"};
    static bough_piece pieces[COUNT_OF(letters) + 2];
    static bough_board of_cells;
    const bough_game *game = bough_shell_kit.game;
    if (!game->cells || game->board_width > BOUGH_MAX_BOARD_SIDE ||
        game->board_height > BOUGH_MAX_BOARD_SIDE || game->cell_kinds / 2 > COUNT_OF(letters) + 1)
        return true;
    pieces[0] = stones[0];
    for (uint32_t i = 1; i < game->cell_kinds / 2; i++)
        pieces[i] = (bough_piece){.name = "piece", .letters = letters[i - 1]};
    of_cells = (bough_board){.size = sizeof of_cells,
                             .width = (int32_t)game->board_width,
                             .height = (int32_t)game->board_height,
                             .look_at = look_at_cell,
                             .pieces = pieces};
    bough_shell_kit.board = &of_cells;
    return bough_shell_adopt_board();
}

bough_spot bough_shell_board_size(const void *state)
{
    bough_spot size = {board.width, board.height};
    if (board.measure)
        board.measure(state, &size.file, &size.rank);
    if (size.file < 1 || size.file > BOUGH_MAX_BOARD_SIDE || size.rank < 1 ||
        size.rank > BOUGH_MAX_BOARD_SIDE)
        exit(bough_complain("the board's width and height must be from 1 to %d",
                            BOUGH_MAX_BOARD_SIDE));
    return size;
}

bough_square bough_shell_look_at(const void *state, bough_spot at)
{
    bough_square square = {0};
    board.look_at(state, at, &square);
    square.owner = square.piece ? square.owner : 0;
    square.name[sizeof square.name - 1] = '\0';
    if (square.piece < 0 || square.piece > piece_count || square.owner < 0 || square.owner > 1)
        exit(bough_complain("the board's look_at() gave piece %d of owner %d; pieces go from 1 to "
                            "%d, and owners are 0 and 1",
                            square.piece, square.owner, piece_count));
    return square;
}

const bough_piece *bough_shell_piece_look(int piece)
{
    return piece <= piece_count ? &board.pieces[piece - 1] : NULL;
}

static void check_spots(const bough_spot *spots, int count, bough_spot size)
{
    for (const bough_spot *at = spots; at < spots + count; at++)
        if (at->file < 0 || at->file >= size.file || at->rank < 0 || at->rank >= size.rank)
            exit(bough_complain(
                "the board's gesture_of() gave file %d and rank %d, which is off the board",
                at->file, at->rank));
}

bool bough_shell_gesture_of(const void *state, bough_move move, uint32_t index, bough_gesture *out)
{
    *out = (bough_gesture){0};
    if (!board.gesture_of || bough_shell_mover_in(state) == BOUGH_CHANCE ||
        board.gesture_of(state, move, index, out) <= 0) {
        out->length = out->victim_count = 0;
        return false;
    }
    if (out->length < 1 || out->length > BOUGH_MAX_HOPS + 1 || out->victim_count < 0 ||
        out->victim_count > BOUGH_MAX_HOPS || out->choice < 0 || out->choice > piece_count)
        exit(
            bough_complain("the board's gesture_of() gave a length, count or choice out of range"));
    check_spots(out->squares, out->length, bough_shell_board_size(state));
    check_spots(out->victims, out->victim_count, bough_shell_board_size(state));
    return true;
}

void bough_shell_check_board(const void *state, const bough_move *moves, int count)
{
    bough_spot size = bough_shell_board_size(state);
    bough_gesture gesture;
    for (int i = 0; i < size.file * size.rank; i++)
        bough_shell_look_at(state, (bough_spot){i % size.file, i / size.file});
    for (int i = 0; i < count; i++)
        for (uint32_t index = 0; bough_shell_gesture_of(state, moves[i], index, &gesture); index++)
            if (index == MOST_GESTURES)
                exit(bough_complain("the board's gesture_of() must return 0 past a move's last"));
}
