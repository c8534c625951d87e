/* The hand-written evaluation. Every term is written for one side, and counted for White less
 * Black, so the whole is symmetric. The weights are in weights.h. */
#include "chess/endgame.h"
#include "chess/hot.h"
#include "chess/weights.h"

#define CENTRE_SQUARES 0x0000001818000000ULL

enum { OPENING_PHASE = 24, ENDGAME_RULES_PHASE = 12 };

typedef struct survey {
    const position *p;
    bitboard attacks[2][PIECE_TYPES]; /* by each type; EMPTY has all of them */
    bitboard attacks_twice[2];
    bitboard pawn_span[2]; /* the squares that its pawns could ever attack */
    bitboard king_zone[2];
    int danger[2]; /* to its king */
    pair total;
    pair *terms; /* optional */
} survey;

static ALWAYS_INLINE void add(survey *s, int us, term t, pair worth)
{
    s->total += us == WHITE ? worth : -worth;
    if (s->terms)
        s->terms[t] += us == WHITE ? worth : -worth;
}

static ALWAYS_INLINE bitboard files_of(bitboard set)
{
    return ((set | ahead(BLACK, set)) & FIRST_RANK) * A_FILE;
}

static ALWAYS_INLINE void note_attacks(survey *s, int us, int type, bitboard attacks)
{
    s->attacks_twice[us] |= s->attacks[us][EMPTY] & attacks;
    s->attacks[us][EMPTY] |= attacks;
    s->attacks[us][type] |= attacks;
}

static ALWAYS_INLINE void begin_side(survey *s, int us)
{
    bitboard pawns = pieces(s->p, us, PAWN);
    bitboard around = tables->king[king_square(s->p, us)];
    for (int type = EMPTY; type < PIECE_TYPES; type++)
        s->attacks[us][type] = 0;
    s->attacks_twice[us] = 0;
    note_attacks(s, us, PAWN, pawn_attacks(us, pawns));
    note_attacks(s, us, KING, around);
    s->pawn_span[us] = beside(ahead(us, pawns));
    s->king_zone[us] = around | shift(around, forward(us));
    s->danger[us] = DANGER_BASE;
}

static ALWAYS_INLINE void weigh_pawns(survey *s, int us)
{
    bitboard ours = pieces(s->p, us, PAWN);
    bitboard isolated = ours & ~beside(files_of(ours));
    bitboard stopped = shift(s->attacks[!us][PAWN] & ~s->pawn_span[us], -forward(us));
    bitboard backward = ours & stopped & ~isolated;
    bitboard exposed = (isolated | backward) & ~ahead(!us, pieces(s->p, !us, PAWN));
    pair worth = isolated_pawn * count_bits(isolated) + backward_pawn * count_bits(backward) +
                 weak_pawn_on_open_file * count_bits(exposed) +
                 doubled_pawn * count_bits(ours & ahead(us, ours)) +
                 defended_pawn * count_bits(ours & s->attacks[us][PAWN]);
    for (bitboard abreast = ours & (ours & ~H_FILE) << 1; abreast;)
        worth += pawns_abreast[rank_of(relative(us, take_square(&abreast)))];
    add(s, us, PAWNS, worth);
}

static ALWAYS_INLINE pair weigh_passed_pawn(const survey *s, int us, int square)
{
    const position *p = s->p;
    int rank = rank_of(relative(us, square));
    int stop = square + forward(us);
    int their_king = king_square(p, !us);
    int kings = 2 * min_int(king_distance(their_king, stop), 5) -
                min_int(king_distance(king_square(p, us), stop), 5) - 3;
    pair worth = passed_pawn[rank] + PAIR(0, passed_king_weight[rank] * kings * 3 / 2);
    if (!(bit(stop) & (occupied(p) | (s->attacks[!us][EMPTY] & ~s->attacks[us][EMPTY]))))
        worth += passed_and_free[rank];
    bool only_pawns = !(p->by_colour[!us] & ~all_of(p, PAWN) & ~all_of(p, KING));
    if (UNLIKELY(only_pawns) && !(ahead(us, bit(square)) & occupied(p))) {
        int chase = king_distance(their_king, relative(us, 56 + file_of(square))) - (p->side != us);
        worth += chase > min_int(7 - rank, 5) ? unstoppable_pawn : 0;
    }
    return worth;
}

static ALWAYS_INLINE void weigh_passed_pawns(survey *s, int us)
{
    bitboard opposed = ahead(!us, all_of(s->p, PAWN)) | s->pawn_span[!us];
    for (bitboard passed = pieces(s->p, us, PAWN) & ~opposed; passed;)
        add(s, us, PASSED_PAWNS, weigh_passed_pawn(s, us, take_square(&passed)));
}

