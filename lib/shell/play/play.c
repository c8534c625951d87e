/* play: sets a session up, hands it to the screen or to line mode, and saves it at the end.
 * review needs the screen. */
#include "shell/play/session.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Whoever sets the search's limits wants them to be what limits it. */
static uint32_t first_level(const settings *o)
{
    return (uint32_t)value_or(o->level, limits_the_search(o) || !bough_shell_kit.level
                                            ? BOUGH_MAX_LEVEL
                                            : bough_shell_kit.level);
}

static bool begin(session *s)
{
    const settings *o = s->settings;
    bough_error error;
    if ((o->save && !bough_session_may_replace(s, o->save, &error)) ||
        bough_transcript_create(NULL, &s->loaded, &error))
        return !bough_complain("%s", error.message);
    /* The game is kept in the state folder all the same, so it can still be played. */
    if (o->save && strcmp(o->save, "-") != 0 && bough_check_output(o->save, &error))
        bough_complain("the game will not be saved: %s", error.message);
    if (o->resume ? !bough_session_resume(s) : o->load && !bough_session_load(s, o->load))
        return false;
    if (!s->record && !(s->record = bough_shell_record_from(o)))
        return false;
    bough_session_draw_start(s);
    if (o->color.given || !o->resume)
        bough_session_seat(s, (int)value_or(o->color, (uint64_t)bough_session_viewer(s)));
    snprintf(s->save_path, sizeof s->save_path, "%s", o->save ? o->save : "");
    if (o->moves)
        bough_session_keep(s);
    s->opponent.opens_by_own_book = !limits_the_search(&s->opponent) || !is_at_full_strength(s);
    s->engine = bough_shell_engine_from(&s->opponent, current(s));
    return s->engine;
}

static void converse(session *s)
{
    const settings *o = s->settings;
    bool ask_colour =
        is_on_terminal() && !o->color.given && !o->resume && bough_shell_player_count() > 1;
#if HAS_SCREEN
    bool fits_screen =
        bough_shell_kit.board && bough_shell_player_count() == 2 && !bough_shell_has_secrets();
    if (is_on_terminal() && fits_screen && !o->plain && bough_shell_play_on_screen(s, ask_colour))
        return;
#endif
    bough_shell_play_by_lines(s, ask_colour);
}

/* A game without a move is not worth an existing file. */
static bool save_on_leaving(session *s)
{
    bough_error error;
    bool is_empty = bough_record_plies(s->record) == 0 && s->version == 0;
    if (!s->settings->save || (is_empty && access(s->save_path, F_OK) == 0) ||
        bough_session_save(s, s->save_path, &error))
        return true;
    bough_complain("the game was not saved: %s", error.message);
    bough_session_keep(s);
    if (!s->problem.status && s->kept_path[0])
        bough_complain("it is kept in %s", s->kept_path);
    return false;
}

static int conclude(session *s)
{
    bough_session_cancel(s);
    bough_session_keep_on_leaving(s);
    int status = save_on_leaving(s) ? s->status : BOUGH_EXIT_FAILED;
    bough_session_tell_problem(s);
    if (s->problem.status && !s->settings->save)
        status = BOUGH_EXIT_FAILED;
    if (s->notice.status)
        bough_complain("%s", s->notice.message);
    if (!status && bough_session_is_over(s) && s->kept_path[0] && !s->save_path[0] &&
        !s->problem.status)
        bough_complain("the game is kept in %s", s->kept_path);
    if (bough_session_is_over(s))
        printf("%s\n", bough_session_ending(s).text);
    else if (s->kept_path[0] && !s->problem.status && bough_record_plies(s->record) > 0)
        printf("To continue this game: %s play --resume\n", bough_shell_program_name);
    printf("%s\n", bough_session_result(s).text);
    return status;
}

int bough_shell_run_play(const settings *s)
{
    if (s->resume + !!s->load + (s->fen || s->moves || s->starts.given) > 1)
        return bough_usage_error("choose one of --resume, --load, and a position");
    if (!bough_shell_needs("a game in a file", keeps_games() || !(s->resume || s->load || s->save),
                           "extension, read_game and write_game"))
        return BOUGH_EXIT_FAILED;
    session game = {.settings = s,
                    .opponent = *s,
                    .level = first_level(s),
                    .seed = value_or(s->seed, (uint64_t)(bough_shell_seconds_now() * 1e6)),
                    .elo = (uint32_t)s->elo.value,
                    .unicode = bough_wants_unicode() && !s->ascii};
    if (s->clocks && !bough_shell_read_clocks(s->clocks, false, &game.clocks))
        return bough_usage_error(
            "--clocks needs minutes, and perhaps seconds to add, as in 5+3; not \"%s\"", s->clocks);
    int status = BOUGH_EXIT_FAILED;
    if (begin(&game)) {
        bough_catch_interrupts();
        bough_shell_outlive_closed_pipes();
        converse(&game);
        status = conclude(&game);
    }
    bough_engine_destroy(game.engine);
    bough_record_destroy(game.record);
    bough_transcript_destroy(game.loaded);
    free(game.undone);
    return status;
}

int bough_shell_run_review(const settings *s)
{
    if (!bough_shell_needs("review",
                           bough_shell_kit.read_game && bough_shell_kit.board &&
                               bough_shell_is_plain_game(),
                           "read_game, a board, and two players without luck"))
        return BOUGH_EXIT_FAILED;
#if HAS_SCREEN
    if (is_on_terminal() && strcmp(s->operand, "-") != 0)
        return bough_shell_review_file(s);
#endif
    return bough_complain("review needs the board screen, on a terminal, and a file by name; "
                          "try replay --annotate %s",
                          s->operand);
}
