/* Line mode: prints the board, and reads a move or a command on each line. */
#include "common/play/session.h"

#include <string.h>
#include <unistd.h>

static const char help[] = "Type a move, or a command:\n"
                           "  moves        list the legal moves\n"
                           "  hint         suggest a move\n"
                           "  go           let the engine make this move\n"
                           "  undo, redo   take a move back, or play it again\n"
                           "  board, fen   show the position\n"
                           "  flip         turn the board\n"
                           "  level N      set the strength, from 1 to 10\n"
                           "  save FILE    write the game\n"
                           "  new, resign, quit\n";

static void print_square(const session *s, spot at)
{
    square_view view = kit.look_at(current(s), at);
    if (view.piece)
        printf(" %c", kit.pieces[view.piece].letters[view.owner]);
    else
        printf(" %c", view.dark || !kit.capture_is_compulsory ? '.' : ' ');
}

/* Where squares have numbers, a key to them stands beside the board. */
static void print_board(const session *s)
{
    int size = kit.board_size(current(s));
    bool numbered = kit.look_at(current(s), (spot){0, 0}).number[0] ||
                    kit.look_at(current(s), (spot){1, 0}).number[0];
    printf("\n");
    for (int row = 0; row < size; row++) {
        if (!numbered)
            printf("%d ", spot_shown_at(s, row, 0).rank + 1);
        for (int column = 0; column < size; column++)
            print_square(s, spot_shown_at(s, row, column));
        for (int column = 0; numbered && column < size; column++)
            printf("%*s", column ? 2 : 6,
                   kit.look_at(current(s), spot_shown_at(s, row, column)).number);
        printf("\n");
    }
    for (int column = 0; !numbered && column < size; column++)
        printf("%*c%s", column ? 2 : 4, 'a' + spot_shown_at(s, 0, column).file,
               column + 1 < size ? "" : "\n");
    printf("\n");
}

/* The next line without the spaces around it, or false at the end of the input. */
static bool ask(session *s, input *in, const char *prompt, char answer[PATH_SIZE])
{
    printf("%s%s", prompt, isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) ? " " : "\n");
    fflush(stdout);
    const char *line;
    bough_error error;
    bough_status status = bough_reader_line(in->reader, &line, &error);
    if (status && status != BOUGH_END && !interrupted)
        s->status = complain("%s: %s", in->name, error.message);
    if (status || interrupted)
        return false;
    snprintf(answer, PATH_SIZE, "%s", line + strspn(line, " \t"));
    for (size_t end = strlen(answer); end > 0 && strchr(" \t", answer[end - 1]);)
        answer[--end] = '\0';
    return true;
}

static bool choose_colour(session *s, input *in)
{
    char answer[PATH_SIZE];
    int choice = -1;
    while (choice < 0) {
        if (!ask(s, in, "Play white, black, both or none?", answer))
            return false;
        choice = *answer ? find_choice(PEOPLE_NAMES "|w|b", answer) : mover_in(current(s));
    }
    session_seat(s, choice % 4);
    return true;
}

static bough_line think(session *s, thought about)
{
    fflush(stdout);
    session_think(s, about);
    while (bough_engine_poll(s->engine, NULL) && !interrupted)
        sleep_ms(1);
    bough_engine_stop(s->engine);
    return session_conclude(s);
}

static void play_move(session *s, bough_move move)
{
    printf("%s plays %s\n", player_name(mover_in(current(s))),
           numbered_move_label(current(s), move).text);
    session_play(s, move);
}

static void let_engine_move(session *s)
{
    bough_line best = think(s, FINDING_MOVE);
    if (!interrupted)
        play_move(s, best.move);
}

static void list_moves(session *s)
{
    const bough_move *moves;
    uint32_t count;
    bough_record_legal_moves(s->record, &moves, &count, NULL);
    for (uint32_t i = 0; i < count; i++)
        printf("%s%s", move_label(current(s), moves[i], BOUGH_FOR_PEOPLE).text,
               i + 1 < count ? " " : "\n");
}