/* Sliders look through their own queen, and rooks through each other. */
static ALWAYS_INLINE void weigh_mobility(survey *s, int us, int type)
{
    const position *p = s->p;
    bitboard stuck_pawns = pieces(p, us, PAWN) & shift(occupied(p), -forward(us));
    bitboard safe = ~(s->attacks[!us][PAWN] | stuck_pawns | pieces(p, us, KING));
    bitboard blockers = occupied(p);
    if (type != QUEEN)
        blockers ^= pieces(p, us, QUEEN) | (type == ROOK ? pieces(p, us, ROOK) : 0);
    for (bitboard set = pieces(p, us, type); set;) {
        bitboard attacks = piece_attacks(type, take_square(&set), blockers);
        note_attacks(s, us, type, attacks);
        add(s, us, MOBILITY, mobility[type][count_bits(attacks & safe) >> (type == QUEEN)]);
        s->danger[!us] += ((attacks & s->king_zone[!us]) != 0) * danger_by_attacker[type] +
                          DANGER_PER_ATTACK * count_bits(attacks & s->attacks[!us][KING]);
    }
}

static ALWAYS_INLINE void weigh_centre(survey *s, int us)
{
    const position *p = s->p;
    bitboard outposts = (relative_rank(us, 3) | relative_rank(us, 4) | relative_rank(us, 5)) &
                        s->attacks[us][PAWN] & ~s->pawn_span[!us];
    add(s, us, CENTRE,
        centre_pawn * count_bits(pieces(p, us, PAWN) & CENTRE_SQUARES) +
            centre_attacked * count_bits(s->attacks[us][EMPTY] & CENTRE_SQUARES) +
            knight_outpost * count_bits(pieces(p, us, KNIGHT) & outposts) +
            bishop_outpost * count_bits(pieces(p, us, BISHOP) & outposts));
}

static ALWAYS_INLINE void weigh_development(survey *s, int us)
{
    const position *p = s->p;
    bitboard pawns = pieces(p, us, PAWN);
    bitboard bishops = pieces(p, us, BISHOP);
    bitboard minors = bishops | pieces(p, us, KNIGHT);
    bitboard colours =
        (bishops & DARK_SQUARES ? DARK_SQUARES : 0) | (bishops & ~DARK_SQUARES ? ~DARK_SQUARES : 0);
    bitboard free_rooks = pieces(p, us, ROOK) & ~files_of(pawns);
    bitboard their_files = files_of(pieces(p, !us, PAWN));
    add(s, us, MATERIAL, colours == ~0ULL ? bishop_pair : 0);
    add(s, us, DEVELOPMENT,
        minor_at_home * count_bits(minors & relative_rank(us, 0)) +
            minor_behind_pawn * count_bits(shift(minors, forward(us)) & all_of(p, PAWN)) +
            (bishops
                 ? pawn_on_bishops_colour * (count_bits(pawns & colours) - 2 * count_bits(bishops))
                 : 0) +
            rook_on_open_file * count_bits(free_rooks & ~their_files) +
            rook_on_half_open_file * count_bits(free_rooks & their_files));
}

static ALWAYS_INLINE void weigh_threats(survey *s, int us)
{
    const position *p = s->p;
    const bitboard *ours = s->attacks[us];
    bitboard targets = p->by_colour[!us] & ours[EMPTY] & ~all_of(p, KING);
    bitboard minor_attacks = ours[PAWN] | ours[KNIGHT] | ours[BISHOP];
    bitboard outranked = (ours[PAWN] & ~all_of(p, PAWN)) | (minor_attacks & all_of(p, ROOK)) |
                         ((minor_attacks | ours[ROOK]) & all_of(p, QUEEN));
    pair worth = attacked_and_undefended * count_bits(targets & ~s->attacks[!us][EMPTY]) +
                 attacked[PAWN] * count_bits(targets & all_of(p, PAWN));
    for (bitboard set = targets & ~all_of(p, PAWN); set;) {
        int square = take_square(&set);
        worth += attacked[p->board[square]] +
                 attacked_by_cheaper[p->board[square]] * (int)(outranked >> square & 1);
    }
    bitboard pushes = shift(pieces(p, us, PAWN), forward(us)) & ~occupied(p) &
                      ~s->attacks[!us][PAWN] & (ours[EMPTY] | ~s->attacks[!us][EMPTY]);
    bitboard officers = p->by_colour[!us] & ~all_of(p, PAWN);
    add(s, us, THREATS, worth + pawn_push_threat * count_bits(pawn_attacks(us, pushes) & officers));
}

static ALWAYS_INLINE void weigh_shelter(survey *s, int us)
{
    const position *p = s->p;
    int king = king_square(p, us);
    bitboard middle = bit((king & 56) + min_int(max_int(file_of(king), FILE_B), FILE_G));
    bitboard row = middle | beside(middle);
    bitboard near = row | shift(row, forward(us));
    bitboard far = shift(row, 2 * forward(us));
    bitboard pawns = pieces(p, us, PAWN);
    int open = count_bits(row & ~(pawns | ahead(!us, pawns)));
    int storming = count_bits(pieces(p, !us, PAWN) & (far | shift(far, forward(us))));
    s->danger[us] += DANGER_PER_OPEN_FILE * open;
    add(s, us, KING_SAFETY,
        shield_near * count_bits(pawns & near) + shield_far * count_bits(pawns & far) +
            file_without_shield * open + pawn_storming * storming);
}

