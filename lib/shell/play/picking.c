/* A move is entered by choosing squares, until they spell the whole of some legal move's gesture.
 */
#include "shell/play/screen.h"

#include <ctype.h>
#include <string.h>

static void count_captures(screen *v)
{
    const bough_record *record = v->session->record;
    memset(v->captured, 0, sizeof v->captured);
    v->last.length = 0;
    for (uint32_t ply = 0; ply < bough_record_plies(record); ply++) {
        const void *before = bough_record_state_at(record, ply);
        bough_shell_gesture_of(before, bough_record_moves(record)[ply], 0, &v->last);
        for (int i = 0; i < v->last.victim_count; i++) {
            bough_square victim = bough_shell_look_at(before, v->last.victims[i]);
            v->captured[victim.owner][victim.piece]++;
        }
    }
}

void bough_shell_refresh_gestures(screen *v)
{
    session *s = v->session;
    if (v->version == s->version)
        return;
    v->version = s->version;
    v->picked.length = v->picked.victim_count = v->hint.length = v->hops_shown = 0;
    v->way_count = 0;
    v->analysis.depth = v->is_analysed = false;
    const bough_move *moves;
    uint32_t count = 0;
    bough_gesture g;
    bough_record_legal_moves(s->record, &moves, &count, NULL);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t index = 0; bough_shell_gesture_of(current(s), moves[i], index, &g); index++) {
            bough_shell_make_room(&v->ways, &v->way_capacity, v->way_count + 1, sizeof *v->ways);
            v->ways[v->way_count++] = (way){moves[i], g};
        }
    count_captures(v);
}

void bough_shell_make_move(screen *v, bough_move move, bool show_hops)
{
    bough_session_play(v->session, move);
    bough_shell_refresh_gestures(v);
    v->message[0] = '\0';
    v->hops_shown = show_hops && v->last.length > 2 && v->last.victim_count > 0;
    v->next_hop_at = bough_shell_seconds_now() + seconds_per_hop;
}

bool bough_shell_person_may_move(const screen *v)
{
    const session *s = v->session;
    return !bough_session_is_over(s) && !bough_session_engine_is_to_move(s);
}

static bool begins_with(const bough_gesture *g, const bough_gesture *start)
{
    for (int i = 0; i < start->length; i++)
        if (i >= g->length || !same_spot(g->squares[i], start->squares[i]))
            return false;
    return true;
}

/* A way that goes on to `at` from the squares chosen, or NULL. */
static const way *continuation(const screen *v, bough_spot at)
{
    int chosen = v->picked.length;
    for (const way *w = v->ways; w < v->ways + v->way_count; w++)
        if (w->gesture.length > chosen && begins_with(&w->gesture, &v->picked) &&
            same_spot(w->gesture.squares[chosen], at))
            return w;
    return NULL;
}

bool bough_shell_is_next_square(const screen *v, bough_spot at)
{
    return continuation(v, at);
}

static void explain_refusal(screen *v, bough_spot at, bool had_piece)
{
    const void *state = current(v->session);
    bough_square view = bough_shell_look_at(state, at);
    if (v->way_count == 0)
        bough_shell_say(v, "Type the move.");
    else if (v->ways->gesture.length == 1)
        bough_shell_say(v, "There is no move there.");
    else if (!view.piece || view.owner != bough_shell_mover_in(state))
        bough_shell_say(v, "%s",
                        had_piece ? "That piece cannot go there." : "Choose one of your pieces.");
    else if (bough_shell_is_forced(state, BOUGH_FORCED_TO_CAPTURE))
        bough_shell_say(v, "You must capture, with one of the marked pieces.");
    else
        bough_shell_say(v, "That %s cannot move%s.", bough_shell_piece_look(view.piece)->name,
                        bough_shell_is_forced(state, BOUGH_FORCED_BY_CHECK) ? ": you are in check"
                                                                            : "");
}

void bough_shell_pick_square(screen *v, bough_spot at)
{
    bough_gesture *picked = &v->picked;
    const way *w = continuation(v, at);
    bool had_piece = picked->length > 0;
    bool puts_down = !w && had_piece && same_spot(at, picked->squares[picked->length - 1]);
    if (!w) {
        picked->length = picked->victim_count = 0;
        w = continuation(v, at);
    }
    if (puts_down)
        return;
    if (!w) {
        explain_refusal(v, at, had_piece);
        return;
    }
    const bough_gesture *g = &w->gesture;
    int length = picked->length + 1;
    *picked = *g;
    picked->length = length;
    picked->victim_count = g->victim_count < length - 1 ? g->victim_count : length - 1;
    if (length == g->length && g->choice)
        v->question = WHICH_PIECE;
    else if (length == g->length)
        bough_shell_make_move(v, w->move, false);
}

const way *bough_shell_way_to_choose(const screen *v, int piece)
{
    for (const way *w = v->ways; w < v->ways + v->way_count; w++)
        if (w->gesture.choice == piece && begins_with(&w->gesture, &v->picked))
            return w;
    return NULL;
}

void bough_shell_pick_piece(screen *v, int letter)
{
    for (int piece = BOUGH_MAX_PIECES; piece > 0; piece--) {
        const way *w = bough_shell_way_to_choose(v, piece);
        if (w && (!letter || letter_to_choose(piece) == tolower(letter))) {
            v->question = NO_QUESTION;
            bough_shell_make_move(v, w->move, false);
            return;
        }
    }
}
