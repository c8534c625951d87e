/* play: sets a session up, hands it to the screen or to line mode, and saves it at the end. */
#include "common/play/session.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CASUAL_LEVEL = 4 };

/* Whoever sets the search's limits wants them to be what limits it. */
static uint32_t first_level(const settings *o)
{
    bool tuned =
        o->time.given || o->depth.given || o->nodes.given || o->clock.given || o->algorithm.given;
    return (uint32_t)value_or(o->level, tuned ? BOUGH_MAX_LEVEL : CASUAL_LEVEL);
}

static bool begin(session *s)
{
    const settings *o = s->settings;
    bough_error error;
    if (bough_transcript_create(NULL, &s->loaded, &error))
        return !complain("%s", error.message);
    if (o->resume ? !session_resume(s) : o->load && !session_load(s, o->load))
        return false;
    if (!s->record && !(s->record = record_from(o)))
        return false;
    if (o->color.given || !o->resume)
        session_seat(s, (int)value_or(o->color, (uint64_t)mover_in(current(s))));
    snprintf(s->save_path, sizeof s->save_path, "%s", o->save ? o->save : "");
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

static int conclude(session *s)
{
    int status = EXIT_DONE;
    bough_error error;
    session_cancel(s);
    session_keep(s);
    if (s->problem.status)
        complain("%s", s->problem.message);
    if (s->settings->save && s->save_path[0] && !session_save(s, s->save_path, &error))
        status = complain("the game was not saved: %s", error.message);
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
                    .level = first_level(s),
                    .seed = value_or(s->seed, (uint64_t)(seconds_now() * 1e6)),
                    .resigned = NOBODY,
                    .unicode = wants_unicode() && !s->ascii};
    int status = EXIT_FAILED;
    if (begin(&game)) {
        catch_interrupts();
        signal(SIGPIPE, SIG_IGN);
        converse(&game);
        status = conclude(&game);
    }
    bough_engine_destroy(game.engine);
    bough_record_destroy(game.record);
    bough_transcript_destroy(game.loaded);
    free(game.undone);
    return status;
}
