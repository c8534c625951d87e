/* Line mode: prints the board, and reads a move or a command on each line. */
#include "shell/play/session.h"

#include <ctype.h>
#include <string.h>

enum { MOST_MOVES_OFFERED = 12 };

static const char help[] = "Type a move, or a command:\n"
                           "  moves        list the legal moves\n"
                           "  hint         suggest a move\n"
                           "  go           let the engine make this move\n"
                           "  undo, redo   take a move back, or play it again\n"
                           "  board, fen   show the position\n"
                           "  flip         turn the board\n"
                           "  level N      set the strength, from 1 to 10\n"
                           "  save FILE    write the game\n"
                           "  draw         offer a draw\n"
                           "  new, resign, quit\n";

/* The next line without the spaces around it, or false at the end of the input. */
static bool ask(session *s, bough_input *in, const char *prompt, char answer[PATH_SIZE])
{
    printf("%s%s", prompt, is_on_terminal() ? " " : "\n");
    fflush(stdout);
    const char *line;
    bough_error error;
    bough_status status = bough_reader_line(in->reader, &line, &error);
    if (status && status != BOUGH_END && !bough_interrupted())
        s->status = bough_complain("%s: %s", in->name, error.message);
    if (status || bough_interrupted())
        return false;
    snprintf(answer, PATH_SIZE, "%s", line + strspn(line, " \t"));
    for (size_t end = strlen(answer); end > 0 && strchr(" \t", answer[end - 1]);)
        answer[--end] = '\0';
    return true;
}

/* A player's initial will do. -1 if the answer fits none. */
static int people_named(const char *answer)
{
    label choices = bough_shell_player_choices(true);
    for (int player = 0; answer[0] && !answer[1] && player < bough_shell_player_count(); player++)
        if (bough_shell_choice_name(choices.text, player).text[0] ==
            tolower((unsigned char)answer[0]))
            return player;
    return bough_find_choice(choices.text, answer);
}

static bool choose_colour(session *s, bough_input *in)
{
    char prompt[2 * TEXT_SIZE] = "Play ", answer[PATH_SIZE];
    char *end = prompt + strlen(prompt);
    for (int i = 0; i <= bough_shell_player_count(); i++)
        end += sprintf(end, "%s%s",
                       bough_shell_choice_name(bough_shell_player_choices(true).text, i).text,
                       i < bough_shell_player_count() ? ", " : " or none?");
    int choice = -1;
    while (choice < 0) {
        if (!ask(s, in, prompt, answer))
            return false;
        choice = *answer ? people_named(answer) : bough_session_viewer(s);
    }
    bough_session_seat(s, choice);
    return true;
}

static bough_line think(session *s, thought about)
{
    fflush(stdout);
    bough_session_think(s, about);
    while (bough_session_goes_on_thinking(s, NULL) && !bough_interrupted())
        if (!s->thinks_in_steps)
            bough_shell_sleep_ms(1);
    bough_engine_stop(s->engine);
    return bough_session_conclude(s);
}

/* A secret choice is told once its round has ended. */
static void play_move(session *s, bough_move move)
{
    if (bough_session_check_clock(s))
        return;
    uint32_t last = bough_record_plies(s->record);
    uint32_t first = last - bough_shell_secret_plies(s->record);
    bough_session_play(s, move);
    if (bough_record_plies(s->record) - bough_shell_secret_plies(s->record) <= last) {
        printf("%s has chosen.\n", bough_shell_player_name(bough_shell_mover_in(
                                       bough_record_state_at(s->record, last))));
        return;
    }
    for (uint32_t ply = first; ply <= last; ply++) {
        const void *before = bough_record_state_at(s->record, ply);
        printf("%s plays %s\n", bough_shell_player_name(bough_shell_mover_in(before)),
               bough_shell_numbered_move_label(before, bough_record_moves(s->record)[ply]).text);
    }
}

/* Where cards are hidden, chance may have dealt them. */
static void tell_of_chance(session *s)
{
    for (; s->fresh_outcomes > 0; s->fresh_outcomes--) {
        uint32_t ply = bough_record_plies(s->record) - s->fresh_outcomes;
        if (!bough_shell_kit.game->redeal && !bough_shell_secret_plies(s->record))
            printf("Chance gives %s\n",
                   bough_shell_move_label(bough_record_state_at(s->record, ply),
                                          bough_record_moves(s->record)[ply], BOUGH_FOR_PEOPLE)
                       .text);
    }
}

static void let_engine_move(session *s)
{
    bough_line best = think(s, FINDING_MOVE);
    if (!bough_interrupted())
        play_move(s, best.move);
}

/* Nothing if there are more than `most`. */
static void list_moves(session *s, const char *heading, uint32_t most)
{
    const bough_move *moves;
    uint32_t count = 0;
    bool has_spaces = false;
    bough_record_legal_moves(s->record, &moves, &count, NULL);
    for (uint32_t i = 0; i < count; i++)
        has_spaces |=
            !!strchr(bough_shell_move_label(current(s), moves[i], BOUGH_FOR_PEOPLE).text, ' ');
    for (uint32_t i = 0; i < count && count <= most; i++)
        printf("%s%s%s", i ? has_spaces ? ", " : " " : heading,
               bough_shell_move_label(current(s), moves[i], BOUGH_FOR_PEOPLE).text,
               i + 1 < count ? "" : "\n");
}

static void show_fen(const session *s)
{
    if (bough_shell_kit.game->redeal)
        puts("That would show the hidden cards.");
    else if (bough_shell_secret_plies(s->record))
        puts("That would show a secret choice.");
    else if (bough_shell_needs("fen", bough_shell_kit.game->state_text, "state_text"))
        puts(bough_shell_fen_label(current(s)).text);
}

