/* One variant of checkers as the library sees it. This file is compiled once for each VARIANT and
 * CPU_LEVEL, so that the rules are constants. */
#include "checkers/callbacks.h"

static NEVER_INLINE int OWN(list_captures)(const position *p, bough_move *out)
{
    hunt h;
    h.moves = out;
    h.on_route = NULL;
    return p->side == WHITE ? find_captures(RULES, p, WHITE, &h)
                            : find_captures(RULES, p, BLACK, &h);
}

static ALWAYS_INLINE int OWN(list_moves)(const position *p, bough_move *out)
{
    if (p->must_capture)
        return OWN(list_captures)(p, out);
    return p->side == WHITE ? find_quiet_moves(RULES, p, WHITE, out)
                            : find_quiet_moves(RULES, p, BLACK, out);
}

/* The generator never looks at the capacity, so a small one is served from a full list. */
static NEVER_INLINE int OWN(list_some_moves)(const position *p, bough_move *out, int capacity)
{
    bough_move all[BOUGH_CHECKERS_MAX_MOVES];
    int count = OWN(list_moves)(p, all);
    if (capacity > 0)
        memcpy(out, all, sizeof *out * (size_t)min_int(count, capacity));
    return count;
}

static int OWN(moves)(void *user, const void *state, bough_move *out, int capacity)
{
    (void)user;
    if (UNLIKELY(capacity < BOUGH_CHECKERS_MAX_MOVES))
        return OWN(list_some_moves)(state, out, capacity);
    return OWN(list_moves)(state, out);
}

static ALWAYS_INLINE void OWN(play_as)(position *p, int side, bough_move move)
{
    position before = *p;
    bitboard from = bit(move_from(move));
    bitboard to = bit(move_to(move));
    bitboard victims = move_victims(move);
    bool is_king = p->kings & from;
    bool ends_as_king = is_king | (RULES->crowns_in_passing && (move & CROWNS_ON_THE_WAY));
    p->pieces[side] ^= from ^ to;
    p->pieces[!side] ^= victims;
    p->kings = (p->kings & ~from & ~victims) |
               (to & (RULES->board->home[!side] | -(bitboard)ends_as_king));
    p->side = (uint8_t)!side;
    p->must_capture = can_capture(RULES, p, !side);
    p->king_plies = (is_king & !victims) ? count_on(p->king_plies) : 0;
    if (side != RULES->first_player && p->move_number < LAST_MOVE_NUMBER)
        p->move_number++;
    if (RULES->endings != NO_ENDINGS && UNLIKELY(both_have_kings(&before)))
        count_ending_plies(RULES, &before, p);
}

static inline void OWN(assert_sound)(const position *p)
{
    (void)p;
    assert(!(p->pieces[WHITE] & p->pieces[BLACK]));
    assert(!((p->pieces[WHITE] | p->pieces[BLACK]) & ~RULES->board->all));
    assert(!(p->kings & ~p->pieces[WHITE] & ~p->pieces[BLACK]));
    assert(p->variant == RULES->variant);
    assert(p->must_capture ==
           (OWN(list_captures)(p, (bough_move[BOUGH_CHECKERS_MAX_MOVES]){0}) > 0));
}

static int OWN(play)(void *user, void *state, bough_move move)
{
    (void)user;
    position *p = state;
    assert(p->pieces[p->side] & bit(move_from(move)));
    assert(!(move_victims(move) & ~p->pieces[!p->side]));
    if (p->side == WHITE)
        OWN(play_as)(p, WHITE, move);
    else
        OWN(play_as)(p, BLACK, move);
    OWN(assert_sound)(p);
    return 0;
}

static bough_score OWN(result)(void *user, const void *state, int side)
{
    (void)user;
    const position *p = state;
    if (can_move(RULES, p))
        return 0;
    return side == p->side ? -1 : 1;
}