static ALWAYS_INLINE void weigh_king_danger(survey *s, int us)
{
    const position *p = s->p;
    const bitboard *ours = s->attacks[us];
    const bitboard *theirs = s->attacks[!us];
    int king = king_square(p, us);
    bitboard weak =
        theirs[EMPTY] & ~s->attacks_twice[us] & (~ours[EMPTY] | ours[KING] | ours[QUEEN]);
    bitboard safe = ~p->by_colour[!us] & (~ours[EMPTY] | (weak & s->attacks_twice[!us]));
    bitboard straight = rook_attacks(king, occupied(p)) & safe;
    bitboard diagonal = bishop_attacks(king, occupied(p)) & safe;
    int danger =
        s->danger[us] + DANGER_PER_WEAK_SQUARE * count_bits(weak & ours[KING]) +
        (pieces(p, !us, QUEEN) ? 0 : DANGER_WITHOUT_QUEEN) +
        danger_by_safe_check[KNIGHT] * ((tables->knight[king] & safe & theirs[KNIGHT]) != 0) +
        danger_by_safe_check[BISHOP] * ((diagonal & theirs[BISHOP]) != 0) +
        danger_by_safe_check[ROOK] * ((straight & theirs[ROOK]) != 0) +
        danger_by_safe_check[QUEEN] * (((straight | diagonal) & theirs[QUEEN]) != 0);
    danger = min_int(max_int(danger, 0), MOST_DANGER);
    add(s, us, KING_SAFETY, -PAIR(danger * danger / DANGER_DIVISOR, danger / 8));
}

/* These need only the pawns' attacks, and note those of the other pieces. */
static ALWAYS_INLINE void weigh_own_forces(survey *s, int us)
{
    weigh_pawns(s, us);
    weigh_development(s, us);
    weigh_shelter(s, us);
    weigh_mobility(s, us, KNIGHT);
    weigh_mobility(s, us, BISHOP);
    weigh_mobility(s, us, ROOK);
    weigh_mobility(s, us, QUEEN);
}

/* These need the attacks of both sides. */
static ALWAYS_INLINE void weigh_contact(survey *s, int us)
{
    weigh_centre(s, us);
    weigh_passed_pawns(s, us);
    weigh_threats(s, us);
    weigh_king_danger(s, us);
}

static ALWAYS_INLINE pair weigh(const position *p, pair *terms)
{
    survey s;
    s.p = p;
    s.total = 0;
    s.terms = terms;
    add(&s, WHITE, PLACEMENT, p->placed);
    add(&s, p->side, TEMPO, tempo);
    begin_side(&s, WHITE);
    begin_side(&s, BLACK);
    weigh_own_forces(&s, WHITE);
    weigh_own_forces(&s, BLACK);
    weigh_contact(&s, WHITE);
    weigh_contact(&s, BLACK);
    return s.total;
}

/* From OPENING_PHASE with all pieces on the board, down to 0 with only pawns. */
static inline int phase_of(const position *p)
{
    int phase = count_bits(all_of(p, KNIGHT) | all_of(p, BISHOP)) +
                2 * count_bits(all_of(p, ROOK)) + 4 * count_bits(all_of(p, QUEEN));
    return min_int(phase, OPENING_PHASE);
}

static inline int blend(pair worth, int phase)
{
    int opening = (int16_t)worth;
    int endgame = (worth - opening) / 65536;
    return (opening * phase + endgame * (OPENING_PHASE - phase)) / OPENING_PHASE;
}

bough_score HOT(evaluate)(void *user, const void *state, int player)
{
    (void)user;
    const position *p = state;
    int phase = phase_of(p);
    int score = blend(weigh(p, NULL), phase);
    if (phase <= ENDGAME_RULES_PHASE)
        score = endgame_score(p, score);
    return player == WHITE ? score : -score;
}

/* Each term is rounded as part of a running total, so that the terms add up exactly. */
void HOT(terms)(const position *p, bough_score terms[TERMS])
{
    pair pairs[TERMS] = {0};
    weigh(p, pairs);
    for (int type = PAWN; type < KING; type++) {
        int lead = count_bits(pieces(p, WHITE, type)) - count_bits(pieces(p, BLACK, type));
        pairs[MATERIAL] += lead * material[type];
        pairs[PLACEMENT] -= lead * material[type];
    }
    pair running = 0;
    int counted = 0;
    for (term t = MATERIAL; t < ENDGAME; t++) {
        running += pairs[t];
        terms[t] = blend(running, phase_of(p)) - counted;
        counted += terms[t];
    }
    terms[ENDGAME] = HOT(evaluate)(NULL, p, WHITE) - counted;
}
