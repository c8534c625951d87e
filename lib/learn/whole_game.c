#include "learn/whole_game.h"

#include "base/layout.h"

#include <math.h>
#include <stdlib.h>

enum { START_AS_BYTES = 0, START_AS_TEXT = 1, LONGEST_START_TEXT = 1 << 16, PLAYERS = 2 };

int bough_lead_of(const bough_game *game, const bough_line *best, bool has_scores)
{
    if (best->verdict == BOUGH_WIN || best->verdict == BOUGH_LOSS)
        return (best->verdict == BOUGH_WIN ? 1 : -1) * (WON_LEAD - (int)best->distance);
    if (!has_scores)
        return best->verdict == BOUGH_DRAW ? 0 : NO_LEAD;
    return clamp_int(best->score * LEAD_UNIT / learned_scale(game), -LARGEST_LEAD, LARGEST_LEAD);
}

static float points_of(int lead)
{
    if (lead == NO_LEAD)
        return NOT_SCORED;
    return abs(lead) > LARGEST_LEAD ? (float)(lead > 0)
                                    : 1 / (1 + powf(3, (float)-lead / LEAD_UNIT));
}

static void lay_out(replayer *r, layout *l)
{
    r->state = carve(l, r->game->state_size);
    r->start_text = carve(l, r->game->state_from_text ? LONGEST_START_TEXT : 0);
    r->moves = carve(l, sizeof *r->moves * r->game->max_moves);
}

bool bough_replayer_create(replayer *r, const bough_game *game, budget *memory)
{
    layout measured = {0};
    *r = (replayer){.game = game};
    lay_out(r, &measured);
    lay_out(r, &(layout){.block = bough_budget_take(memory, measured.used)});
    return r->state;
}

/* A state may point to constant data, which lies elsewhere in another process. An address is past
 * the first page and has at most 48 bits, under a byte that some systems use as a tag. */
bool bough_can_name_start(const bough_game *game, const void *start)
{
    if (game->state_from_text || game->state_size % sizeof(void *) != 0)
        return true;
    for (size_t at = 0; at < game->state_size; at += sizeof(void *)) {
        uintptr_t word;
        memcpy(&word, (const char *)start + at, sizeof word);
        uint64_t untagged = (uint64_t)word << 8 >> 8;
        if (untagged >= 4096 && untagged >> 48 == 0)
            return false;
    }
    return true;
}

/* Boards are mostly empty, so two equal bytes are followed by the count of any more. */
static unsigned char *pack(unsigned char *out, const unsigned char *bytes, uint32_t size)
{
    out = put_varint(out, size);
    for (uint32_t at = 0, run; at < size; at += run) {
        for (run = 1; at + run < size && bytes[at + run] == bytes[at];)
            run++;
        *out++ = bytes[at];
        if (run > 1) {
            *out++ = bytes[at];
            out = put_varint(out, run - 2);
        }
    }
    return out;
}

/* Returns the size, or 0 if that is more than `capacity`. */
static uint32_t unpack(cursor *c, unsigned char *bytes, uint32_t capacity)
{
    uint32_t size = take_varint(c);
    for (uint32_t at = 0; size <= capacity && at < size; at++) {
        bytes[at] = (unsigned char)take_number(c, 1);
        if (at == 0 || bytes[at] != bytes[at - 1])
            continue;
        for (uint32_t more = take_varint(c); more > 0 && at + 1 < size; more--, at++)
            bytes[at + 1] = bytes[at];
    }
    return size <= capacity ? size : 0;
}

static bough_status write_start(const replayer *r, const void *start, block *b, budget *memory,
                                bough_error *error)
{
    const bough_game *game = r->game;
    int size = (int)game->state_size;
    if (game->state_from_text) {
        size = game->state_text(game->user, start, BOUGH_FOR_MACHINES, r->start_text,
                                LONGEST_START_TEXT);
        if (size <= 0 || size >= LONGEST_START_TEXT)
            return bough_game_bad_return("state_text", size, error);
        start = r->start_text;
    }
    unsigned char *out = block_room(b, memory, 1 + LONGEST_VARINT + 2 * (size_t)size);
    if (!out)
        return out_of_memory(error, "a game of self-play");
    out = put_number(out, game->state_from_text ? START_AS_TEXT : START_AS_BYTES, 1);
    block_ends_at(b, pack(out, start, (uint32_t)size));
    return BOUGH_OK;
}

static bool read_start(const replayer *r, cursor *c)
{
    const bough_game *game = r->game;
    uint32_t kind = take_number(c, 1);
    if (kind == START_AS_BYTES)
        return unpack(c, r->state, game->state_size) == game->state_size;
    if (kind != START_AS_TEXT || !game->state_from_text)
        return false;
    r->start_text[unpack(c, (unsigned char *)r->start_text, LONGEST_START_TEXT - 1)] = '\0';
    return game->state_from_text(game->user, r->state, r->start_text) >= 0;
}

/* A move is named by how many legal moves have a lower value, which no order of listing changes. */
static uint32_t rank_of(const bough_move *moves, int count, bough_move move)
{
    uint32_t rank = 0;
    for (int i = 0; i < count; i++)
        rank += moves[i] < move;
    return rank;
}

