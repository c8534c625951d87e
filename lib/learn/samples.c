#include "learn/samples.h"

#include "base/tuning.h"

TUNABLE(TREE_POLICY_PERCENT, 25); /* of a tree's nodes, whose moves are studied too */

enum { ENOUGH_SIGHTINGS = 16 }; /* of what a move changes */

typedef struct sample_place {
    size_t offset; /* in its buffer */
    int asker;     /* whose reward the sample is to tell */
    float tally;
    bool explored;
} sample_place;

static size_t sample_bytes(size_t numbers)
{
    return round_up(sizeof(sample) + sizeof(uint16_t) * numbers, sizeof(float));
}

static size_t numbers_in(const sample *s)
{
    return (size_t)s->counts[0] + s->counts[1] + s->move_count + s->mark_numbers;
}

static int list_bits(const uint64_t *planes, size_t plane_count, uint16_t *out)
{
    int count = 0;
    for (size_t plane = 0; plane < plane_count; plane++)
        for (uint64_t bits = planes[plane]; bits; bits &= bits - 1)
            out[count++] = (uint16_t)(plane * PLANE_BITS + (size_t)lowest_bit(bits));
    return count;
}

static int list_digits(const model *m, const unsigned char *state, uint16_t *out)
{
    const shape *s = &m->shape;
    int count = 0;
    for (size_t byte = 0; s->digit_bits == 8 && byte < s->input_size; byte++) {
        out[count] = (uint16_t)(byte << 8 | (state[byte] ^ m->start[byte]));
        count += state[byte] != m->start[byte];
    }
    for (size_t byte = 0; s->digit_bits < 8 && byte < s->input_size; byte++)
        for (int shift = 0; shift < 8 && state[byte] != m->start[byte]; shift += s->digit_bits) {
            out[count] = digit_feature(s, byte, shift, state[byte] ^ m->start[byte]);
            count += out[count] % (1 << s->digit_bits) != 0;
        }
    return count;
}

static const void *without_unseen_bytes(const sampler *s, const void *state)
{
    const shape *form = &s->model->shape;
    if (!form->tally.is_unseen)
        return state;
    memcpy(s->child, state, form->input_size);
    copy_tally(&form->tally, s->child, s->model->start, form->players);
    return s->child;
}

/* Returns the count, or -1 for a bad answer. */
static int list_plain_features(const sampler *s, const example *e, int player, uint16_t *out)
{
    const shape *form = &s->model->shape;
    uint64_t planes[MAX_PLANES];
    if (e->planes)
        return list_bits(e->planes[player], form->input_size, out);
    if (form->inputs == FROM_BYTES)
        return list_digits(s->model, without_unseen_bytes(s, e->state), out);
    if (form->inputs == FROM_LISTS)
        return bough_ask_features(s->game, e->state, player, out);
    if (form->inputs == FROM_CELLS)
        return 0;
    s->game->planes(s->game->user, e->state, player, planes);
    return list_bits(planes, form->input_size, out);
}

static bough_status list_features(const sampler *s, const example *e, int player, uint16_t *out,
                                  uint16_t *count, bough_error *error)
{
    const shape *form = &s->model->shape;
    uint8_t places[PLACES_ROOM];
    int plain = list_plain_features(s, e, player, out);
    int patterns = 0;
    if (plain < 0)
        return bough_bad_features(s->game, error);
    if (form->board.source && e->state) {
        bough_read_board(&form->board, s->game, e->state, form->accumulators > 1 ? player : 0,
                         places);
        patterns = bough_list_patterns(&s->model->patterns, &form->board, form->patterns.windows,
                                       places, out + plain);
    }
    *count = (uint16_t)(plain + patterns);
    return patterns < 0 ? bough_bad_cells(s->game, error) : BOUGH_OK;
}

static void swap_moves(bough_move *moves, int a, int b)
{
    bough_move first = moves[a];
    moves[a] = moves[b];
    moves[b] = first;
}

