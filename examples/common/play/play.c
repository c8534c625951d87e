/* play: sets a session up, hands it to the screen or to line mode, and saves it at the end. */
#include "common/play/session.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CASUAL_LEVEL = 4 };

/* Whoever sets the search's limits wants them to be what limits it. */
static uint32_t first_level(const settings *o)
{
    return (uint32_t)value_or(o->level, limits_the_search(o) ? BOUGH_MAX_LEVEL : CASUAL_LEVEL);
}

static bool begin(session *s)
{
    const settings *o = s->settings;
    bough_error error;
    if ((o->save && !session_may_replace(s, o->save, &error)) ||
        bough_transcript_create(NULL, &s->loaded, &error))
        return !complain("%s", error.message);
    if (o->resume ? !session_resume(s) : o->load && !session_load(s, o->load))
        return false;
    if (!s->record && !(s->record = record_from(o)))
        return false;
    session_draw_start(s);
    if (o->color.given || !o->resume)
        session_seat(s, (int)value_or(o->color, (uint64_t)mover_in(current(s))));
    snprintf(s->save_path, sizeof s->save_path, "%s", o->save ? o->save : "");
    if (o->moves)
        session_keep(s);
    s->engine = engine_from(o, current(s));
    return s->engine;
}

static void converse(session *s)
{
    const settings *o = s->settings;
    bool on_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    bool ask_colour = on_terminal && !o->color.given && !o->resume;
#if HAS_SCREEN
    if (on_terminal && !o->plain && play_on_screen(s, ask_colour))
        return;
#endif
    play_by_lines(s, ask_colour);
}

/* A game without a move is not worth an existing file. */
static bool save_on_leaving(session *s)
{
    bough_error error;
    bool is_empty = bough_record_plies(s->record) == 0 && s->version == 0;
    if (!s->settings->save || (is_empty && access(s->save_path, F_OK) == 0) ||
        session_save(s, s->save_path, &error))
        return true;
    complain("the game was not saved: %s", error.message);
    session_keep(s);
    if (!s->problem.status && s->kept_path[0])
        complain("it is kept in %s", s->kept_path);
    return false;
}

static int conclude(session *s)
{
    session_cancel(s);
    int status = save_on_leaving(s) ? s->status : EXIT_FAILED;
    if (s->problem.status)
        complain("%s", s->problem.message);
    if (s->notice.status)
        complain("%s", s->notice.message);
    if (!status && session_is_over(s) && s->kept_path[0] && !s->save_path[0] && !s->problem.status)
        complain("the game is kept in %s", s->kept_path);
    if (session_is_over(s))
        printf("%s\n", session_ending(s).text);
    else if (s->kept_path[0] && !s->problem.status && bough_record_plies(s->record) > 0)
        printf("To continue this game: %s play --resume\n", program_name);
    printf("%s\n", session_result(s));
    return status;
}

int run_play(const settings *s)
{
    if (s->resume + !!s->load + (s->fen || s->moves || s->starts.given) > 1)
        return usage_error("choose one of --resume, --load, and a position");
    session game = {.settings = s,
                    .opponent = *s,
                    .level = first_level(s),
                    .seed = value_or(s->seed, (uint64_t)(seconds_now() * 1e6)),
                    .resigned = NOBODY,
                    .unicode = wants_unicode() && !s->ascii};
    int status = EXIT_FAILED;
    if (begin(&game)) {
        catch_interrupts();
        outlive_closed_pipes();
        converse(&game);
        status = conclude(&game);
    }
    bough_engine_destroy(game.engine);
    bough_record_destroy(game.record);
    bough_transcript_destroy(game.loaded);
    free(game.undone);
    return status;
}
