#include "shell/play/session.h"

#include <stdlib.h>

enum { DEFAULT_MS = 1000, HINT_MS = 400, ANALYSIS_MS = 30000, OVERHEAD_MS = 100 };
enum { STEP_MICROSECONDS = 20000 };

void bough_session_seat(session *s, int people)
{
    for (int player = 0; player < bough_shell_player_count(); player++)
        s->is_person[player] = people == player || people == bough_shell_player_count();
    s->flipped = false;
    if (people == 1 && bough_shell_player_count() == 2)
        session_flip(s);
}

int bough_session_people(const session *s)
{
    int people = bough_shell_player_count() + 1;
    for (int player = 0; player < bough_shell_player_count(); player++)
        if (s->is_person[player])
            people = people > bough_shell_player_count() ? player : bough_shell_player_count();
    return people;
}

int bough_session_viewer(const session *s)
{
    int mover = bough_shell_mover_in(current(s));
    if (bough_session_people(s) < bough_shell_player_count())
        return bough_session_people(s);
    return mover == BOUGH_CHANCE ? 0 : mover;
}

/* Nobody wins on time who could not have won on the board. */
static int winner_of_stopped(const session *s)
{
    const bough_game *game = bough_shell_game_of(current(s));
    if (bough_shell_player_count() != 2 || s->loser == NOBODY)
        return NOBODY;
    bool cannot = s->stopped == ON_TIME && game->can_win &&
                  game->can_win(game->user, current(s), !s->loser) == 0;
    return cannot ? NOBODY : !s->loser;
}

static bough_outcome outcome_of(const session *s)
{
    bough_outcome outcome = {.size = sizeof outcome};
    bough_error error;
    if (bough_record_outcome(s->record, &outcome, &error))
        exit(bough_complain("%s", error.message));
    if (s->stopped)
        outcome.winner = winner_of_stopped(s);
    return outcome;
}

bool bough_session_is_over(const session *s)
{
    return s->stopped || outcome_of(s).ending;
}

static bool is_persons_turn_at(const session *s, uint32_t ply)
{
    int mover = bough_shell_mover_in(bough_record_state_at(s->record, ply));
    return mover != BOUGH_CHANCE && s->is_person[mover];
}

bool bough_session_engine_is_to_move(const session *s)
{
    return !is_persons_turn_at(s, bough_record_plies(s->record)) && !bough_session_is_over(s);
}

label bough_session_result(const session *s)
{
    bough_outcome outcome = outcome_of(s);
    bool is_duel = bough_shell_player_count() == 2;
    label l = {"*"};
    if (!bough_session_is_over(s) || (!is_duel && s->stopped))
        return l;
    if (bough_shell_kit.result_text || is_duel)
        snprintf(l.text, sizeof l.text, "%s", bough_shell_result_text(current(s), outcome.winner));
    else
        for (int player = 0, length = 0; player < bough_shell_player_count(); player++)
            length += sprintf(l.text + length, "%s%d", player ? " " : "", outcome.results[player]);
    return l;
}

/* NULL if the kit does not name it. */
static const char *rule_behind(const session *s, uint32_t ending)
{
    if (s->stopped)
        return s->stopped == BY_AGREEMENT ? "agreement" : "resignation";
    if (ending == BOUGH_ENDING_REPETITION)
        return bough_shell_game_of(current(s))->repetitions == 3 ? "threefold repetition"
                                                                 : "repetition";
    return bough_shell_kit.ending_text ? bough_shell_kit.ending_text(current(s), ending) : NULL;
}

label bough_session_ending(const session *s)
{
    bough_outcome outcome = outcome_of(s);
    const char *rule = rule_behind(s, outcome.ending);
    label l, how = {""};
    if (s->stopped == ON_TIME)
        how = (label){" on time"};
    else if (rule)
        snprintf(how.text, sizeof how.text, " by %s", rule);
    else if (bough_shell_counts_margins() && outcome.winner != NOBODY)
        snprintf(how.text, sizeof how.text, " with %d", outcome.results[outcome.winner]);
    if (outcome.winner != NOBODY)
        snprintf(l.text, sizeof l.text, "%s wins%s.", bough_shell_player_name(outcome.winner),
                 how.text);
    else
        snprintf(l.text, sizeof l.text, "%s%s.",
                 bough_shell_player_count() == 2 ? "Draw" : "The game has ended", how.text);
    return l;
}

static void changed(session *s)
{
    s->version++;
    bough_session_keep(s);
}

static void advance(session *s, bough_move move)
{
    bough_error error;
    if (bough_record_play(s->record, move, &error))
        exit(bough_complain("%s", error.message));
}

void bough_session_play(session *s, bough_move move)
{
    if (bough_session_check_clock(s))
        return;
    bough_session_cancel(s);
    bough_session_press_clock(s, true);
    advance(s, move);
    s->fresh_outcomes = bough_shell_roll(s->record, s->seed);
    s->undone_count = 0;
    changed(s);
}

bool bough_session_undo(session *s)
{
    uint32_t plies = bough_record_plies(s->record);
    uint32_t target = plies;
    while (!s->stopped && target > 0 && !is_persons_turn_at(s, --target))
        continue;
    if (!s->stopped && (target == plies || !is_persons_turn_at(s, target)))
        return false;
    bough_session_cancel(s);
    bough_session_press_clock(s, false);
    if (s->stopped == ON_TIME)
        s->clocks.used[s->loser] = 0;
    s->stopped = NOT_STOPPED;
    bough_shell_make_room(&s->undone, &s->undone_capacity, s->undone_count + plies - target,
                          sizeof *s->undone);
    for (; plies > target; plies--) {
        s->undone[s->undone_count++] = bough_record_moves(s->record)[plies - 1];
        bough_record_undo(s->record, NULL);
        bough_session_count_increment(s, -1);
    }
    changed(s);
    return true;
}