/* The favourites go first, and their shares with them. Of a long list a random part follows. */
static void list_move_slots(sampler *s, example *e, sample *out)
{
    uint16_t *slots = out->numbers + numbers_in(out);
    int placed = 0;
    for (int i = 0; i < e->annotation.share_count; i++) {
        int at = find_move(e->moves, e->count, e->annotation.top_moves[i]);
        if (at < placed)
            continue;
        swap_moves(e->moves, at, placed);
        out->shares[placed++] = e->annotation.shares[i];
    }
    for (; e->count > MOST_STUDIED_MOVES && placed < MOST_STUDIED_MOVES; placed++)
        swap_moves(e->moves, placed,
                   placed + (int)bough_random_below(&s->seed, (uint32_t)(e->count - placed)));
    out->move_count = (uint16_t)min_int(e->count, MOST_STUDIED_MOVES);
    for (int i = 0; i < out->move_count; i++)
        slots[i] = move_slot(e->mover, e->moves[i]);
    out->earlier = move_slot(e->mover, e->moves[e->count]);
}

static bough_status sight_move(sampler *s, const example *e, bough_move move, bough_error *error)
{
    const board_layout *b = &s->model->shape.board;
    size_t slot = footprint_slot(e->mover, move);
    int viewer = viewer_of_moves(s->game, e->mover);
    uint8_t before[PLACES_ROOM], after[PLACES_ROOM];
    bough_status status = bough_game_play_copy(s->game, e->state, move, s->child, error);
    if (status)
        return status;
    bough_read_board(b, s->game, e->state, viewer, before);
    bough_read_board(b, s->game, s->child, viewer, after);
    bough_learn_footprint(&s->model->footprints[slot], b, before, after);
    s->model->sightings[slot]++;
    return BOUGH_OK;
}

static bough_status list_marks(sampler *s, const example *e, sample *out, bough_error *error)
{
    model *m = s->model;
    uint16_t *first = out->numbers + numbers_in(out);
    uint16_t *next = first;
    surroundings around = bough_surroundings_of(&m->shape.board, m->footprints, s->game, e->state,
                                                e->mover, e->moves[e->count], m->board);
    bough_status status = BOUGH_OK;
    for (int i = 0; i < out->move_count && !status; i++) {
        size_t slot = footprint_slot(e->mover, e->moves[i]);
        if (m->sightings[slot] < ENOUGH_SIGHTINGS &&
            bough_random_below(&s->seed, m->sightings[slot] + 1U) == 0)
            status = sight_move(s, e, e->moves[i], error);
        *next++ = m->footprints[slot].count;
        for (int k = 0; k < m->footprints[slot].count; k++, next += MARK_FEATURES)
            mark_features(&around, m->footprints[slot].marks[k], next);
    }
    out->mark_numbers = (uint16_t)(next - first);
    return status;
}

static bough_status list_policy(sampler *s, example *e, sample *out, bough_error *error)
{
    if (s->reads_trees && (int)bough_random_below(&s->seed, 100) >= TREE_POLICY_PERCENT)
        return BOUGH_OK;
    list_move_slots(s, e, out);
    return has_move_patterns(&s->model->shape) ? list_marks(s, e, out, error) : BOUGH_OK;
}