static void set_level(session *s, const char *text)
{
    uint64_t level;
    if (parse_number(text, 1, BOUGH_MAX_LEVEL, &level))
        s->level = (uint32_t)level;
    else if (*text)
        printf("The level must be from 1 to %d.\n", BOUGH_MAX_LEVEL);
    printf("Level %u.\n", s->level);
}

static void print_saved(bough_error notice)
{
    printf("Saved.%s%s\n", notice.status ? " " : "", notice.message);
}

static void save(session *s, const char *path)
{
    bough_error error;
    if (!*path && !s->save_path[0])
        printf("Say where: save FILE\n");
    else if (*path ? session_save_as(s, path, &error) : session_save(s, s->save_path, &error))
        print_saved(session_take_notice(s));
    else
        complain("the game was not saved: %s", error.message);
}

static void try_move(session *s, const char *text)
{
    bough_move move;
    bough_error error;
    if (kit.read_move(current(s), without_number(text), &move, &error))
        printf("Invalid move: %s. Type help for the commands.\n", error.message);
    else
        play_move(s, move);
}

enum {
    MOVES,
    HINT,
    GO,
    UNDO,
    REDO,
    BOARD,
    FEN,
    FLIP,
    LEVEL,
    SAVE,
    NEW,
    RESIGN,
    HELP,
    QUESTION,
    QUIT,
    EXIT
};

/* Returns false to quit. */
static bool obey(session *s, const char *line)
{
    char word[16];
    size_t length = strcspn(line, " \t");
    const char *rest = line + length + strspn(line + length, " \t");
    snprintf(word, sizeof word, "%.*s", (int)length, line);
    int command = find_choice(
        "moves|hint|go|undo|redo|board|fen|flip|level|save|new|resign|help|?|quit|exit", word);
    /* clang-format off */
    switch (command) {
    case MOVES:  list_moves(s); break;
    case HINT:   printf("Try %s.\n", move_label(current(s), think(s, FINDING_HINT).move, BOUGH_FOR_PEOPLE).text); break;
    case GO:     let_engine_move(s); break;
    case UNDO:   puts(session_undo(s) ? "Taken back." : "There is no move to take back."); break;
    case REDO:   puts(session_redo(s) ? "Played again." : "There is no move to play again."); break;
    case BOARD:  print_board(s); break;
    case FEN:    puts(fen_label(current(s)).text); break;
    case FLIP:   s->flipped = !s->flipped; print_board(s); break;
    case LEVEL:  set_level(s, rest); break;
    case SAVE:   save(s, rest); break;
    case NEW:    session_new_game(s); break;
    case RESIGN: session_resign(s); break;
    case HELP: case QUESTION: fputs(help, stdout); break;
    case QUIT: case EXIT: return false;
    default:     try_move(s, line);
    }
    /* clang-format on */
    return true;
}

static bool take_turn(session *s, input *in)
{
    const bough_game *game = kit.game(current(s));
    const char *duty = kit.capture_is_compulsory ? " (must capture)" : " (in check)";
    char prompt[64], answer[PATH_SIZE];
    snprintf(prompt, sizeof prompt, "%s to move%s:", player_name(mover_in(current(s))),
             game->forced(game->user, current(s)) ? duty : "");
    return ask(s, in, prompt, answer) && (!*answer || obey(s, answer));
}

void play_by_lines(session *s, bool ask_colour)
{
    input in;
    if (!open_input(&in, "-", NULL))
        return;
    bool goes_on = !ask_colour || choose_colour(s, &in);
    for (unsigned shown = s->version - 1; goes_on && !interrupted && !ferror(stdout);) {
        if (session_engine_is_to_move(s)) {
            let_engine_move(s);
            continue;
        }
        if (shown != s->version)
            print_board(s);
        shown = s->version;
        goes_on = !session_is_over(s) && take_turn(s, &in);
    }
    close_input(&in);
}
