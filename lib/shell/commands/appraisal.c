#include "shell/commands/appraisal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool bough_shell_follow_move(bough_record *record, bough_move move)
{
    if (!bough_record_play(record, move, NULL))
        return true;
    void *next = bough_shell_copy_state(bough_record_state(record));
    bough_shell_play_on(next, move);
    bough_record_restart(record, next);
    free(next);
    return false;
}

appraisal bough_shell_appraisal_of(const bough_transcript *game)
{
    appraisal a = {.game = game};
    void *state = bough_shell_copy_state(bough_shell_start_of(game));
    size_t capacity = 0;
    bough_item item;
    bough_shell_make_room(&a.opinions, &capacity, 1, sizeof *a.opinions);
    for (size_t i = 0; bough_transcript_item(game, i, &item); i++)
        if (item.kind == BOUGH_ITEM_MOVE && item.depth == 0) {
            a.opinions[a.plies++] = (opinion){.mover = bough_shell_mover_in(state),
                                              .played = item.value,
                                              .is_null = !bough_shell_is_legal(state, item.value)};
            bough_shell_make_room(&a.opinions, &capacity, a.plies + 1, sizeof *a.opinions);
            bough_shell_play_on(state, item.value);
        }
    a.opinions[a.plies] = (opinion){.mover = bough_shell_mover_in(state)};
    a.unknown = a.plies + 1;
    free(state);
    return a;
}

static void go_to(const appraisal *a, bough_record *record, uint32_t ply)
{
    bough_record_restart(record, bough_shell_start_of(a->game));
    for (uint32_t i = 0; i < ply; i++)
        bough_shell_follow_move(record, a->opinions[i].played);
}

static void adopt_line(opinion *o, const bough_line *line)
{
    o->score = line->score;
    o->win_in = bough_shell_win_in(line);
    o->length = line->length < PLIES_OF_ADVICE ? line->length : PLIES_OF_ADVICE;
    memcpy(o->best, line->moves, sizeof *o->best * o->length);
}

/* The opinion that the move played leads to, seen from before that move. */
static opinion carried_back(const opinion *o)
{
    const opinion *next = o + 1;
    int sign = next->mover == o->mover ? 1 : -1;
    opinion carried = *o;
    carried.score = sign * next->score;
    bool is_end = next->length == 0 && abs(next->score) == BOUGH_SCORE_MAX;
    carried.win_in =
        next->win_in || is_end ? (carried.score > 0 ? 1 : -1) * (abs(next->win_in) + 1) : 0;
    carried.length = next->length < PLIES_OF_ADVICE ? next->length + 1 : PLIES_OF_ADVICE;
    carried.best[0] = o->played;
    memcpy(carried.best + 1, next->best, sizeof *o->best * (carried.length - 1));
    return carried;
}

static bool is_better(const opinion *a, const opinion *b)
{
    return a->score != b->score ? a->score > b->score : a->win_in && a->win_in < b->win_in;
}

/* The move played is judged by what followed, so only its rivals are searched. */
static bough_status search_rivals(opinion *o, bough_engine *engine, const bough_record *record,
                                  bough_search search, bough_error *error)
{
    bough_move *moves;
    int count = bough_shell_list_legal_moves(bough_record_state(record), &moves);
    for (int i = 0; i < count; i++)
        if (moves[i] != o->played)
            moves[search.root_move_count++] = moves[i];
    search.root_moves = moves;
    bough_line line = {.size = sizeof line};
    bough_status status =
        search.root_move_count ? bough_engine_search(engine, record, &search, &line, error) : 0;
    free(moves);
    opinion played = carried_back(o);
    adopt_line(o, &line);
    if (!line.length || !is_better(o, &played))
        *o = played;
    return status;
}

bough_status bough_shell_appraise_next(appraisal *a, bough_engine *engine, bough_record *record,
                                       bough_search search, bough_error *error)
{
    uint32_t ply = --a->unknown;
    opinion *o = &a->opinions[ply];
    go_to(a, record, ply);
    search.flags |= BOUGH_NO_BOOK;
    if (ply < a->plies && !o->is_null)
        return search_rivals(o, engine, record, search, error);
    bough_line line = {.size = sizeof line};
    bough_outcome outcome = {.size = sizeof outcome};
    bough_status status = bough_engine_search(engine, record, &search, &line, error);
    if (status || (status = bough_record_outcome(record, &outcome, error)))
        return status;
    adopt_line(o, &line);
    if (outcome.ending && outcome.winner < 0)
        o->score = o->win_in = 0;
    return BOUGH_OK;
}

/* The game's scale is the lead that wins three games in four. */
double bough_shell_points_at(const appraisal *a, uint32_t ply, int player)
{
    const opinion *o = &a->opinions[ply];
    bough_score scale = bough_shell_game_of(bough_shell_start_of(a->game))->scale;
    double lead = (o->mover == player ? 1.0 : -1.0) * o->score / (scale ? scale : 100);
    return 1 / (1 + pow(3, -lead));
}

double bough_shell_loss_at(const appraisal *a, uint32_t ply)
{
    const opinion *o = &a->opinions[ply];
    return o->is_null ? 0
                      : bough_shell_points_at(a, ply, o->mover) -
                            bough_shell_points_at(a, ply + 1, o->mover);
}