static bough_status add_sample(sampler *s, example *e, int asker, bough_error *error)
{
    const shape *form = &s->model->shape;
    sample_buffer *b = s->filling;
    if (!buffer_fit(s->memory, &b->samples,
                    b->size +
                        sample_bytes(2 * most_active_features(form) +
                                     MOST_STUDIED_MOVES * (2 + MOST_MARKS * MARK_FEATURES))) ||
        !buffer_fit(s->memory, &b->order, sizeof(sample *) * (b->count + 1)) ||
        !buffer_fit(s->memory, &s->places, sizeof(sample_place) * (s->place_count + 1)))
        return out_of_memory(error, "the positions of a game");
    sample *made = (sample *)((char *)b->samples.data + b->size);
    *made = (sample){.target = asker == e->mover ? e->expected : NOT_SCORED,
                     .head = (uint16_t)head_of(form, e->mover, asker)};
    bough_status status = BOUGH_OK;
    for (int side = 0; side < (int)form->sides && !status; side++)
        status = list_features(s, e, asker ^ side, made->numbers + made->counts[0],
                               &made->counts[side], error);
    if (!status && form->has_policy && asker == e->mover && e->count > 1)
        status = list_policy(s, e, made, error);
    if (status)
        return status;
    ((sample_place *)s->places.data)[s->place_count++] = (sample_place){
        b->size, asker, (float)tally_of(&form->tally, e->state, asker), e->annotation.explored};
    b->size += sample_bytes(numbers_in(made));
    b->count++;
    return BOUGH_OK;
}

/* Each time that a position is read, it is seen from a random one of its sides. */
static void mirror(sampler *s, example *e)
{
    const bough_game *game = s->game;
    int symmetry =
        e->state && game->mirror ? (int)bough_random_below(&s->seed, game->symmetries + 1) : 0;
    if (!symmetry)
        return;
    bool moves_matter = s->model->shape.has_policy && e->mover != BOUGH_CHANCE;
    int places[MOST_SHARES];
    for (int i = 0; i < e->annotation.share_count; i++)
        places[i] = find_move(e->moves, e->count, e->annotation.top_moves[i]);
    game->mirror(game->user, symmetry, e->state, e->moves, moves_matter ? e->count + 1 : 0);
    for (int i = 0; i < e->annotation.share_count; i++)
        e->annotation.top_moves[i] = e->moves[places[i]];
}

static bough_status add_example(void *user, example *e, bough_error *error)
{
    sampler *s = user;
    if (e->planes && s->model->shape.inputs != FROM_PLANES)
        return bad_argument(
            error, "self-play data of version 1 can teach only a network that sees planes");
    memcpy(s->rewards, e->rewards, sizeof s->rewards);
    mirror(s, e);
    if (s->game->players == 2)
        return add_sample(s, e, asker_of_two(e->mover), error);
    bough_status status = BOUGH_OK;
    for (int asker = 0; asker < (int)s->game->players && !status; asker++)
        status = add_sample(s, e, asker, error);
    return status;
}

/* TD(lambda): a score is mixed with the scores after it, which saw further, and then with the
 * result. What followed a move that only explored says nothing of the positions before it. */
static void find_targets(const sampler *s)
{
    float later[BOUGH_MAX_PLAYERS];
    float unit = s->model->unit ? (float)s->model->unit : 1;
    memcpy(later, s->rewards, sizeof later);
    for (size_t i = s->place_count; i-- > 0;) {
        const sample_place *at = (const sample_place *)s->places.data + i;
        sample *made = (sample *)((char *)s->filling->samples.data + at->offset);
        float *own = &later[at->asker];
        if (made->target != NOT_SCORED)
            *own = made->target + (at->explored ? 0 : s->td_lambda * (*own - made->target));
        if (s->game->players == 2)
            later[!at->asker] = -*own;
        made->target = (*own + s->result_share * (s->rewards[at->asker] - *own) - at->tally) / unit;
    }
}

bough_status bough_add_samples(sampler *s, const dataset *from, sample_buffer *to,
                               bough_error *error)
{
    s->filling = to;
    s->place_count = 0;
    bough_status status = dataset_examples(from, add_example, s, error);
    if (!status)
        find_targets(s);
    return status;
}

const sample **bough_shuffle(const sample_buffer *b, uint64_t *seed)
{
    const sample **order = b->order.data;
    const char *next = b->samples.data;
    for (size_t i = 0; i < b->count; i++) {
        const sample *s = (const sample *)next;
        size_t other = bough_random(seed) % (i + 1);
        order[i] = other < i ? order[other] : s;
        order[other] = s;
        next += sample_bytes(numbers_in(s));
    }
    return order;
}
