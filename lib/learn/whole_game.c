#include "learn/whole_game.h"

#include "base/layout.h"

enum {
    ANNOTATED = 16, /* is added to the number of players */
    LONGEST_PLY = LONGEST_VARINT + 3 + MOST_SHARES * (LONGEST_VARINT + 1)
};

static void lay_out_replayer(replayer *r, layout *l)
{
    r->state = carve(l, r->game->state_size);
    r->scratch_state = carve(l, r->game->state_size);
    r->start_text = carve(l, r->game->state_from_text ? LONGEST_START_TEXT : 0);
    r->moves = carve(l, sizeof *r->moves * (r->game->max_moves + 1));
}

bool bough_replayer_create(replayer *r, const bough_game *game, const void *start, budget *memory)
{
    layout measured = {0};
    *r = (replayer){.game = game, .start = start};
    lay_out_replayer(r, &measured);
    lay_out_replayer(r, &(layout){.block = bough_budget_take(memory, measured.used)});
    return r->state;
}

/* A move is named by how many legal moves have a lower value, which no order of listing changes. */
static uint32_t rank_of(const bough_move *moves, int count, bough_move move)
{
    uint32_t rank = 0;
    for (int i = 0; i < count; i++)
        rank += moves[i] < move;
    return rank;
}

/* Quickselect, which rearranges the moves. Many games list them in order, and need none. */
static bough_move move_of_rank(bough_move *moves, int count, int rank)
{
    int in_order = 1;
    while (in_order < count && moves[in_order - 1] < moves[in_order])
        in_order++;
    if (in_order == count)
        return moves[rank];
    for (;;) {
        bough_move pivot = moves[count / 2];
        int lower = 0;
        moves[count / 2] = moves[count - 1];
        moves[--count] = pivot;
        for (int i = 0; i < count; i++) {
            bough_move move = moves[i];
            moves[i] = moves[lower];
            moves[lower] = move;
            lower += move < pivot;
        }
        if (rank == lower)
            return pivot;
        if (rank < lower) {
            count = lower;
        } else {
            moves += lower;
            count -= lower;
            rank -= lower + 1;
        }
    }
}

/* The trace of a game's moves shows whether the rules that replay it are those that played it. */
static uint32_t extend_trace(uint32_t trace, bough_move move)
{
    return (uint32_t)mix(mix(move) + trace + 1);
}

/* The network will only be asked about positions in which nothing is pending. Where chance moves,
 * it learns from what followed, once the random opening is over. */
static bool teaches(const bough_game *game, const void *state, int mover, bough_move move,
                    int score, bool has_begun)
{
    bough_hint hint = {0};
    if (mover == BOUGH_CHANCE || score == NOT_SEARCHED)
        return mover == BOUGH_CHANCE && has_begun;
    if (game->hints)
        game->hints(game->user, state, &move, 1, &hint);
    return !(hint.flags & BOUGH_HINT_NOISY) && !(game->forced && game->forced(game->user, state));
}

bool bough_begin_plies(ply_writer *w, const bough_game *game, const bough_score *results,
                       uint32_t plies, budget *memory)
{
    w->trace = 0;
    if (!(w->next = block_room(w->block, memory, LONGEST_PLY * ((size_t)plies + 2))))
        return false;
    w->next = put_varint(w->next, game->players + (w->is_annotated ? ANNOTATED : 0));
    for (uint32_t player = 0; player < game->players; player++)
        w->next = put_varint(w->next, zigzag(results[player]));
    w->next = put_varint(w->next, plies);
    return true;
}

void bough_write_ply(ply_writer *w, const bough_move *moves, int count, bough_move move,
                     const annotation *a)
{
    bool searched = a->score != NOT_SEARCHED;
    unsigned char *out = put_varint(w->next, 2 * rank_of(moves, count, move) + searched);
    out = put_number(out, (uint16_t)a->score, searched ? 2 : 0);
    if (searched && w->is_annotated) {
        out = put_number(out, (uint32_t)(2 * a->share_count + a->explored), 1);
        for (int i = 0; i < a->share_count; i++)
            out = put_number(put_varint(out, rank_of(moves, count, a->top_moves[i])), a->shares[i],
                             1);
    }
    w->next = out;
    w->trace = extend_trace(w->trace, move);
}

void bough_end_plies(ply_writer *w)
{
    block_ends_at(w->block, put_number(w->next, w->trace, 4));
    bough_block_seal(w->block);
}

bough_status bough_write_whole_game(const replayer *r, const played_game *g, block *b,
                                    uint64_t *positions, budget *memory, bough_error *error)
{
    const bough_game *game = r->game;
    uint32_t plies = bough_record_plies(g->record);
    ply_writer w = {.block = b, .is_annotated = g->is_annotated};
    bool has_begun = false;
    *positions = 0;
    b->size = BLOCK_HEADER_BYTES;
    bough_status status =
        bough_write_start(r, bough_record_state_at(g->record, 0), b, memory, error);
    if (status)
        return status;
    if (!bough_begin_plies(&w, game, g->results, plies, memory))
        return out_of_memory(error, "a game of self-play");
    for (uint32_t ply = 0; ply < plies; ply++) {
        const annotation *a = (const annotation *)g->annotations.data + ply;
        const void *state = bough_record_state_at(g->record, ply);
        bough_move move = bough_record_moves(g->record)[ply];
        int count, mover;
        if ((status = bough_game_list_moves(game, state, r->moves, &count, error)) ||
            (status = bough_game_mover(game, state, &mover, error)))
            return status;
        bough_write_ply(&w, r->moves, count, move, a);
        has_begun |= a->score != NOT_SEARCHED;
        *positions += teaches(game, state, mover, move, a->score, has_begun);
    }
    bough_end_plies(&w);
    return BOUGH_OK;
}

