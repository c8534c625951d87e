#include "search/lines.h"

#include <stdlib.h>

void bough_describe_value(const bough_game *game, value v, bool proven, bough_line *line)
{
    line->score = clamp_int(v, -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX);
    line->distance = abs(v) > SLOWEST_WIN && abs(v) <= WIN ? (uint32_t)(WIN - abs(v)) : 0;
    line->proven = proven;
    line->verdict = BOUGH_UNDECIDED;
    if (is_decisive(v) || (proven && counts_margin(game) && v != 0))
        line->verdict = v > 0 ? BOUGH_WIN : BOUGH_LOSS;
    else if (proven && v == 0)
        line->verdict = BOUGH_DRAW;
    if (counts_margin(game))
        line->expected = line->score;
    else
        line->expected =
            is_decisive(v) ? (v > 0) - (v < 0) : expected_of_lead((double)v / learned_scale(game));
}

/* The index of the likeliest move after `above`, which may be -1. */
static int next_likeliest(const search *s, const float *weights, int above)
{
    int best = -1;
    for (int i = 0; i < s->root_move_count; i++)
        if ((above < 0 || weights[i] < weights[above] ||
             (weights[i] == weights[above] && i > above)) &&
            (best < 0 || weights[i] > weights[best]))
            best = i;
    return best;
}

void bough_draft_mixture(search *s, const float *weights, mixed_line_fn *describe, const void *user)
{
    double total = 0;
    int drawn = 0;
    for (int i = 0; i < s->root_move_count; i++)
        total += weights[i];
    for (double point = s->lot * total;
         drawn + 1 < s->root_move_count && (point -= weights[drawn]) >= 0;)
        drawn++;
    for (int rank = 0, next = -1; rank < s->line_count; rank++) {
        if (rank > 0 && (next = next_likeliest(s, weights, next)) == drawn)
            next = next_likeliest(s, weights, next);
        int i = rank ? next : drawn;
        *draft_at(s, rank) = (bough_line){.size = sizeof(bough_line),
                                          .move = s->root_moves[i],
                                          .length = 1,
                                          .moves = {s->root_moves[i]},
                                          .probability = weights[i] / total};
        describe(user, i, draft_at(s, rank));
    }
}

void bough_retract_verdict(const bough_game *game, bough_line *line)
{
    if (line->verdict == BOUGH_LOSS && !counts_margin(game))
        bough_describe_value(game, -likely_win(game), false, line);
    line->verdict = BOUGH_UNDECIDED;
    line->proven = false;
}

/* An algorithm speaks of the root moves that it was given, and a line of the position. */
static void speak_of_position(const search *s, bough_line *line)
{
    const bough_game *game = &s->game;
    if (s->root_verdict && !(line->proven && line->verdict == s->root_verdict)) {
        int sign = (s->root_verdict == BOUGH_WIN) - (s->root_verdict == BOUGH_LOSS);
        bough_describe_value(game,
                             sign * (s->root_verdict_is_proven ? KNOWN_WIN : likely_win(game)),
                             s->root_verdict_is_proven, line);
        line->source = BOUGH_FROM_DATABASE;
    }
    if (s->hides_root_moves && (line->verdict != BOUGH_WIN || counts_margin(game)))
        bough_retract_verdict(game, line);
}

static void stamp(search *s)
{
    bough_line *lines = s->lines.data;
    uint64_t nodes = bough_search_nodes(s);
    uint64_t elapsed = bough_now() - s->started;
    uint64_t database_hits = 0;
    for (int i = 0; i < s->thread_count; i++)
        database_hits += load_relaxed(&s->threads[i].database_hits);
    for (int rank = 0; rank < s->line_count; rank++) {
        lines[rank].database_hits = database_hits;
        lines[rank].rank = (uint32_t)rank;
        lines[rank].nodes = nodes;
        lines[rank].microseconds = elapsed;
    }
}

void bough_stamp_lines(search *s)
{
    bough_mutex_lock(&s->lock);
    stamp(s);
    bough_mutex_unlock(&s->lock);
}

void bough_publish_lines(search *s, int from, int to)
{
    bough_mutex_lock(&s->lock);
    for (int rank = from; rank < to; rank++) {
        bough_line *line = (bough_line *)s->lines.data + rank;
        *line = *draft_at(s, rank);
        speak_of_position(s, line);
    }
    if (to > s->line_count) /* never while helpers run, which read it without the lock */
        s->line_count = to;
    stamp(s);
    bough_mutex_unlock(&s->lock);
}

/* Only the leader writes the lines, so it may read them without the lock. */
void bough_announce_lines(const search *s, int from, int to)
{
    for (int rank = from; rank < to && s->request.on_progress; rank++)
        s->request.on_progress(s->request.user, (const bough_line *)s->lines.data + rank);
}

static bough_status draft_ending(search *s, const void *state, bough_error *error)
{
    const bough_game *game = &s->threads->game;
    bough_score result = game->result(game->user, state, s->player);
    if (!is_score(result))
        return bough_game_bad_return("result", result, error);
    *draft_at(s, 0) = (bough_line){.size = sizeof(bough_line)};
    bough_describe_value(game, value_of_result(game, result, 0), true, draft_at(s, 0));
    return BOUGH_OK;
}

bough_status bough_begin_lines(search *s, const void *state, bough_error *error)
{
    int count = max_int(min_int((int)s->request.lines, s->root_move_count), 1);
    bough_mutex_lock(&s->lock);
    s->line_count = 0;
    bool fits = buffer_fit(&s->memory, &s->drafts, sizeof(bough_line) * (size_t)count) &&
                buffer_fit(&s->memory, &s->lines, sizeof(bough_line) * (size_t)count);
    bough_mutex_unlock(&s->lock);
    if (!fits)
        return out_of_memory(error, "the search's lines");
    for (int rank = 0; rank < count; rank++)
        *draft_at(s, rank) = (bough_line){.size = sizeof(bough_line),
                                          .move = s->root_moves[rank],
                                          .length = 1,
                                          .moves = {s->root_moves[rank]}};
    bough_status status = s->root_move_count ? BOUGH_OK : draft_ending(s, state, error);
    if (!status)
        bough_publish_lines(s, 0, count);
    return status;
}

bool bough_read_line(search *s, uint32_t rank, bough_line *line)
{
    bough_mutex_lock(&s->lock);
    bool exists = rank < (uint32_t)s->line_count;
    if (exists)
        bough_struct_write(line, (const bough_line *)s->lines.data + rank, sizeof *line);
    bough_mutex_unlock(&s->lock);
    return exists;
}