bool bough_session_redo(session *s)
{
    if (s->undone_count == 0 || s->stopped)
        return false;
    bough_session_cancel(s);
    bough_session_press_clock(s, false);
    do {
        bough_session_count_increment(s, 1);
        advance(s, s->undone[--s->undone_count]);
    } while (s->undone_count > 0 && bough_session_engine_is_to_move(s));
    changed(s);
    return true;
}

bool bough_session_resign(session *s)
{
    if (bough_session_is_over(s) || bough_session_people(s) > bough_shell_player_count())
        return false;
    bough_session_stop(s, BY_RESIGNATION, bough_session_viewer(s));
    return true;
}

void bough_session_stop(session *s, stoppage how, int loser)
{
    bough_session_cancel(s);
    bough_session_press_clock(s, false);
    s->stopped = how;
    s->loser = loser;
    changed(s);
}

/* It takes a draw when it is worse, or when a long game is level. */
bool bough_session_accepts_draw(const session *s, const bough_line *thought_of_it)
{
    enum { LONG_GAME = 40 };
    bool is_played_out =
        bough_record_plies(s->record) >= LONG_GAME || thought_of_it->verdict == BOUGH_DRAW;
    return 1 - points_of(thought_of_it) < (is_played_out ? 0.55 : 0.35);
}

void bough_session_draw_start(session *s)
{
    const settings *o = s->settings;
    if (!o->fen && !o->moves && !o->load && !o->resume) {
        void *start = bough_shell_copy_state(current(s));
        if (bough_shell_kit.shuffle)
            bough_shell_kit.shuffle(variant_in(o), s->seed, start);
        bough_record_restart(s->record, start);
        free(start);
        bough_error error;
        if (bough_record_deal(s->record, s->seed, &error))
            exit(bough_complain("%s", error.message));
    }
    s->fresh_outcomes = bough_shell_roll(s->record, s->seed);
}

/* An unfinished game stays where it was kept. A file named by --save goes to the new game. */
void bough_session_new_game(session *s)
{
    bough_session_cancel(s);
    if (!s->settings->save)
        s->save_path[0] = '\0';
    else if (bough_session_is_over(s))
        bough_session_set_aside(s);
    bough_record_restart(s->record, bough_record_state_at(s->record, 0));
    bough_engine_clear(s->engine, NULL);
    bough_transcript_clear(s->loaded);
    s->kept_path[0] = '\0';
    s->stopped = NOT_STOPPED;
    s->clocks = (clocks){.allowance = s->clocks.allowance, .increment = s->clocks.increment};
    s->undone_count = 0;
    s->seed++;
    bough_session_draw_start(s);
    s->version++;
}

static bough_search opponents_search(const session *s)
{
    bool has_clock = s->clocks.allowance > 0;
    bough_search search = bough_shell_search_from(&s->opponent, has_clock ? 0 : DEFAULT_MS);
    search.level = s->level;
    search.elo = s->elo;
    search.seed = s->seed;
    if (has_clock) {
        search.clock_ms =
            (uint32_t)(1000 * bough_session_time_left(s, bough_shell_mover_in(current(s)))) + 1;
        search.increment_ms = (uint32_t)(1000 * s->clocks.increment);
        search.overhead_ms = OVERHEAD_MS;
    }
    return search;
}

void bough_session_think(session *s, thought about)
{
    bough_session_cancel(s);
    bough_search search = {.size = sizeof search,
                           .milliseconds = about == ANALYSING ? ANALYSIS_MS : HINT_MS,
                           .flags = about == FINDING_HINT ? 0 : BOUGH_NO_BOOK};
    if (about == FINDING_MOVE)
        search = opponents_search(s);
    bough_error error;
    bough_status status = bough_engine_start(s->engine, s->record, &search, &error);
    if ((s->thinks_in_steps = status == BOUGH_ERROR_SYSTEM)) /* there is no thread to be had */
        status = bough_engine_begin(s->engine, s->record, &search, &error);
    if (status)
        exit(bough_complain("%s", error.message));
    s->has_steps_left = s->thinks_in_steps;
    s->thinking = about;
}

bool bough_session_goes_on_thinking(session *s, bough_line *so_far)
{
    if (s->has_steps_left) {
        bough_error error;
        bough_status status = bough_engine_step(s->engine, STEP_MICROSECONDS, NULL, &error);
        if (status && status != BOUGH_END)
            exit(bough_complain("%s", error.message));
        s->has_steps_left = !status;
    }
    return bough_engine_poll(s->engine, so_far);
}

bough_line bough_session_conclude(session *s)
{
    bough_line best = {.size = sizeof best};
    bough_error error;
    while (s->has_steps_left)
        bough_session_goes_on_thinking(s, NULL);
    if (s->thinks_in_steps)
        bough_engine_line(s->engine, 0, &best);
    else if (bough_engine_wait(s->engine, &best, &error))
        exit(bough_complain("%s", error.message));
    bough_engine_forget_stop(s->engine);
    s->thinking = IDLE;
    return best;
}

void bough_session_cancel(session *s)
{
    if (s->thinking == IDLE)
        return;
    bough_engine_stop(s->engine);
    bough_session_conclude(s);
}
