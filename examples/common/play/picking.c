/* A move is entered by choosing squares, until they spell the whole of some legal move's gesture.
 */
#include "common/play/screen.h"

#include <ctype.h>
#include <string.h>

static void count_captures(screen *v)
{
    const bough_record *record = v->session->record;
    memset(v->captured, 0, sizeof v->captured);
    v->last.length = 0;
    for (uint32_t ply = 0; ply < bough_record_plies(record); ply++) {
        const void *before = bough_record_state_at(record, ply);
        kit.gesture_of(before, bough_record_moves(record)[ply], 0, &v->last);
        for (int i = 0; i < v->last.victim_count; i++) {
            square_view victim = kit.look_at(before, v->last.victims[i]);
            v->captured[victim.owner][victim.piece]++;
        }
    }
}

void refresh_gestures(screen *v)
{
    session *s = v->session;
    if (v->version == s->version)
        return;
    v->version = s->version;
    v->picked.length = v->picked.victim_count = v->hint.length = v->hops_shown = 0;
    v->gesture_count = 0;
    const bough_move *moves;
    uint32_t count;
    gesture g;
    bough_record_legal_moves(s->record, &moves, &count, NULL);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t index = 0; kit.gesture_of(current(s), moves[i], index, &g); index++) {
            reserve(&v->gestures, &v->gesture_capacity, v->gesture_count + 1, sizeof g);
            v->gestures[v->gesture_count++] = g;
        }
    count_captures(v);
}

void make_move(screen *v, bough_move move, bool show_hops)
{
    session_play(v->session, move);
    refresh_gestures(v);
    v->message[0] = '\0';
    v->hops_shown = show_hops && v->last.length > 2;
    v->next_hop_at = seconds_now() + seconds_per_hop;
}

bool person_may_move(const screen *v)
{
    const session *s = v->session;
    return !session_is_over(s) && !session_engine_is_to_move(s);
}

static bool begins_with(const gesture *g, const gesture *start)
{
    for (int i = 0; i < start->length; i++)
        if (i >= g->length || !same_spot(g->squares[i], start->squares[i]))
            return false;
    return true;
}

/* A gesture that goes on to `at` from the squares chosen, or NULL. */
static const gesture *continuation(const screen *v, spot at)
{
    int chosen = v->picked.length;
    for (const gesture *g = v->gestures; g < v->gestures + v->gesture_count; g++)
        if (g->length > chosen && begins_with(g, &v->picked) && same_spot(g->squares[chosen], at))
            return g;
    return NULL;
}

bool is_next_square(const screen *v, spot at)
{
    return continuation(v, at);
}

static void explain_refusal(screen *v, spot at, bool had_piece)
{
    const void *state = current(v->session);
    const bough_game *game = kit.game(state);
    square_view view = kit.look_at(state, at);
    bool forced = game->forced(game->user, state);
    if (!view.piece || view.owner != mover_in(state))
        say(v, "%s", had_piece ? "That piece cannot go there." : "Choose one of your pieces.");
    else if (forced && kit.capture_is_compulsory)
        say(v, "You must capture, with one of the marked pieces.");
    else
        say(v, "That %s cannot move%s.", kit.pieces[view.piece].name,
            forced ? ": you are in check" : "");
}

void pick_square(screen *v, spot at)
{
    gesture *picked = &v->picked;
    const gesture *g = continuation(v, at);
    bool had_piece = picked->length > 0;
    bool puts_down = !g && had_piece && same_spot(at, picked->squares[picked->length - 1]);
    if (!g) {
        picked->length = picked->victim_count = 0;
        g = continuation(v, at);
    }
    if (puts_down)
        return;
    if (!g) {
        explain_refusal(v, at, had_piece);
        return;
    }
    int length = picked->length + 1;
    *picked = *g;
    picked->length = length;
    picked->victim_count = g->victim_count < length - 1 ? g->victim_count : length - 1;
    if (length == g->length && g->choice)
        v->question = WHICH_PIECE;
    else if (length == g->length)
        make_move(v, g->move, false);
}

void pick_piece(screen *v, int letter)
{
    for (const gesture *g = v->gestures; g < v->gestures + v->gesture_count; g++)
        if (begins_with(g, &v->picked) && kit.pieces[g->choice].letters[BLACK] == tolower(letter)) {
            v->question = NO_QUESTION;
            make_move(v, g->move, false);
            return;
        }
}
