/* The lines that a search reports: drafted by the leader, then published for any thread to read. */
#include "engine/engine.h"
#include "engine/steps.h"

#include <stdlib.h>

void bough_describe_value(const worker *w, value v, bool proven, bough_line *line)
{
    line->score = clamp_int(v, -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX);
    line->distance = abs(v) > SLOWEST_WIN && abs(v) <= WIN ? (uint32_t)(WIN - abs(v)) : 0;
    line->proven = proven;
    line->verdict = BOUGH_UNDECIDED;
    if (is_decisive(v) || (proven && margin_counts(w) && v != 0))
        line->verdict = v > 0 ? BOUGH_WIN : BOUGH_LOSS;
    else if (proven && v == 0)
        line->verdict = BOUGH_DRAW;
}

void bough_draft_line(worker *w, int rank, value score, int depth, bool proven)
{
    draft *d = (draft *)w->engine->drafts.data + rank;
    const frame *root = w->root;
    d->score = score;
    d->line = (bough_line){.size = sizeof d->line,
                           .move = root->line_length ? root->line[0] : 0,
                           .depth = (uint32_t)depth,
                           .deepest = (uint32_t)w->deepest,
                           .length = (uint32_t)root->line_length};
    memcpy(d->line.moves, root->line, sizeof *root->line * d->line.length);
    bough_describe_value(w, score, proven, &d->line);
}

static void stamp(bough_engine *engine)
{
    bough_line *lines = engine->lines.data;
    uint64_t nodes = bough_total_nodes(engine);
    uint64_t elapsed = bough_now() - engine->started;
    for (int rank = 0; rank < engine->line_count; rank++) {
        lines[rank].rank = (uint32_t)rank;
        lines[rank].nodes = nodes;
        lines[rank].microseconds = elapsed;
    }
}

void bough_stamp_lines(bough_engine *engine)
{
    bough_mutex_lock(&engine->lock);
    stamp(engine);
    bough_mutex_unlock(&engine->lock);
}

void bough_publish_lines(worker *w, int from, int to)
{
    bough_engine *engine = w->engine;
    bough_mutex_lock(&engine->lock);
    for (int rank = from; rank < to; rank++)
        ((bough_line *)engine->lines.data)[rank] = ((draft *)engine->drafts.data)[rank].line;
    engine->line_count = max_int(engine->line_count, to);
    stamp(engine);
    bough_mutex_unlock(&engine->lock);
}

/* Only the leader writes the lines, so it may read them without the lock. */
void bough_announce_lines(worker *w, int from, int to)
{
    const bough_search *search = &w->engine->search;
    for (int rank = from; rank < to && search->on_progress; rank++)
        search->on_progress(search->user, (const bough_line *)w->engine->lines.data + rank);
}

bool bough_begin_lines(worker *leader)
{
    bough_engine *engine = leader->engine;
    int count = max_int(min_int((int)engine->search.lines, leader->root_move_count), 1);
    bough_mutex_lock(&engine->lock);
    engine->line_count = 0;
    bool fits = buffer_fit(&engine->memory, &engine->drafts, sizeof(draft) * (size_t)count) &&
                buffer_fit(&engine->memory, &engine->lines, sizeof(bough_line) * (size_t)count);
    bough_mutex_unlock(&engine->lock);
    if (!fits)
        return false;

    bool ended = leader->root_move_count == 0;
    for (int rank = 0; rank < count; rank++) {
        leader->root->line[0] = leader->root_moves[rank].move;
        leader->root->line_length = !ended;
        bough_draft_line(leader, rank, ended ? final_value(leader, leader->root) : 0, 0, ended);
    }
    bough_publish_lines(leader, 0, count);
    return true;
}

int bough_engine_line(bough_engine *engine, uint32_t rank, bough_line *line)
{
    bough_mutex_lock(&engine->lock);
    bool exists = rank < (uint32_t)engine->line_count;
    if (exists)
        bough_struct_write(line, (const bough_line *)engine->lines.data + rank, sizeof *line);
    bough_mutex_unlock(&engine->lock);
    return exists;
}
