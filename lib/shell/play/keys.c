/* What the keys and the mouse do. */
#include "shell/play/screen.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

enum { ESCAPE = 27, DELETE = 127, LONGEST_TYPED_MOVE = 100, MOST_MOUSE_EVENTS = 8 };

void bough_shell_say(screen *v, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(v->message, sizeof v->message, format, arguments);
    va_end(arguments);
    bough_text_make_printable(v->message);
}

static bool is_enter(int key)
{
    return key == '\n' || key == '\r' || key == KEY_ENTER;
}

static bool is_backspace(int key)
{
    return key == KEY_BACKSPACE || key == DELETE || key == '\b';
}

static void edit(screen *v, int key, size_t longest)
{
    size_t length = strlen(v->typed);
    if (is_backspace(key)) {
        while (length > 0 && (v->typed[--length] & 0xc0) == 0x80)
            continue;
    } else if (key == ('u' & 31)) {
        length = 0;
    } else if (key >= ' ' && key < 256 && length < longest) {
        v->typed[length++] = (char)key;
    }
    v->typed[length] = '\0';
}

static bool check_turn(screen *v)
{
    if (!bough_shell_person_may_move(v))
        bough_shell_say(v, "%s",
                        bough_session_is_over(v->session)
                            ? "The game is over: n starts a new one, u goes back."
                            : "It is the engine's turn: m makes it move now.");
    return bough_shell_person_may_move(v);
}

static void submit_move(screen *v)
{
    bough_move move;
    bough_error error;
    if (check_turn(v)) {
        if (bough_shell_read_move(current(v->session), bough_shell_without_number(v->typed), &move,
                                  &error))
            bough_shell_say(v, "%s", error.message);
        else
            bough_shell_make_move(v, move, true);
    }
    v->typed[0] = '\0';
}

/* The cursor first appears on the player's side of the board. */
static void move_cursor(screen *v, int right, int up)
{
    int sign = v->session->flipped ? -1 : 1;
    bough_spot next = {v->cursor.file + sign * right, v->cursor.rank + sign * up};
    if (!v->cursor_is_shown)
        next = spot_shown_at(v->session, v->size.rank - 1 - (v->size.rank > 1), v->size.file / 2);
    if (next.file >= 0 && next.file < v->size.file && next.rank >= 0 && next.rank < v->size.rank)
        v->cursor = next;
    v->cursor_is_shown = true;
}

static void choose_at_cursor(screen *v)
{
    if (!v->cursor_is_shown)
        move_cursor(v, 0, 0);
    else if (check_turn(v))
        bough_shell_pick_square(v, v->cursor);
}

/* Letting go over a target finishes a drag; any other release means nothing. */
static void use_mouse(screen *v, MEVENT event)
{
    bough_spot at;
    if (v->question != NO_QUESTION || !bough_shell_spot_under(v, event.y, event.x, &at))
        return;
    bool drops = (event.bstate & BUTTON1_RELEASED) && v->picked.length > 0 &&
                 bough_shell_is_next_square(v, at);
    if (!(event.bstate & (BUTTON1_PRESSED | BUTTON1_CLICKED)) && !drops)
        return;
    v->message[0] = '\0';
    v->cursor = at;
    if (check_turn(v))
        bough_shell_pick_square(v, at);
}

/* Events that arrive together come as one key, and are handed out last first. */
static void use_mouse_events(screen *v)
{
    MEVENT events[MOST_MOUSE_EVENTS];
    int count = 0;
    while (count < MOST_MOUSE_EVENTS && getmouse(&events[count]) == OK)
        count++;
#ifdef PDCURSES
    count = count > 0; /* it has a key for each event, and hands that one out again and again */
#endif
    while (count-- > 0)
        use_mouse(v, events[count]);
}

/* Offers the last name used, or else one that no file has. */
static void ask_for_file(screen *v)
{
    if (!keeps_games()) {
        bough_shell_say(v, "This game has no file format to be saved in.");
        return;
    }
    v->question = WHICH_FILE;
    snprintf(v->typed, sizeof v->typed, "%s", v->session->save_path);
    for (int n = 1; !v->session->save_path[0] && (n == 1 || access(v->typed, F_OK) == 0); n++)
        snprintf(v->typed, sizeof v->typed, "%s-%d.%s", bough_shell_kit_name(), n,
                 bough_shell_kit.extension);
}

static void hurry(screen *v)
{
    session *s = v->session;
    if (s->thinking != IDLE && s->thinking != ANALYSING)
        bough_engine_stop(s->engine);
    else if (bough_shell_person_may_move(v))
        v->question = REALLY_MOVE;
    else if (!bough_session_is_over(s))
        bough_session_think(s, FINDING_MOVE);
}