/* Quickselect. It rearranges the moves. */
static bough_move move_of_rank(bough_move *moves, int count, int rank)
{
    for (;;) {
        bough_move pivot = moves[count / 2];
        int lower = 0;
        moves[count / 2] = moves[count - 1];
        count--;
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

static uint32_t zigzag(int32_t number)
{
    return number < 0 ? 2 * (uint32_t)-number - 1 : 2 * (uint32_t)number;
}

bough_status bough_write_whole_game(const replayer *r, const bough_record *record,
                                    const int16_t *leads, bough_score result, block *b,
                                    budget *memory, bough_error *error)
{
    uint32_t plies = bough_record_plies(record);
    uint32_t trace = 0;
    b->size = BLOCK_HEADER_BYTES;
    bough_status status = write_start(r, bough_record_state_at(record, 0), b, memory, error);
    if (status)
        return status;
    unsigned char *out = block_room(b, memory, (LONGEST_VARINT + 2) * ((size_t)plies + 5));
    if (!out)
        return out_of_memory(error, "a game of self-play");
    out = put_varint(put_varint(put_varint(out, PLAYERS), zigzag(result)), zigzag(-result));
    out = put_varint(out, plies);
    for (uint32_t ply = 0; ply < plies; ply++) {
        bough_move move = bough_record_moves(record)[ply];
        int count;
        if ((status = bough_game_list_moves(r->game, bough_record_state_at(record, ply), r->moves,
                                            &count, error)))
            return status;
        bool searched = leads[ply] != NOT_SEARCHED;
        out = put_varint(out, 2 * rank_of(r->moves, count, move) + searched);
        out = put_number(out, (uint16_t)leads[ply], searched ? 2 : 0);
        trace = extend_trace(trace, move);
    }
    block_ends_at(b, put_number(out, trace, 4));
    bough_block_seal(b);
    return BOUGH_OK;
}

/* The network will only be asked about positions in which nothing is pending. */
static bool is_quiet(const bough_game *game, const void *state, bough_move best)
{
    bough_hint hint = {0};
    if (game->hints)
        game->hints(game->user, state, &best, 1, &hint);
    return !(hint.flags & BOUGH_HINT_NOISY) && !(game->forced && game->forced(game->user, state));
}

typedef struct replay {
    const replayer *r;
    cursor bytes;
    float points[PLAYERS];
    uint32_t trace;
    example_fn *use;
    void *user;
} replay;

static bough_status give_example(const replay *p, int lead, bough_error *error)
{
    const bough_game *game = p->r->game;
    example e;
    bough_status status = bough_game_mover(game, p->r->state, &e.mover, error);
    if (status)
        return status;
    e.points = p->points[e.mover];
    e.expected = points_of(lead);
    for (int side = 0; side < PLAYERS && !p->r->counts_only; side++)
        game->planes(game->user, p->r->state, side, e.planes[side]);
    return p->use(p->user, &e) ? BOUGH_OK : out_of_memory(error, "the positions of a game");
}

/* BOUGH_END if the rules have no such move. */
static bough_status replay_ply(replay *p, bough_error *error)
{
    const replayer *r = p->r;
    uint32_t code = take_varint(&p->bytes);
    int lead = code % 2 ? (int16_t)take_number(&p->bytes, 2) : NOT_SEARCHED;
    int count;
    bough_status status = bough_game_list_moves(r->game, r->state, r->moves, &count, error);
    if (status || code / 2 >= (uint32_t)count || p->bytes.overran)
        return status ? status : BOUGH_END;
    bough_move move = move_of_rank(r->moves, count, (int)(code / 2));
    p->trace = extend_trace(p->trace, move);
    if (lead != NOT_SEARCHED && is_quiet(r->game, r->state, move) &&
        (status = give_example(p, lead, error)))
        return status;
    int played = r->game->play(r->game->user, r->state, move);
    return played < 0 ? bough_game_bad_return("play", played, error) : BOUGH_OK;
}

static bough_status replay_plies(replay *p, bough_error *error)
{
    if (!read_start(p->r, &p->bytes) || take_varint(&p->bytes) != PLAYERS)
        return BOUGH_END;
    for (int player = 0; player < PLAYERS; player++) {
        uint32_t result = take_varint(&p->bytes);
        p->points[player] = result ? (float)(result % 2 == 0) : 0.5F;
    }
    bough_status status = BOUGH_OK;
    for (uint32_t plies = take_varint(&p->bytes); plies > 0 && !status; plies--)
        status = replay_ply(p, error);
    return status || take_number(&p->bytes, 4) == p->trace ? status : BOUGH_END;
}

bough_status bough_replay_whole_game(const replayer *r, const block *b, const char *source,
                                     example_fn *use, void *user, bough_error *error)
{
    replay p = {.r = r, .bytes = body_of(b), .use = use, .user = user};
    bough_status status = replay_plies(&p, error);
    if (status != BOUGH_END)
        return status;
    return bough_fail(error, BOUGH_ERROR_INPUT,
                      "%s is for another game: its starts or moves do not fit these rules", source);
}
