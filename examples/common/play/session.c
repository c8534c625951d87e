#include "common/play/session.h"

#include <stdlib.h>

enum { DEFAULT_MS = 1000, HINT_MS = 400 };

void session_seat(session *s, int people)
{
    s->is_person[WHITE] = people == PERSON_WHITE || people == PERSON_BOTH;
    s->is_person[BLACK] = people == PERSON_BLACK || people == PERSON_BOTH;
    s->flipped = people == PERSON_BLACK;
}

static bough_outcome outcome_of(const session *s)
{
    bough_outcome outcome = {.size = sizeof outcome};
    bough_record_outcome(s->record, &outcome, NULL);
    if (s->resigned != NOBODY)
        outcome.winner = !s->resigned;
    return outcome;
}

bool session_is_over(const session *s)
{
    return s->resigned != NOBODY || outcome_of(s).ending;
}

bool session_engine_is_to_move(const session *s)
{
    return !s->is_person[mover_in(current(s))] && !session_is_over(s);
}

const char *session_result(const session *s)
{
    return session_is_over(s) ? kit.result_text(current(s), outcome_of(s).winner) : "*";
}

label session_ending(const session *s)
{
    bough_outcome outcome = outcome_of(s);
    const char *rule = "resignation";
    if (s->resigned == NOBODY)
        rule = outcome.ending == BOUGH_ENDING_REPETITION
                   ? "threefold repetition"
                   : kit.ending_text(current(s), outcome.ending);
    label l;
    if (outcome.winner == NOBODY)
        snprintf(l.text, sizeof l.text, "Draw by %s.", rule);
    else
        snprintf(l.text, sizeof l.text, "%s wins by %s.", player_name(outcome.winner), rule);
    return l;
}

static void changed(session *s)
{
    s->version++;
    session_keep(s);
}

static void advance(session *s, bough_move move)
{
    bough_error error;
    if (bough_record_play(s->record, move, &error))
        exit(complain("%s", error.message));
}

void session_play(session *s, bough_move move)
{
    session_cancel(s);
    advance(s, move);
    s->undone_count = 0;
    changed(s);
}

static bool is_persons_turn_at(const session *s, uint32_t ply)
{
    return s->is_person[mover_in(bough_record_state_at(s->record, ply))];
}

bool session_undo(session *s)
{
    uint32_t plies = bough_record_plies(s->record);
    uint32_t target = plies;
    while (s->resigned == NOBODY && target > 0 && !is_persons_turn_at(s, --target))
        continue;
    if (s->resigned == NOBODY && (target == plies || !is_persons_turn_at(s, target)))
        return false;
    session_cancel(s);
    s->resigned = NOBODY;
    reserve(&s->undone, &s->undone_capacity, s->undone_count + plies - target, sizeof *s->undone);
    for (; plies > target; plies--) {
        s->undone[s->undone_count++] = bough_record_moves(s->record)[plies - 1];
        bough_record_undo(s->record, NULL);
    }
    changed(s);
    return true;
}

bool session_redo(session *s)
{
    if (s->undone_count == 0 || s->resigned != NOBODY)
        return false;
    session_cancel(s);
    do
        advance(s, s->undone[--s->undone_count]);
    while (s->undone_count > 0 && session_engine_is_to_move(s));
    changed(s);
    return true;
}

bool session_resign(session *s)
{
    int mover = mover_in(current(s));
    if (session_is_over(s) || !(s->is_person[WHITE] || s->is_person[BLACK]))
        return false;
    session_cancel(s);
    s->resigned = s->is_person[mover] ? mover : !mover;
    changed(s);
    return true;
}

void session_draw_start(session *s)
{
    const settings *o = s->settings;
    position start = copy_position(current(s));
    if (!kit.shuffle || o->fen || o->moves || o->load || o->resume)
        return;
    kit.shuffle(o->variant, s->seed, &start);
    bough_record_restart(s->record, &start);
}

/* An unfinished game stays where it was kept. A file named by --save goes to the new game. */
void session_new_game(session *s)
{
    session_cancel(s);
    if (!s->settings->save)
        s->save_path[0] = '\0';
    else if (session_is_over(s))
        session_set_aside(s);
    bough_record_restart(s->record, bough_record_state_at(s->record, 0));
    bough_engine_clear(s->engine, NULL);
    bough_transcript_clear(s->loaded);
    s->kept_path[0] = '\0';
    s->resigned = NOBODY;
    s->undone_count = 0;
    s->seed++;
    session_draw_start(s);
    s->version++;
}

void session_think(session *s, thought about)
{
    session_cancel(s);
    bough_search search = search_from(&s->opponent, DEFAULT_MS);
    search.level = s->level;
    search.seed = s->seed;
    if (about == FINDING_HINT)
        search = (bough_search){.size = sizeof search, .milliseconds = HINT_MS};
    bough_error error;
    if (bough_engine_start(s->engine, s->record, &search, &error))
        exit(complain("%s", error.message));
    s->thinking = about;
}

bough_line session_conclude(session *s)
{
    bough_line best = {.size = sizeof best};
    bough_error error;
    if (bough_engine_wait(s->engine, &best, &error))
        exit(complain("%s", error.message));
    s->thinking = IDLE;
    return best;
}

void session_cancel(session *s)
{
    if (s->thinking == IDLE)
        return;
    bough_engine_stop(s->engine);
    session_conclude(s);
}