typedef struct replay {
    const replayer *r;
    cursor bytes;
    bool is_annotated, has_begun;
    bough_move last_move;
    uint32_t trace;
    example example;
    example_fn *use;
    void *user;
} replay;

/* A rank that the rules do not have counts as the end of the bytes. */
static bough_move named_move(replay *p, uint32_t rank)
{
    p->bytes.overran |= rank >= (uint32_t)p->example.count;
    return p->bytes.overran ? 0 : move_of_rank(p->r->moves, p->example.count, (int)rank);
}

static bough_move take_ply(replay *p, annotation *a)
{
    uint32_t code = take_varint(&p->bytes);
    bough_move move = named_move(p, code / 2);
    a->score = (int16_t)(code % 2 ? (int16_t)take_number(&p->bytes, 2) : NOT_SEARCHED);
    uint32_t more = code % 2 && p->is_annotated ? take_number(&p->bytes, 1) : 0;
    a->explored = more % 2;
    a->share_count = min_int((int)more / 2, MOST_SHARES);
    for (int i = 0; i < a->share_count; i++) {
        a->top_moves[i] = named_move(p, take_varint(&p->bytes));
        a->shares[i] = (uint8_t)take_number(&p->bytes, 1);
    }
    if (a->share_count == 0) {
        a->top_moves[a->share_count] = move;
        a->shares[a->share_count++] = WHOLE_SHARE;
    }
    return move;
}

static bough_status give_example(replay *p, bough_error *error)
{
    example *e = &p->example;
    e->expected = e->mover == BOUGH_CHANCE
                      ? NOT_SCORED
                      : bough_reward_of_packed_score(p->r->game, e->annotation.score);
    e->moves[e->count] = p->last_move;
    copy_state(e->state, p->r->state, state_stride(p->r->game));
    return p->use(p->user, e, error);
}

/* BOUGH_END if the rules have no such move. */
static bough_status replay_ply(replay *p, bough_error *error)
{
    const replayer *r = p->r;
    example *e = &p->example;
    bough_status status = bough_game_list_moves(r->game, r->state, r->moves, &e->count, error);
    if (status || (status = bough_game_mover(r->game, r->state, &e->mover, error)))
        return status;
    bough_move move = take_ply(p, &e->annotation);
    if (p->bytes.overran)
        return BOUGH_END;
    p->has_begun |= e->annotation.score != NOT_SEARCHED;
    if (teaches(r->game, r->state, e->mover, move, e->annotation.score, p->has_begun) &&
        (status = give_example(p, error)))
        return status;
    p->trace = extend_trace(p->trace, p->last_move = move);
    int played = r->game->play(r->game->user, r->state, move);
    return played < 0 ? bough_game_bad_return("play", played, error) : BOUGH_OK;
}

static bough_status give_ending(replay *p, bough_error *error)
{
    const replayer *r = p->r;
    example *e = &p->example;
    bough_status status = bough_game_open_moves(r->game, r->state, r->moves, &e->count, error);
    if (status || e->count || (status = bough_game_mover(r->game, r->state, &e->mover, error)))
        return status;
    e->annotation = (annotation){.score = NO_PACKED_SCORE};
    return give_example(p, error);
}

static bough_status replay_plies(replay *p, bough_error *error)
{
    const bough_game *game = p->r->game;
    uint32_t players = take_varint(&p->bytes);
    p->is_annotated = players & ANNOTATED;
    if ((players & ~(uint32_t)ANNOTATED) != game->players)
        return BOUGH_END;
    for (uint32_t player = 0; player < game->players; player++) {
        int most = counts_margin(game) ? BOUGH_SCORE_MAX : 1;
        p->example.rewards[player] =
            (float)clamp_int(unzigzag(take_varint(&p->bytes)), -most, most);
    }
    bough_status status = BOUGH_OK;
    for (uint32_t plies = take_varint(&p->bytes); plies > 0 && !status; plies--)
        status = replay_ply(p, error);
    if (status || take_number(&p->bytes, 4) != p->trace)
        return status ? status : BOUGH_END;
    return p->r->gives_endings ? give_ending(p, error) : BOUGH_OK;
}

bough_status bough_replay_whole_game(const replayer *r, const block *b, const char *source,
                                     example_fn *use, void *user, bough_error *error)
{
    replay p = {.r = r,
                .bytes = body_of(b),
                .example = {.state = r->scratch_state, .moves = r->moves},
                .use = use,
                .user = user};
    bough_status status = bough_read_start(r, &p.bytes, source, error);
    if (!status)
        status = replay_plies(&p, error);
    if (status != BOUGH_END)
        return status;
    return bough_fail(error, BOUGH_ERROR_INPUT,
                      "%s is for another game: its starts or moves do not fit these rules", source);
}
