/* Draws the text around the board, in the terminal's own colours. */
#include "shell/play/screen.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_PANEL = 44, HEADING_ROWS = 6, MOST_CHOICES_NAMED = 7 };

int bough_shell_put(int y, int x, int width, const char *format, ...)
{
    char text[2 * PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bough_text_make_printable(text);
    int bytes = 0;
    while (text[bytes] && ((text[bytes] & 0xc0) == 0x80 || width-- > 0))
        bytes++;
    mvaddnstr(y, x, text, bytes);
    return bytes;
}

static void draw_player(const screen *v, int player, int y, int x, int width)
{
    const session *s = v->session;
    bool to_move = bough_shell_mover_in(current(s)) == player && !bough_session_is_over(s);
    const char *name = bough_session_recorded_name(s, player);
    char who[32] = "you";
    if (!s->is_person[player])
        snprintf(who, sizeof who, s->elo ? "Bough, Elo %u" : "Bough, level %u",
                 s->elo ? s->elo : s->level);
    label clock = bough_session_clock_label(s, player);
    int clock_width = (int)strlen(clock.text);
    attrset(to_move ? A_BOLD : A_NORMAL);
    bough_shell_put(y, x, width - clock_width - !!clock_width, "%c %s: %s", to_move ? '>' : ' ',
                    bough_shell_player_name(player), name ? name : who);
    bough_shell_put(y, x + width - clock_width, clock_width, "%s", clock.text);
    attrset(A_NORMAL);

    char taken[BOUGH_MAX_PIECES * 24] = "";
    char *end = taken;
    for (int piece = BOUGH_MAX_PIECES; piece > 0; piece--) {
        int count = v->captured[!player][piece];
        const bough_piece *look = bough_shell_piece_look(piece);
        if (count > 0)
            end += s->unicode && look->symbols[!player]
                       ? sprintf(end, " %.8s", look->symbols[!player])
                       : sprintf(end, " %c", look->letters[!player]);
        if (count > 1)
            end += sprintf(end, "x%d", count);
    }
    bough_shell_put(y + 1, x, width, "%s%s", *taken ? "  took" : "", taken);
}

/* For a game that does not number its moves: the last plies that fit, with who made each. */
static void draw_plies(const screen *v, int y, int x, int width, int rows)
{
    const bough_record *record = v->session->record;
    uint32_t plies = bough_record_plies(record);
    for (uint32_t ply = plies > (uint32_t)rows ? plies - (uint32_t)rows : 0; ply < plies; ply++) {
        const void *state = bough_record_state_at(record, ply);
        bough_shell_put(
            y++, x, width, "%3u. %s %s", ply + 1,
            bough_shell_player_name(bough_shell_mover_in(state)),
            bough_shell_move_label(state, bough_record_moves(record)[ply], BOUGH_FOR_PEOPLE).text);
    }
}

/* Two plies to a row, and as many of the last rows as fit. */
static void draw_moves(const screen *v, int y, int x, int width, int rows)
{
    const bough_record *record = v->session->record;
    int plies = (int)bough_record_plies(record);
    int second = 0;
    bough_shell_kit.move_number(bough_record_state_at(record, 0), &second);
    int offset = second != 0;
    int hidden = (plies + offset + 1) / 2 - rows;
    hidden = hidden > 0 ? hidden : 0;
    int column = (width - 5) / 2 < 12 ? (width - 5) / 2 : 12;
    for (int ply = hidden ? 2 * hidden - offset : 0; ply < plies; ply++) {
        const void *state = bough_record_state_at(record, (uint32_t)ply);
        int row = y + (ply + offset) / 2 - hidden;
        bough_shell_put(row, x, 5, "%3u.", bough_shell_kit.move_number(state, &second));
        bough_shell_put(
            row, x + 5 + second * column, column - !second, "%s",
            bough_shell_move_label(state, bough_record_moves(record)[ply], BOUGH_FOR_PEOPLE).text);
    }
}

void bough_shell_draw_move_list(const screen *v, int y, int x, int width, int rows)
{
    if (rows > 0)
        (bough_shell_kit.move_number ? draw_moves : draw_plies)(v, y, x, width, rows);
}

/* What a lower level thinks is blurred, and would give its plans away. */
void bough_shell_draw_analysis(const screen *v, int y, int x, int width, int rows)
{
    const session *s = v->session;
    const bough_line *line = &v->analysis;
    bool is_moving = s->thinking == FINDING_MOVE;
    bool is_shown = v->shows_analysis && (!is_moving || is_at_full_strength(s));
    if (line->depth == 0 || !(is_shown || is_moving))
        return;
    attrset(A_BOLD);
    bough_shell_put(y, x, width, "%s, depth %u", is_moving ? "Thinking" : "Analysis", line->depth);
    attrset(A_NORMAL);
    if (!is_shown)
        return;
    bough_shell_put(
        y + 1, x, width, "%s: %s", bough_shell_player_name(0),
        bough_shell_score_label(line, bough_shell_mover_in(current(s)) == 0 ? 1 : -1).text);
    void *at = bough_shell_copy_state(current(s));
    int row = 2;
    int used = 0;
    for (uint32_t i = 0; i < line->length; i++) {
        label move = bough_shell_move_label(at, line->moves[i], BOUGH_FOR_PEOPLE);
        if (used + (int)strlen(move.text) > width) {
            used = 0;
            row++;
        }
        if (row >= rows)
            break;
        bough_shell_put(y + row, x + used, width - used, "%s", move.text);
        used += (int)strlen(move.text) + 1;
        bough_shell_play_on(at, line->moves[i]);
    }
    free(at);
}

int bough_shell_panel_width(const screen *v)
{
    int room = COLS - bough_shell_board_columns(v) - 2;
    return room < WIDEST_PANEL ? room : WIDEST_PANEL;
}

void bough_shell_draw_panel(const screen *v)
{
    int x = bough_shell_board_columns(v) + 2;
    int width = bough_shell_panel_width(v);
    int height = LINES - FOOTER_ROWS;
    int top_player = !v->session->flipped;
    if (width < 12)
        return;
    attrset(A_BOLD);
    const char *name = bough_shell_game_of(current(v->session))->name;
    bough_shell_put(0, x, width, "Bough %s", name ? name : bough_shell_kit_name());
    draw_player(v, top_player, 1, x, width);
    draw_player(v, !top_player, 3, x, width);
    bool has_analysis = height >= HEADING_ROWS + ANALYSIS_ROWS + 3;
    int rows = height - HEADING_ROWS - has_analysis * (ANALYSIS_ROWS + 1);
    bough_shell_draw_move_list(v, HEADING_ROWS, x, width, rows);
    if (has_analysis)
        bough_shell_draw_analysis(v, height - ANALYSIS_ROWS, x, width, ANALYSIS_ROWS);
}

static label status_of(const screen *v)
{
    const session *s = v->session;
    label l;
    if (bough_session_is_over(s))
        snprintf(l.text, sizeof l.text, "%s  %s%s", bough_session_ending(s).text,
                 bough_session_result(s).text,
                 bough_shell_is_plain_game() ? "  Press Enter to review the game." : "");
    else if (v->picked.length > 1 && v->question == NO_QUESTION)
        snprintf(l.text, sizeof l.text, "Go on: the %s must be finished.",
                 v->picked.victim_count ? "capture" : "move");
    else
        snprintf(l.text, sizeof l.text, "%s to move%s%s.",
                 bough_shell_player_name(bough_shell_mover_in(current(s))),
                 bough_shell_is_forced(current(s), BOUGH_FORCED_TO_CAPTURE) ? ", and must capture"
                                                                            : "",
                 bough_shell_is_forced(current(s), BOUGH_FORCED_BY_CHECK) ? ", in check" : "");
    return l;
}

/* "k(n)ight" */
static int write_with_key(char *out, const char *name, int key)
{
    const char *at = strchr(name, key);
    return at ? sprintf(out, "%.*s(%c)%.12s", (int)(at - name) % 12, name, key, at + 1)
              : sprintf(out, "(%c) %.12s", key, name);
}

static label colour_prompt(void)
{
    label l = {"Play "};
    char *end = l.text + strlen(l.text);
    for (int player = 0; player < 2; player++) {
        label name = bough_shell_choice_name(bough_shell_player_choices(false).text, player);
        end += write_with_key(end, name.text, name.text[0]);
        end += sprintf(end, "%s", player ? ", (2) both sides, or (0) only watch? " : ", ");
    }
    return l;
}

static label piece_prompt(const screen *v)
{
    int pieces[MOST_CHOICES_NAMED];
    int count = 0;
    for (int piece = BOUGH_MAX_PIECES; piece > 0 && count < MOST_CHOICES_NAMED; piece--)
        if (bough_shell_way_to_choose(v, piece))
            pieces[count++] = piece;
    label l = {"Promote to "};
    char *end = l.text + strlen(l.text);
    for (int i = 0; i < count; i++) {
        end += write_with_key(end, bough_shell_piece_look(pieces[i])->name,
                              letter_to_choose(pieces[i]));
        end += sprintf(end, "%s", i + 2 < count ? ", " : i + 1 < count ? " or " : "? ");
    }
    return l;
}

static label prompt_of(const screen *v)
{
    static const label prompts[] = {[NO_QUESTION] = {"Move: "},
                                    [WHICH_FILE] = {"Save to: "},
                                    [WHICH_LEVEL] = {"Level, 1 to 9, or 0 for 10? "},
                                    [REALLY_QUIT] = {"Quit? (y/n) "},
                                    [REALLY_NEW] = {"New game? (y/n) "},
                                    [REALLY_RESIGN] = {"Resign? (y/n) "},
                                    [REALLY_MOVE] = {"Let Bough move for you? (y/n) "},
                                    [WHETHER_DRAW] = {"A draw is offered. Accept it? (y/n) "}};
    if (v->question == WHICH_COLOUR)
        return colour_prompt();
    return v->question == WHICH_PIECE ? piece_prompt(v) : prompts[v->question];
}

/* The kit's description, on one line. */
static label remark_of(const session *s)
{
    label l = {""};
    if (bough_shell_kit.describe)
        bough_shell_kit.describe(current(s), bough_session_viewer(s), l.text, sizeof l.text);
    for (char *end; (end = strchr(l.text, '\n'));)
        *end = ' ';
    bough_text_make_printable(l.text);
    return l;
}

void bough_shell_draw_footer(const screen *v)
{
    label prompt = prompt_of(v);
    const bough_error *problem = &v->session->problem;
    int y = LINES - FOOTER_ROWS;
    attrset(A_BOLD);
    if (v->message[0])
        bough_shell_put(y, 0, COLS, "%s", v->message);
    else
        bough_shell_put(y, 0, COLS, "%s  %s", status_of(v).text,
                        problem->status ? problem->message : remark_of(v->session).text);
    attrset(A_DIM);
    bough_shell_put(y + 2, 0, COLS - 1,
                    "? help  t hint  i analysis  u undo  y redo  v flip  = draw  s save  q quit");
    attrset(A_NORMAL);
    int overflow = (int)(strlen(prompt.text) + strlen(v->typed)) - COLS + 1;
    bough_shell_put(y + 1, 0, COLS - 1, "%s%s", prompt.text,
                    v->typed +
                        (overflow > 0 && (size_t)overflow < strlen(v->typed) ? overflow : 0));
}

void bough_shell_draw_help(void)
{
    const char *const lines[] = {
        "To move, do one of these:",
        "  type the move and press Enter",
        "  go to a piece with the arrow keys, press Enter, and likewise its target",
        "  click the piece and then its target, or drag it",
        "A multiple capture goes hop by hop. Escape takes back what you have entered.",
        "",
        "Marks:  < the chosen piece    * where it may go    x taken so far",
        "        ! in check, or must capture    ? the hint",
        "",
        "  t  hint          m  move now: hurry the engine, or let it move for you",
        "  u  undo          l  set the level",
        "  y  redo          s  save",
        "  v  flip          n  new game",
        "  i  analysis      =  offer a draw",
        "  r  resign        q  quit",
        "If one of these letters begins a legal move, use its capital.",
        "",
        keeps_games() ? "An unfinished game is kept after every move; --resume continues it." : "",
        "",
        "Press any key."};
    for (int y = 0; y < (int)COUNT_OF(lines); y++)
        bough_shell_put(y, 1, COLS - 2, "%s", lines[y]);
}
