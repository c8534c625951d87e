/* Grows a book by analysis. It always searches the position that is cheapest to reach, where every
 * move costs a little, and a poor one more (drop-out expansion). So good lines get deep, and the
 * book also has answers to moves that it would not play. */
#include "base/job_group.h"
#include "base/sized.h"
#include "builders/analysis_log.h"
#include "engine/engine.h"
#include "knowledge/book.h"

#include <math.h>

enum { DEFAULT_PLIES = 20, DEFAULT_BOOK_POSITIONS = 200, LINES = 4, BEST_WEIGHT = 100 };

/* In expected results, from -1 to 1. A move that loses more than the first is not recommended. */
static const double tolerance = 0.05, cost_of_a_ply = 0.03;

typedef struct book_node {
    double cost;
    uint64_t key;
    uint32_t ply;
    bool is_searched;
} book_node;

typedef struct analysis {
    bough_book *book;
    bough_book_analysis options;
    bough_search search;
    bough_record *record;
    analysis_log log;
    buffer nodes, states;
    size_t count;
    bough_error *error;
} analysis;

static book_node *book_node_at(const analysis *a, size_t index)
{
    return (book_node *)a->nodes.data + index;
}

static void *book_state_at(const analysis *a, size_t index)
{
    return (char *)a->states.data + state_stride(&a->book->game) * index;
}

/* Of the record's position. Going through them all costs nothing beside a search. */
static bough_status add_node(analysis *a, double cost, uint32_t ply)
{
    const bough_game *game = &a->book->game;
    uint64_t key = record_key(a->record);
    for (book_node *n = book_node_at(a, 0); n < book_node_at(a, a->count); n++)
        if (n->key == key) {
            n->cost = fmin(n->cost, cost);
            return BOUGH_OK;
        }
    if (!buffer_fit(&a->book->memory, &a->nodes, sizeof(book_node) * (a->count + 1)) ||
        !buffer_fit(&a->book->memory, &a->states, state_stride(game) * (a->count + 1)))
        return out_of_memory(a->error, "the book's positions");
    *book_node_at(a, a->count) = (book_node){cost, key, ply, ply >= a->options.plies};
    memcpy(book_state_at(a, a->count++), bough_record_state(a->record), game->state_size);
    return BOUGH_OK;
}

static bough_status follow(analysis *a, bough_move move, double cost, uint32_t ply)
{
    bough_status status = bough_record_play(a->record, move, a->error);
    if (status || (status = add_node(a, cost, ply)))
        return status;
    return bough_record_undo(a->record, a->error);
}

static bough_status follow_chance(analysis *a, book_node from)
{
    const bough_move *outcomes;
    uint32_t count = 1;
    bough_status status = BOUGH_OK;
    for (uint32_t i = 0; i < count && !status; i++)
        if (!(status = bough_record_legal_moves(a->record, &outcomes, &count, a->error)) && count)
            status = follow(a, outcomes[i], from.cost + cost_of_a_ply, from.ply + 1);
    return status;
}

static double loss_of(const bough_game *game, const scored_move *best, const scored_move *line)
{
    double unit = counts_margin(game) ? 2.0 * learned_scale(game) : 1;
    return fmax(best->expected - line->expected, 0) / unit;
}

static uint64_t question_now(const analysis *a)
{
    const bough_search *s = &a->search;
    const char *name = a->book->game.name ? a->book->game.name : "";
    uint64_t parts[] = {record_key(a->record),
                        hash_bytes(name, strlen(name)),
                        s->algorithm,
                        s->nodes,
                        s->depth,
                        s->milliseconds,
                        s->lines,
                        s->level,
                        s->elo,
                        s->flags};
    return hash_bytes(parts, sizeof parts);
}

static bough_status search_position(analysis *a, search_result *found)
{
    bough_line line = {.size = sizeof line};
    bough_engine *engine = a->options.engine;
    found->question = question_now(a);
    if (bough_analysis_log_find(&a->log, found))
        return BOUGH_OK;
    bough_status status = bough_engine_search(engine, a->record, &a->search, NULL, a->error);
    for (found->count = 0; !status && bough_engine_line(engine, (uint32_t)found->count, &line) &&
                           line.length && line.depth;)
        found->lines[found->count++] = (scored_move){line.move, line.expected};
    return status ? status : bough_analysis_log_add(&a->log, found, a->error);
}