static void ask_for_hint(screen *v)
{
    if (check_turn(v))
        bough_session_think(v->session, FINDING_HINT);
}

static void offer_draw(screen *v)
{
    if (!check_turn(v))
        return;
    if (bough_session_people(v->session) < 2)
        bough_session_think(v->session, WEIGHING_DRAW);
    else
        v->question = WHETHER_DRAW;
}

static void switch_analysis(screen *v)
{
    v->shows_analysis = !v->shows_analysis;
    v->is_analysed = false;
    if (v->session->thinking == ANALYSING)
        bough_session_cancel(v->session);
}

static bool begins_a_move(const screen *v, int key)
{
    const bough_move *moves;
    uint32_t count = 0;
    bough_record_legal_moves(v->session->record, &moves, &count, NULL);
    while (count-- > 0)
        if (bough_shell_move_label(current(v->session), moves[count], BOUGH_FOR_PEOPLE).text[0] ==
            key)
            return true;
    return false;
}

/* Where a command's letter begins a legal move, the command takes the capital. */
static int command_key(const screen *v, int key)
{
    if (key >= 'A' && key <= 'Z' && begins_a_move(v, key - 'A' + 'a'))
        return key - 'A' + 'a';
    return begins_a_move(v, key) ? 0 : key;
}

/* False if the key is not a command. */
static bool run_command(screen *v, int key)
{
    session *s = v->session;
    /* clang-format off */
    switch (key) {
    case '?': case KEY_F(1): v->question = READING_HELP; break;
    case 't': ask_for_hint(v); break;
    case 'i': switch_analysis(v); break;
    case '=': offer_draw(v); break;
    case 'u': bough_shell_say(v, "%s", bough_session_undo(s) ? "Taken back." : "There is no move to take back."); break;
    case 'y': bough_shell_say(v, "%s", bough_session_redo(s) ? "Played again." : "There is no move to play again."); break;
    case 'v': session_flip(s); break;
    case 'm': hurry(v); break;
    case 'l': v->question = WHICH_LEVEL; break;
    case 's': ask_for_file(v); break;
    case 'n': v->question = REALLY_NEW; break;
    case 'r': v->question = REALLY_RESIGN; break;
    case 'q': v->question = REALLY_QUIT; break;
    default: return false;
    }
    /* clang-format on */
    return true;
}

/* People type the commands of line mode here too. These are their keys. */
static const struct word {
    const char *text;
    char key;
} words[] = {{"undo", 'u'}, {"redo", 'y'}, {"hint", 't'},   {"help", '?'},
             {"flip", 'v'}, {"draw", '='}, {"save", 's'},   {"level", 'l'},
             {"new", 'n'},  {"quit", 'q'}, {"resign", 'r'}, {"go", 'm'}};

static void submit_level(screen *v, const char *number)
{
    uint64_t level;
    if (bough_parse_number(number, 1, BOUGH_MAX_LEVEL, &level))
        session_set_level(v->session, (uint32_t)level);
    else
        bough_shell_say(v, "The level must be from 1 to %d.", BOUGH_MAX_LEVEL);
    v->typed[0] = '\0';
}

static const char level_prefix[] = "level ";

static void submit(screen *v)
{
    bough_move move;
    if (strncmp(v->typed, level_prefix, strlen(level_prefix)) == 0) {
        submit_level(v, v->typed + strlen(level_prefix));
        return;
    }
    for (const struct word *w = words; w < words + COUNT_OF(words); w++)
        if (strcmp(v->typed, w->text) == 0 &&
            bough_shell_read_move(current(v->session), v->typed, &move, NULL)) {
            v->typed[0] = '\0';
            run_command(v, w->key);
            return;
        }
    submit_move(v);
}

/* False if the key is not a command. */
static bool begin_command(screen *v, int key)
{
    if (!run_command(v, key))
        return false;
    for (const struct word *w = words; w < words + COUNT_OF(words); w++)
        if (w->key == key && w->text[0] == key && !strchr("nr", key)) {
            v->word = w->text;
            v->letters = 1;
        }
    return true;
}

static void press_on_board(screen *v, int key)
{
    if (key == KEY_LEFT || key == KEY_RIGHT || key == KEY_UP || key == KEY_DOWN)
        move_cursor(v, (key == KEY_RIGHT) - (key == KEY_LEFT), (key == KEY_UP) - (key == KEY_DOWN));
    else if (v->typed[0] && is_enter(key))
        submit(v);
    else if (is_enter(key) && bough_session_is_over(v->session) && bough_shell_is_plain_game())
        bough_shell_review_own_game(v);
    else if (!v->typed[0] && (is_enter(key) || key == ' '))
        choose_at_cursor(v);
    else if (v->typed[0] || !begin_command(v, command_key(v, key)))
        edit(v, key, LONGEST_TYPED_MOVE);
}

