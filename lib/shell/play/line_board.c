/* The position, as line mode prints it. */
#include "shell/play/session.h"

#include <string.h>

enum { LONGEST_DESCRIPTION = 8192 };

/* In a secret round, everyone is shown the position from before it. */
static const void *last_seen(const session *s)
{
    return bough_record_state_at(s->record, bough_record_plies(s->record) -
                                                bough_shell_secret_plies(s->record));
}

static void print_square(bough_square square)
{
    if (square.piece)
        printf(" %c", bough_shell_piece_look(square.piece)->letters[square.owner]);
    else
        printf(" %c", square.flags & BOUGH_SQUARE_UNUSED ? ' ' : '.');
}

static bool names_squares(const void *state, bough_spot size)
{
    return bough_shell_look_at(state, (bough_spot){0, 0}).name[0] ||
           bough_shell_look_at(state, (bough_spot){size.file > 1, 0}).name[0];
}

static void print_file_names(const session *s, int width, int indent)
{
    bool by_number = bough_shell_kit.board->flags & BOUGH_BOARD_NUMBERS_FILES;
    printf("%*s", indent, "");
    for (int column = 0; column < width; column++) {
        int file = spot_shown_at(s, 0, column).file;
        printf(by_number ? "%2d" : "%2c", file + (by_number ? 1 : 'a'));
    }
    printf("\n");
}

/* Where squares have names of their own, a key to them stands beside the board. */
static void print_board(const session *s)
{
    bough_spot size = bough_shell_board_size(last_seen(s));
    bool has_key = names_squares(last_seen(s), size);
    bool has_ranks = !has_key && !(bough_shell_kit.board->flags & BOUGH_BOARD_NUMBERS_FILES);
    int slant = (bough_shell_kit.board->flags & BOUGH_BOARD_HEXAGONAL) != 0;
    int digits = size.rank > 9 ? 2 : 1;
    for (int row = 0; row < size.rank; row++) {
        printf("%*s", slant * row, "");
        if (has_ranks)
            printf("%*d ", digits, spot_shown_at(s, row, 0).rank + 1);
        for (int column = 0; column < size.file; column++)
            print_square(bough_shell_look_at(last_seen(s), spot_shown_at(s, row, column)));
        for (int column = 0; has_key && column < size.file; column++)
            printf("%*s", column ? 2 : 6,
                   bough_shell_look_at(last_seen(s), spot_shown_at(s, row, column)).name);
        printf("\n");
    }
    if (!has_key)
        print_file_names(s, size.file, has_ranks * (digits + 1) + slant * size.rank);
}

/* A state's own text would show every card. */
static void print_description(const session *s)
{
    const bough_game *game = bough_shell_game_of(last_seen(s));
    char text[LONGEST_DESCRIPTION] = "";
    if (bough_shell_kit.describe)
        bough_shell_kit.describe(last_seen(s), bough_session_viewer(s), text, sizeof text);
    else if (!bough_shell_kit.board && game->state_text && !game->redeal)
        game->state_text(game->user, last_seen(s), BOUGH_FOR_PEOPLE, text, sizeof text);
    for (char *line = text, *next; *line; line = next) {
        char *end = line + strcspn(line, "\n");
        next = end + (*end != '\0');
        *end = '\0';
        bough_text_make_printable(line);
        puts(line);
    }
}

void bough_shell_print_position(const session *s)
{
    printf("\n");
    if (bough_shell_kit.board && !bough_shell_kit.game->redeal)
        print_board(s);
    print_description(s);
    if (bough_shell_kit.board || bough_shell_kit.describe)
        printf("\n");
}