static bough_status analyse_node(analysis *a, book_node from)
{
    search_result found;
    bough_status status = search_position(a, &found);
    for (const scored_move *line = found.lines; !status && line < found.lines + found.count;
         line++) {
        double loss = loss_of(&a->book->game, found.lines, line);
        if (!(status = follow(a, line->move, from.cost + cost_of_a_ply + loss, from.ply + 1)) &&
            loss < tolerance)
            status = bough_book_add(a->book, bough_record_state(a->record), line->move,
                                    (uint32_t)ceil(BEST_WEIGHT * (1 - loss / tolerance)), a->error);
    }
    return status;
}

static book_node *cheapest_node(const analysis *a)
{
    book_node *cheapest = NULL;
    for (book_node *n = book_node_at(a, 0); n < book_node_at(a, a->count); n++)
        cheapest = !n->is_searched && (!cheapest || n->cost < cheapest->cost) ? n : cheapest;
    return cheapest;
}

static bough_status grow_book(analysis *a)
{
    const bough_book_analysis *o = &a->options;
    uint64_t searched = 0;
    bough_status status = add_node(a, 0, 0);
    for (book_node *n; !status && searched < o->positions && (n = cheapest_node(a));) {
        int mover;
        n->is_searched = true;
        bough_record_restart(a->record, book_state_at(a, (size_t)(n - book_node_at(a, 0))));
        if ((status =
                 bough_game_mover(&a->book->game, bough_record_state(a->record), &mover, a->error)))
            break;
        status = (mover == BOUGH_CHANCE ? follow_chance : analyse_node)(a, *n);
        searched += mover != BOUGH_CHANCE;
        bough_book_progress progress = {.size = sizeof progress,
                                        .positions = searched,
                                        .fraction = (double)searched / (double)o->positions};
        if (!status && o->on_progress)
            status = heed_progress(o->on_progress(o->user, &progress), a->error);
    }
    return status == BOUGH_END ? BOUGH_OK : status;
}

static bough_status read_analysis_options(analysis *a, const bough_book_analysis *options)
{
    bough_book_analysis *o = &a->options;
    bough_search *s = &a->search;
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_book_analysis", a->error);
    if (status || (status = check_reserved(o->reserved, "bough_book_analysis", a->error)) ||
        (status = bough_struct_read(s, sizeof *s, o->search, "bough_search", a->error)))
        return status;
    if (!a->book || !o->engine || !(s->depth || s->nodes || s->milliseconds))
        return bad_argument(a->error,
                            "analysis needs a book, an engine, and a search with a limit");
    o->plies = o->plies ? o->plies : DEFAULT_PLIES;
    o->positions = o->positions ? o->positions : DEFAULT_BOOK_POSITIONS;
    s->size = sizeof *s;
    s->lines = s->lines ? s->lines : LINES;
    s->flags |= BOUGH_NO_BOOK;
    return BOUGH_OK;
}

bough_status bough_book_analyse(bough_book *book, const void *start,
                                const bough_book_analysis *options, bough_error *error)
{
    analysis a = {.book = book, .error = error};
    bough_status status = read_analysis_options(&a, options);
    if (status || (status = bough_record_create(&book->game, start, &book->memory.allocator,
                                                &a.record, error)))
        return status;
    if (!(status = bough_analysis_log_open(&a.log, a.options.checkpoint, &book->memory, error)))
        status = buffer_fit(&book->memory, &a.nodes, sizeof(book_node))
                     ? grow_book(&a)
                     : out_of_memory(error, "the book");
    bough_analysis_log_close(&a.log);
    bough_buffer_release(&book->memory, &a.nodes);
    bough_buffer_release(&book->memory, &a.states);
    bough_record_destroy(a.record);
    return status;
}