/* Any letter or digit but a yes or a no shows that the command's letter began a move. */
static void confirm(screen *v, question asked, int key)
{
    if (key == 'y' || is_enter(key) || (asked == REALLY_QUIT && key == 'q')) {
        v->quits = asked == REALLY_QUIT;
        if (asked == REALLY_NEW)
            bough_session_new_game(v->session);
        if (asked == REALLY_RESIGN && !bough_session_resign(v->session))
            bough_shell_say(v, "There is nothing to resign.");
        if (asked == REALLY_MOVE && bough_shell_person_may_move(v))
            bough_session_think(v->session, FINDING_MOVE);
    } else if (key > 0 && key < DELETE && isalnum(key) && key != 'n') {
        snprintf(v->typed, sizeof v->typed, "%c%c", "qnrm"[asked - REALLY_QUIT], key);
    }
}

static void answer_colour(screen *v, int key)
{
    const char choices[] = {(char)(bough_shell_player_name(0)[0] | ' '),
                            (char)(bough_shell_player_name(1)[0] | ' '), '2', '0', '\0'};
    const char *choice = key > 0 && key < DELETE ? strchr(choices, key | ' ') : NULL;
    v->quits = key == 'q';
    if (choice)
        bough_session_seat(v->session, (int)(choice - choices));
    if (choice || is_enter(key))
        v->question = NO_QUESTION;
}

static void answer_file(screen *v, int key)
{
    bough_error error;
    if (!is_enter(key) || !v->typed[0] || strcmp(v->typed, "-") == 0) {
        edit(v, key, sizeof v->typed - 1);
        return;
    }
    if (bough_session_save_as(v->session, v->typed, &error))
        bough_shell_say(v, "Saved to %s. %s", v->typed, session_take_notice(v->session).message);
    else
        bough_shell_say(v, "Not saved: %s", error.message);
    v->typed[0] = '\0';
    v->question = NO_QUESTION;
}

static void answer_with_one_key(screen *v, int key)
{
    question asked = v->question;
    v->question = NO_QUESTION;
    if (asked == WHICH_LEVEL && key >= '0' && key <= '9')
        session_set_level(v->session, key == '0' ? BOUGH_MAX_LEVEL : (uint32_t)(key - '0'));
    else if (asked == WHETHER_DRAW && key == 'y' && !bough_session_is_over(v->session))
        bough_session_stop(v->session, BY_AGREEMENT, NOBODY);
    else if (asked >= REALLY_QUIT && asked <= REALLY_MOVE)
        confirm(v, asked, key);
}

static void obey_key(screen *v, int key)
{
    if (key == KEY_MOUSE) {
        use_mouse_events(v);
        return;
    }
    v->message[0] = '\0';
    if (key == ESCAPE) {
        v->question = NO_QUESTION;
        v->typed[0] = '\0';
        v->picked.length = v->picked.victim_count = 0;
    } else if (v->question == NO_QUESTION) {
        press_on_board(v, key);
    } else if (v->question == WHICH_COLOUR) {
        answer_colour(v, key);
    } else if (v->question == WHICH_FILE) {
        answer_file(v, key);
    } else if (v->question == WHICH_PIECE) {
        bough_shell_pick_piece(v, is_enter(key) ? 0 : key & DELETE);
    } else {
        answer_with_one_key(v, key);
    }
}

/* After "save " and "level " comes the answer that their keys would ask for. */
static void begin_operand(screen *v)
{
    snprintf(v->typed, sizeof v->typed, "%s", v->question == WHICH_LEVEL ? level_prefix : "");
    v->question = v->question == WHICH_LEVEL ? NO_QUESTION : v->question;
}

/* The "u" of "undo" has done the work, so the rest of the word is held back. Letters that turn out
 * to be something else count after all. */
void bough_shell_press_key(screen *v, int key)
{
    const char *word = v->word;
    size_t letters = v->letters;
    if (word && word[letters] && key == word[letters]) {
        v->letters++;
        return;
    }
    v->word = NULL;
    for (size_t i = 1; word && word[letters] && i < letters; i++)
        obey_key(v, word[i]);
    bool is_whole = word && !word[letters];
    if (is_whole && key == ' ')
        begin_operand(v);
    else if (!is_whole || !is_enter(key))
        obey_key(v, key);
}