static void set_level(session *s, const char *text)
{
    uint64_t level;
    if (bough_parse_number(text, 1, BOUGH_MAX_LEVEL, &level))
        session_set_level(s, (uint32_t)level);
    else if (*text)
        printf("The level must be from 1 to %d.\n", BOUGH_MAX_LEVEL);
    printf(s->elo ? "Elo %u.\n" : "Level %u.\n", s->elo ? s->elo : s->level);
}

/* Two people have agreed before one of them types it. */
static void offer_draw(session *s)
{
    bool accepted = bough_shell_player_count() == 2;
    if (accepted && bough_session_people(s) < 2) {
        bough_line thought_of_it = think(s, WEIGHING_DRAW);
        accepted = bough_session_accepts_draw(s, &thought_of_it);
    }
    if (accepted)
        bough_session_stop(s, BY_AGREEMENT, NOBODY);
    else
        puts(bough_shell_player_count() == 2 ? "The draw is declined."
                                             : "Only two players can agree a draw.");
}

static void print_saved(bough_error notice)
{
    printf("Saved.%s%s\n", notice.status ? " " : "", notice.message);
}

static void save(session *s, const char *path)
{
    bough_error error;
    if (!bough_shell_needs("save", keeps_games(), "extension, read_game and write_game"))
        return;
    if (!*path && !s->save_path[0])
        printf("Say where: save FILE\n");
    else if (*path ? bough_session_save_as(s, path, &error)
                   : bough_session_save(s, s->save_path, &error))
        print_saved(session_take_notice(s));
    else
        bough_complain("the game was not saved: %s", error.message);
}

static void try_move(session *s, const char *text)
{
    bough_move move;
    bough_error error;
    if (bough_shell_read_move(current(s), bough_shell_without_number(text), &move, &error))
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
    DRAW,
    HELP,
    QUESTION,
    QUIT,
    EXIT
};

/* A game may call a move "go" or "flip". */
static bool spells_a_move(const session *s, const char *line)
{
    bough_move move;
    return !bough_shell_read_move(current(s), line, &move, NULL) &&
           bough_find_choice(bough_shell_move_label(current(s), move, BOUGH_FOR_PEOPLE).text,
                             line) == 0;
}

/* Returns false to quit. */
static bool obey(session *s, const char *line)
{
    char word[16];
    size_t length = strcspn(line, " \t");
    const char *rest = line + length + strspn(line + length, " \t");
    snprintf(word, sizeof word, "%.*s", (int)length, line);
    int command = bough_find_choice(
        "moves|hint|go|undo|redo|board|fen|flip|level|save|new|resign|draw|help|?|quit|exit", word);
    /* clang-format off */
    switch (spells_a_move(s, line) ? -1 : command) {
    case MOVES:  list_moves(s, "", UINT32_MAX); break;
    case HINT:   printf("Try %s.\n", bough_shell_move_label(current(s), think(s, FINDING_HINT).move, BOUGH_FOR_PEOPLE).text); break;
    case GO:     let_engine_move(s); break;
    case UNDO:   puts(bough_session_undo(s) ? "Taken back." : "There is no move to take back."); break;
    case REDO:   puts(bough_session_redo(s) ? "Played again." : "There is no move to play again."); break;
    case BOARD:  bough_shell_print_position(s); break;
    case FEN:    show_fen(s); break;
    case FLIP:   session_flip(s); bough_shell_print_position(s); break;
    case LEVEL:  set_level(s, rest); break;
    case SAVE:   save(s, rest); break;
    case NEW:    bough_session_new_game(s); break;
    case RESIGN: bough_session_resign(s); break;
    case DRAW:   offer_draw(s); break;
    case HELP: case QUESTION: fputs(help, stdout); break;
    case QUIT: case EXIT: return false;
    default:     try_move(s, line);
    }
    /* clang-format on */
    return true;
}

static bool take_turn(session *s, bough_input *in)
{
    char prompt[TEXT_SIZE], answer[PATH_SIZE];
    if (!bough_shell_kit.board)
        list_moves(
            s, "Moves: ", bough_shell_kit.describe ? MOST_MOVES_OFFERED : 8 * MOST_MOVES_OFFERED);
    for (int player = 0; player < bough_shell_player_count() && s->clocks.allowance > 0; player++)
        printf("%s %s%s", bough_shell_player_name(player),
               bough_session_clock_label(s, player).text,
               player + 1 < bough_shell_player_count() ? ", " : "\n");
    snprintf(prompt, sizeof prompt,
             "%s to move%s%s:", bough_shell_player_name(bough_shell_mover_in(current(s))),
             bough_shell_is_forced(current(s), BOUGH_FORCED_TO_CAPTURE) ? " (must capture)" : "",
             bough_shell_is_forced(current(s), BOUGH_FORCED_BY_CHECK) ? " (in check)" : "");
    return ask(s, in, prompt, answer) && (!*answer || obey(s, answer));
}

void bough_shell_play_by_lines(session *s, bool ask_colour)
{
    bough_input *in = bough_input_open("-", NULL);
    if (!in)
        return;
    bool goes_on = !ask_colour || choose_colour(s, in);
    for (unsigned shown = s->version - 1; goes_on && !bough_interrupted() && !ferror(stdout);) {
        bough_session_tell_problem(s);
        tell_of_chance(s);
        if (bough_session_engine_is_to_move(s)) {
            let_engine_move(s);
            continue;
        }
        if (shown != s->version)
            bough_shell_print_position(s);
        shown = s->version;
        goes_on = !bough_session_is_over(s) && take_turn(s, in);
    }
    bough_input_close(in);
}
