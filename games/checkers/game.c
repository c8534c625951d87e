/* One variant of checkers as the library sees it. The build names the VARIANT, the CPU_LEVEL and
 * the NETWORK. */
#include "checkers/draws.h"
#include "checkers/evaluate.h"
#include "checkers/games.h"
#include "checkers/generate.h"
#include "checkers/numbering.h"
#include "checkers/patterns.h"
#include NETWORK_HEADER

#include <assert.h>
#include <string.h>

#define TEXT_EXPANDED(name) #name
#define TEXT(name) TEXT_EXPANDED(name)

static const rules *const variant = &JOIN(VARIANT, rules);

enum { SCALE = 70, HINT_SLOTS = 256, PLANES = 4, CROWNING_ORDER = 2000 };

static __attribute__((noinline)) int list_captures(const position *p, bough_move *out)
{
    hunt h;
    h.moves = out;
    h.on_route = NULL;
    return p->side == WHITE ? find_captures(variant, p, WHITE, &h)
                            : find_captures(variant, p, BLACK, &h);
}

static ALWAYS_INLINE int list_moves(const position *p, bough_move *out)
{
    if (p->must_capture)
        return list_captures(p, out);
    return p->side == WHITE ? find_quiet_moves(variant, p, WHITE, out)
                            : find_quiet_moves(variant, p, BLACK, out);
}

/* The generator never looks at the capacity, so a small one is served from a full list. */
static __attribute__((noinline)) int list_some_moves(const position *p, bough_move *out,
                                                     int capacity)
{
    bough_move all[BOUGH_CHECKERS_MAX_MOVES];
    int count = list_moves(p, all);
    if (capacity > 0)
        memcpy(out, all, sizeof *out * (size_t)min_int(count, capacity));
    return count;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    (void)user;
    if (UNLIKELY(capacity < BOUGH_CHECKERS_MAX_MOVES))
        return list_some_moves(state, out, capacity);
    return list_moves(state, out);
}

static ALWAYS_INLINE void play_as(position *p, int side, bough_move move)
{
    position before = *p;
    bitboard from = bit(move_from(move));
    bitboard to = bit(move_to(move));
    bitboard victims = move_victims(move);
    bool is_king = p->kings & from;
    bool ends_as_king = is_king | (variant->crowns_in_passing && (move & CROWNS_ON_THE_WAY));
    p->pieces[side] ^= from ^ to;
    p->pieces[!side] ^= victims;
    p->kings = (p->kings & ~from & ~victims) |
               (to & (variant->board->home[!side] | -(bitboard)ends_as_king));
    p->side = (uint8_t)!side;
    p->must_capture = can_capture(variant, p, !side);
    p->king_plies = (is_king & !victims) ? count_on(p->king_plies) : 0;
    if (side != variant->first_player && p->move_number < LAST_MOVE_NUMBER)
        p->move_number++;
    if (variant->endings != NO_ENDINGS && UNLIKELY(both_have_kings(&before)))
        count_ending_plies(variant, &before, p);
}

static inline void assert_sound(const position *p)
{
    (void)p;
    assert(!(p->pieces[WHITE] & p->pieces[BLACK]));
    assert(!((p->pieces[WHITE] | p->pieces[BLACK]) & ~variant->board->all));
    assert(!(p->kings & ~p->pieces[WHITE] & ~p->pieces[BLACK]));
    assert(p->variant == variant->variant);
    assert(p->must_capture == (list_captures(p, (bough_move[BOUGH_CHECKERS_MAX_MOVES]){0}) > 0));
}

static int play(void *user, void *state, bough_move move)
{
    (void)user;
    position *p = state;
    assert(p->pieces[p->side] & bit(move_from(move)));
    assert(!(move_victims(move) & ~p->pieces[!p->side]));
    if (p->side == WHITE)
        play_as(p, WHITE, move);
    else
        play_as(p, BLACK, move);
    assert_sound(p);
    return 0;
}

static int player(void *user, const void *state)
{
    (void)user;
    return ((const position *)state)->side;
}

static bough_score result(void *user, const void *state, int side)
{
    (void)user;
    const position *p = state;
    if (can_move(variant, p))
        return 0;
    return side == p->side ? -1 : 1;
}

static int over(void *user, const void *state)
{
    (void)user;
    if (UNLIKELY(!can_move(variant, state)))
        return BOUGH_ENDED;
    return draw_rule(variant, state) ? BOUGH_DRAW_CLAIMABLE : BOUGH_GOES_ON;
}

static bough_score evaluate(void *user, const void *state, int side)
{
    (void)user;
    int terms[TERMS];
    int score = weigh(variant, state, terms);
    return side == WHITE ? score : -score;
}

static inline uint64_t rotate(uint64_t x, int bits)
{
    return x << bits | x >> (64 - bits);
}

