/* Turns a game's tokens into moves. */
#include "common/text.h"
#include "common/tokens.h"

enum { LOOK_AHEAD = 400 }; /* tokens */

/* How many of the next moves in the same line are legal, once the token at `index` is `move`. */
static size_t legal_moves_after(const game_tokens *t, const dialect *d, const void *state,
                                size_t index, bough_move move)
{
    _Alignas(16) char trial[LARGEST_STATE];
    bough_move choices[MOST_CHOICES];
    size_t legal = 0;
    int depth = 0;
    d->play(memcpy(trial, state, d->state_size), move);
    for (size_t i = index + 1; i < t->count && i < index + LOOK_AHEAD && depth >= 0; i++) {
        uint32_t kind = t->tokens[i].kind;
        depth += (kind == BOUGH_ITEM_VARIATION) - (kind == BOUGH_ITEM_VARIATION_END);
        if (kind != BOUGH_ITEM_MOVE || depth != 0)
            continue;
        if (d->read_choices(trial, token_text(t, i), choices) == 0)
            break;
        d->play(trial, choices[0]);
        legal++;
    }
    return legal;
}

/* Files give a capture by its ends even where that is ambiguous. The moves that follow usually fit
 * only one of the choices. */
static bool settle_by_what_follows(const game_tokens *t, const dialect *d, const void *state,
                                   size_t index, bough_move *move)
{
    bough_move choices[MOST_CHOICES];
    int count = d->read_choices ? d->read_choices(state, token_text(t, index), choices) : 0;
    size_t most = 0;
    int leaders = 0;
    for (int i = 0; i < count; i++) {
        size_t legal = legal_moves_after(t, d, state, index, choices[i]);
        leaders = legal > most ? 1 : leaders + (legal == most);
        if (legal >= most) {
            most = legal;
            *move = choices[i];
        }
    }
    return leaders == 1;
}

static bough_status read_move(const game_tokens *t, size_t index, const line_stack *lines,
                              bough_move *move, bough_error *error)
{
    const dialect *d = lines->dialect;
    const void *state = bough_lines_state(lines);
    if (!d->read_move(state, token_text(t, index), move, NULL) ||
        settle_by_what_follows(t, d, state, index, move))
        return BOUGH_OK;
    return d->read_move(state, token_text(t, index), move, error);
}

static bough_status play_token(const game_tokens *t, size_t index, line_stack *lines,
                               bough_transcript *transcript, bough_error *error)
{
    uint32_t kind = t->tokens[index].kind;
    uint64_t value = kind == BOUGH_ITEM_GLYPH ? t->tokens[index].value : 0;
    bough_status status = BOUGH_OK;
    if (kind == BOUGH_ITEM_MOVE)
        status = read_move(t, index, lines, &value, error);
    if (status || (status = bough_lines_follow(lines, kind, value, error)) || !transcript)
        return status;
    return bough_transcript_append(transcript, kind, value,
                                   kind == BOUGH_ITEM_COMMENT ? token_text(t, index) : NULL, error);
}

bough_status bough_tokens_play(const game_tokens *t, const dialect *d, const void *start,
                               bough_transcript *transcript, size_t *played, bough_error *error)
{
    line_stack lines;
    bough_status status = bough_lines_begin(&lines, d, t->allocator, start, error);
    if (!status && transcript)
        status = bough_transcript_set_start(transcript, start, d->state_size, error);
    for (*played = 0; !status && *played < t->count; *played += !status) {
        status = play_token(t, *played, &lines, transcript, error);
        if (!status && *played + 1 == t->count && lines.depth > 0)
            status = bough_fail(error, BOUGH_ERROR_INPUT, "the game ends inside a variation");
        if (status)
            bough_error_locate(error, t->tokens[*played].line, t->tokens[*played].column);
    }
    bough_lines_end(&lines);
    return status;
}
