/* The review screen's loop and keys, for a game just played or the games of a file. */
#include "shell/play/review.h"

#include <inttypes.h>
#include <stdlib.h>

enum { ESCAPE = 27, GRAPH_MS = 25, GRAPH_PLIES_AT_ONCE = 4 };

static void show_step(review *r, size_t at)
{
    session *s = r->view->session;
    if (at == r->at)
        return;
    bough_session_cancel(s);
    r->at = at;
    bough_shell_go_to_step(r->game, r->steps, at, s->record);
    s->version++;
}

static size_t end_of_line(const review *r)
{
    size_t at = r->at;
    while (r->steps[at].next)
        at = r->steps[at].next;
    return at;
}

static size_t back_on_main_line(const review *r)
{
    size_t at = r->at;
    while (r->steps[at].ply > r->steps[at].main_ply)
        at = r->steps[at].before;
    return at;
}

static void press(review *r, int key)
{
    const step *here = &r->steps[r->at];
    r->view->message[0] = '\0';
    /* clang-format off */
    switch (key) {
    case KEY_RIGHT: case ' ': show_step(r, here->next ? here->next : r->at); break;
    case KEY_LEFT:            show_step(r, here->before); break;
    case KEY_UP:
    case KEY_DOWN:            show_step(r, bough_shell_neighbour_of(r->steps, r->at, key == KEY_DOWN)); break;
    case KEY_HOME: case '<':  show_step(r, 0); break;
    case KEY_END: case '>':   show_step(r, end_of_line(r)); break;
    case 'm':                 show_step(r, back_on_main_line(r)); break;
    case 'n': case KEY_NPAGE: r->turn_of_page = r->number > 0; break;
    case 'p': case KEY_PPAGE: r->turn_of_page = -(r->number > 1); break;
    case 'v':                 session_flip(r->view->session); break;
    case 'q': case ESCAPE:    r->view->quits = true; break;
    default: break;
    }
    /* clang-format on */
}

/* The graph comes first, a little at a time so that the keys still answer. */
static void attend_to_graph(review *r)
{
    session *s = r->view->session;
    bough_search search = {.size = sizeof search, .milliseconds = GRAPH_MS};
    bough_error error;
    for (int i = 0; i < GRAPH_PLIES_AT_ONCE && r->appraisal.unknown > 0; i++)
        if (bough_shell_appraise_next(&r->appraisal, s->engine, s->record, search, &error))
            exit(bough_complain("%s", error.message));
    bough_shell_go_to_step(r->game, r->steps, r->at, s->record);
}

static void run(review *r)
{
    screen *v = r->view;
    while (bough_shell_may_go_on(v) && !r->turn_of_page) {
        bough_shell_refresh_gestures(v);
        if (r->appraisal.unknown == 0)
            bough_shell_attend_to_analysis(v);
        if (bough_shell_begin_drawing(v))
            bough_shell_draw_review(r);
        refresh();
        int key = bough_shell_next_key(r->appraisal.unknown > 0 || v->session->thinking != IDLE);
        if (key != ERR)
            press(r, key);
        else if (r->appraisal.unknown > 0)
            attend_to_graph(r);
    }
}

/* It borrows the engine, the looks and the message of `outer`. Returns the turn of the page. */
static int review_game(const screen *outer, const bough_transcript *game, uint64_t number)
{
    const session *lender = outer->session;
    session s = {.engine = lender->engine,
                 .is_person = {true, true},
                 .flipped = lender->flipped,
                 .unicode = lender->unicode};
    bough_error error;
    if (bough_record_create(bough_shell_game_of(bough_shell_start_of(game)),
                            bough_shell_start_of(game), NULL, &s.record, &error))
        exit(bough_complain("%s", error.message));
    screen view = bough_shell_screen_of(&s);
    view.coloured = outer->coloured;
    view.shows_analysis = true;
    bough_shell_say(&view, "%s", outer->message);
    review r = {&view, game, number, bough_shell_steps_of(game),
                .appraisal = bough_shell_appraisal_of(game)};
    run(&r);
    bough_session_cancel(&s);
    bough_record_destroy(s.record);
    free(r.appraisal.opinions);
    free(r.steps);
    free(view.ways);
    return r.turn_of_page;
}

void bough_shell_review_own_game(const screen *v)
{
    bough_transcript *game;
    bough_error error;
    bough_session_cancel(v->session);
    if (bough_session_transcribe(v->session, &game, &error))
        exit(bough_complain("%s", error.message));
    review_game(v, game, 0);
    bough_transcript_destroy(game);
}

/* The games of a file, of which one is held at a time. */
typedef struct game_file {
    const settings *options;
    bough_transcript *game;
    uint64_t number;
    bough_error error;
    analyst analyst;
} game_file;

static int read_numbered_game(const settings *options, bough_input *in, bough_transcript *scratch,
                              void *user)
{
    game_file *f = user;
    bough_error reason;
    bough_status status = BOUGH_OK;
    uint64_t read = 0;
    bough_reader_listen(in->reader, NULL, NULL);
    while (read < f->number && status != BOUGH_END)
        status = bough_shell_kit.read_game(in->reader, variant_in(options),
                                           ++read == f->number ? f->game : scratch, &reason);
    f->error.status = BOUGH_OK;
    if (status == BOUGH_END)
        bough_fail(&f->error, status, "%s has no game %" PRIu64, in->name, f->number);
    else if (status)
        bough_fail(&f->error, status, "%s: game %" PRIu64 ": %s", in->name, read, reason.message);
    return BOUGH_EXIT_DONE;
}

static bool take_game(game_file *f, uint64_t number)
{
    f->number = number;
    return bough_shell_with_file(f->options, f->options->operand, read_numbered_game, f) ==
               BOUGH_EXIT_DONE &&
           !f->error.status && bough_analyst_begin(&f->analyst, bough_shell_start_of(f->game));
}

/* Bad games are passed over. At either end of the file, the same game stays. */
static bool switch_game(screen *v, game_file *f, int direction)
{
    uint64_t from = f->number;
    v->message[0] = '\0';
    for (uint64_t number = from + (uint64_t)direction; number > 0; number += (uint64_t)direction) {
        if (take_game(f, number))
            return true;
        bough_shell_say(v, "%s", f->error.message);
        if (f->error.status != BOUGH_ERROR_INPUT && f->error.status != BOUGH_ERROR_ILLEGAL_MOVE)
            break;
    }
    return take_game(f, from);
}

static void browse(screen *v, void *user)
{
    game_file *f = user;
    int direction;
    do {
        v->session->engine = f->analyst.engine;
        direction = review_game(v, f->game, f->number);
    } while (direction && switch_game(v, f, direction));
}

int bough_shell_review_file(const settings *options)
{
    game_file f = {.options = options, .analyst.settings = options};
    int status = BOUGH_EXIT_FAILED;
    if (!bough_transcript_create(NULL, &f.game, &f.error) &&
        take_game(&f, value_or(options->game, 1))) {
        session s = {.unicode = bough_wants_unicode() && !options->ascii};
        bough_catch_interrupts();
        status = bough_shell_with_terminal(&(screen){.session = &s}, browse, &f)
                     ? BOUGH_EXIT_DONE
                     : bough_complain("this terminal cannot show the board");
    } else if (f.error.status) {
        bough_complain("%s", f.error.message);
    }
    bough_analyst_end(&f.analyst);
    bough_transcript_destroy(f.game);
    return status;
}