/* A product's high bits depend on all of the set, and the rotations keep the three apart. */
static uint64_t key(void *user, const void *state)
{
    (void)user;
    const position *p = state;
    return (p->pieces[WHITE] * 2 + p->side) * 0x9e3779b97f4a7c15 ^
           rotate(p->pieces[BLACK] * 0xc2b2ae3d27d4eb4f, 21) ^
           rotate(p->kings * 0xd6e8feb86659fd93, 42);
}

static int reversible_plies(void *user, const void *state)
{
    (void)user;
    const position *p = state;
    return p->king_plies == FULL_COUNTER ? INT32_MAX : p->king_plies;
}

static int must_capture(void *user, const void *state)
{
    (void)user;
    return ((const position *)state)->must_capture;
}

static void hints(void *user, const void *state, const bough_move *list, int count, bough_hint *out)
{
    (void)user;
    const position *p = state;
    bitboard kings = p->kings;
    bitboard last_row = variant->board->home[!p->side];
    uint16_t flags = p->must_capture ? BOUGH_HINT_NOISY : BOUGH_HINT_REDUCIBLE;
    for (int i = 0; i < count; i++) {
        bough_move move = list[i];
        unsigned is_king = kings >> move_from(move) & 1;
        unsigned parity = (move ^ move >> FROM_AT) & 1; /* tells the two ways to a square apart */
        out[i] =
            (bough_hint){.slot = (uint16_t)((unsigned)move_to(move) * 4 + is_king * 2 + parity),
                         .detail = (uint16_t)(move & MOVE_ENDS),
                         .flags = flags};
        if (flags == BOUGH_HINT_NOISY) {
            out[i].order = (int16_t)(100 * (count_bits(move_victims(move)) +
                                            count_bits(move_victims(move) & kings)));
        } else if (UNLIKELY((last_row >> move_to(move) & 1) && !is_king)) {
            out[i].order = CROWNING_ORDER;
            out[i].flags = 0;
        }
    }
}

static int features(void *user, const void *state, int side, uint16_t *out, int capacity)
{
    (void)user;
    (void)capacity;
    return list_features(variant, state, side, out);
}

/* For the networks and the games that were made with these. Each player sees their own men and
 * kings first, moving up the board. */
static void planes(void *user, const void *state, int side, uint64_t *out)
{
    (void)user;
    position seen = seen_by(variant, state, side);
    out[0] = seen.pieces[WHITE] & ~seen.kings;
    out[1] = seen.pieces[WHITE] & seen.kings;
    out[2] = seen.pieces[BLACK] & ~seen.kings;
    out[3] = seen.pieces[BLACK] & seen.kings;
}

static int slices(void *user, int pieces, bough_slice *out, int capacity)
{
    (void)user;
    return list_slices(variant, pieces, out, capacity);
}

static int slice_of(void *user, const void *state)
{
    (void)user;
    return find_slice(variant, state);
}

static uint64_t number_of(void *user, const void *state)
{
    (void)user;
    return find_number(variant, state);
}

static int set_up(void *user, uint32_t slice, uint64_t number, void *state)
{
    (void)user;
    position *p = state;
    *p = numbered_position(variant, slice, number);
    p->must_capture = can_capture(variant, p, WHITE);
    return 1;
}

static int plies_to_draw(void *user, const void *state)
{
    (void)user;
    return soonest_draw(variant, state);
}

static const bough_numbering numbering = {.size = sizeof numbering,
                                          .slices = slices,
                                          .slice_of = slice_of,
                                          .number_of = number_of,
                                          .set_up = set_up,
                                          .plies_to_draw = plies_to_draw};

static int state_text(void *user, const void *state, int audience, char *out, int capacity)
{
    (void)user;
    (void)audience;
    return bough_checkers_write_fen(state, out, capacity);
}

static int state_from_text(void *user, void *state, const char *text)
{
    (void)user;
    return -bough_checkers_read_fen(text, variant->variant, state, NULL);
}

static int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity)
{
    (void)user;
    (void)audience;
    return bough_checkers_write_move(state, move, BOUGH_CHECKERS_SHORT, out, capacity);
}

const bough_game JOIN(bough, JOIN(VARIANT, CPU_LEVEL)) = {
    .size = sizeof(bough_game),
    .state_size = sizeof(position),
    .moves = moves,
    .play = play,
    .player = player,
    .result = result,
    .evaluate = evaluate,
    .key = key,
    .max_moves = BOUGH_CHECKERS_MAX_MOVES,
    .name = TEXT(VARIANT),
    .scale = SCALE,
    .over = over,
    .reversible_plies = reversible_plies,
    .repetitions = 3,
    .claim_plies = JOIN(VARIANT, king_plies),
    .forced = must_capture,
    .hints = hints,
    .planes = planes,
    .hint_slots = HINT_SLOTS,
    .plane_count = PLANES,
    .state_text = state_text,
    .move_text = move_text,
    .state_from_text = state_from_text,
    .features = features,
    .feature_count = FEATURES,
    .numbering = &numbering,
    .network = NETWORK,
    .network_size = sizeof NETWORK,
};