static int OWN(over)(void *user, const void *state)
{
    (void)user;
    if (UNLIKELY(!can_move(RULES, state)))
        return BOUGH_ENDED;
    return draw_rule(RULES, state) ? BOUGH_DRAW_CLAIMABLE : BOUGH_GOES_ON;
}

static bough_score OWN(evaluate)(void *user, const void *state, int side)
{
    (void)user;
    int terms[TERMS];
    int score = weigh(RULES, state, terms);
    return side == WHITE ? score : -score;
}

static void OWN(hints)(void *user, const void *state, const bough_move *list, int count,
                       bough_hint *out)
{
    (void)user;
    const position *p = state;
    bitboard kings = p->kings;
    bitboard last_row = RULES->board->home[!p->side];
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

static int OWN(features)(void *user, const void *state, int side, uint16_t *out, int capacity)
{
    (void)user;
    (void)capacity;
    return list_features(RULES, state, side, out);
}

/* For the networks and the games that were made with these. Each player sees their own men and
 * kings first, moving up the board. */
static void OWN(planes)(void *user, const void *state, int side, uint64_t *out)
{
    (void)user;
    position seen = seen_by(RULES, state, side);
    out[0] = seen.pieces[WHITE] & ~seen.kings;
    out[1] = seen.pieces[WHITE] & seen.kings;
    out[2] = seen.pieces[BLACK] & ~seen.kings;
    out[3] = seen.pieces[BLACK] & seen.kings;
}

static int OWN(slices)(void *user, int pieces, bough_slice *out, int capacity)
{
    (void)user;
    return list_slices(RULES, pieces, out, capacity);
}

static int OWN(slice_of)(void *user, const void *state)
{
    (void)user;
    return find_slice(RULES, state);
}

static uint64_t OWN(number_of)(void *user, const void *state)
{
    (void)user;
    return find_number(RULES, state);
}

static int OWN(set_up)(void *user, uint32_t slice, uint64_t number, void *state)
{
    (void)user;
    position *p = state;
    *p = numbered_position(RULES, slice, number);
    p->must_capture = can_capture(RULES, p, WHITE);
    return 1;
}

static int OWN(plies_to_draw)(void *user, const void *state)
{
    (void)user;
    return soonest_draw(RULES, state);
}

static const bough_numbering OWN(numbering) = {.size = sizeof(bough_numbering),
                                               .slices = OWN(slices),
                                               .slice_of = OWN(slice_of),
                                               .number_of = OWN(number_of),
                                               .set_up = OWN(set_up),
                                               .plies_to_draw = OWN(plies_to_draw)};

static int OWN(state_from_text)(void *user, void *state, const char *text)
{
    (void)user;
    return -bough_checkers_read_fen(text, RULES->variant, state, NULL);
}

const bough_game JOIN(bough, JOIN(VARIANT, CPU_LEVEL)) = {
    .size = offsetof(bough_game, reserved2), /* a caller's copy may have no room for more */
    .state_size = sizeof(position),
    .moves = OWN(moves),
    .play = OWN(play),
    .player = player,
    .result = OWN(result),
    .evaluate = OWN(evaluate),
    .key = key,
    .max_moves = BOUGH_CHECKERS_MAX_MOVES,
    .name = TEXT(VARIANT),
    .scale = SCALE,
    .over = OWN(over),
    .reversible_plies = reversible_plies,
    .repetitions = 3,
    .claim_plies = JOIN(VARIANT, king_plies),
    .forced = must_capture,
    .hints = OWN(hints),
    .planes = OWN(planes),
    .hint_slots = HINT_SLOTS,
    .plane_count = PLANES,
    .state_text = state_text,
    .move_text = move_text,
    .state_from_text = OWN(state_from_text),
    .features = OWN(features),
    .feature_count = FEATURES,
    .numbering = &OWN(numbering),
    .network = JOIN(bough, JOIN(VARIANT, network)),
    .network_size = sizeof JOIN(bough, JOIN(VARIANT, network)),
};
