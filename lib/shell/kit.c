#include "shell/kit.h"

#include <stdlib.h>
#include <string.h>

bough_kit bough_shell_kit;

bool bough_shell_needs(const char *job, bool has, const char *part)
{
    return has || !bough_complain("%s needs %s, which this game does not give", job, part);
}

static bool is_runnable(const bough_command *c)
{
    return bough_shell_needs("a command", c->name && c->help && c->run, "a name, help and run");
}

/* Making a record checks the game's description. */
static bool has_sound_game(void)
{
    bough_record *record = NULL;
    bough_error error;
    if (bough_shell_kit.game->state_size > BOUGH_MAX_STATE_SIZE)
        return !bough_complain("the game's state_size is past the limit of 1 MiB");
    void *start = bough_shell_copy_state(NULL);
    bool is_sound = (!bough_shell_set_up(BOUGH_NO_VARIANT, NULL, start, &error) &&
                     !bough_record_create(bough_shell_kit.game, start, NULL, &record, &error)) ||
                    !bough_complain("%s", error.message);
    bough_record_destroy(record);
    free(start);
    return is_sound;
}

bool bough_shell_read_struct(void *ours, size_t size, const void *theirs, const char *name)
{
    bough_error error;
    return !bough_struct_read(ours, size, theirs, name, &error) ||
           !bough_complain("%s", error.message);
}

bool bough_shell_adopt_kit(const bough_kit *given)
{
    static bough_game game;
    static bough_uci uci;
    if (!bough_shell_read_struct(&bough_shell_kit, sizeof bough_shell_kit, given, "bough_kit"))
        return false;
    bough_shell_program_name =
        bough_shell_kit.program ? bough_shell_kit.program : bough_shell_program_name;
    if (!bough_shell_kit.game || !(bough_shell_kit.start || bough_shell_kit.set_up))
        return !bough_complain("the kit needs a game and a start");
    if (!bough_shell_read_struct(&game, sizeof game, bough_shell_kit.game, "bough_game") ||
        !bough_shell_read_struct(&uci, sizeof uci, bough_shell_kit.uci, "bough_uci"))
        return false;
    bough_shell_kit.game = &game;
    bough_shell_kit.uci = &uci;
    for (const bough_command *c = bough_shell_kit.commands; c && c->name; c++)
        if (!is_runnable(c))
            return false;
    return has_sound_game() &&
           (!bough_shell_kit.protocol || is_runnable(bough_shell_kit.protocol)) &&
           bough_shell_needs("a kit with variants",
                             !bough_shell_kit.variants || bough_shell_kit.set_up, "set_up") &&
           (bough_shell_kit.board ? bough_shell_adopt_board() : bough_shell_draw_cells());
}

const bough_game *bough_shell_game_of(const void *state)
{
    return bough_shell_kit.game_of ? bough_shell_kit.game_of(state) : bough_shell_kit.game;
}

const char *bough_shell_kit_name(void)
{
    return bough_shell_program_name + (strncmp(bough_shell_program_name, "bough-", 6) == 0 ? 6 : 0);
}

int bough_shell_player_count(void)
{
    return bough_shell_kit.game->players ? (int)bough_shell_kit.game->players : 2;
}

const char *bough_shell_player_name(int player)
{
    static const char *const usual[BOUGH_MAX_PLAYERS] = {"First", "Second", "Third",   "Fourth",
                                                         "Fifth", "Sixth",  "Seventh", "Eighth"};
    if (player == BOUGH_CHANCE)
        return "Chance";
    if (bough_shell_kit.players[player])
        return bough_shell_kit.players[player];
    return bough_shell_player_count() == 1 ? "Player" : usual[player];
}

bool bough_shell_is_plain_game(void)
{
    return bough_shell_player_count() == 2 && !(bough_shell_kit.game->flags & BOUGH_HAS_CHANCE) &&
           !bough_shell_has_secrets();
}

bool bough_shell_has_secrets(void)
{
    return bough_shell_kit.game->redeal || bough_shell_kit.game->secret_plies;
}

uint32_t bough_shell_secret_plies(const bough_record *record)
{
    const bough_game *game = bough_shell_game_of(bough_record_state(record));
    /* Only the kit's own table has been widened to this version's size. */
    int plies = bough_shell_kit.game->secret_plies && game->secret_plies
                    ? game->secret_plies(game->user, bough_record_state(record))
                    : 0;
    if ((uint32_t)plies > bough_record_plies(record))
        exit(bough_complain("the game's secret_plies() returned %d, after %u plies", plies,
                            bough_record_plies(record)));
    return (uint32_t)plies;
}

bool bough_shell_counts_margins(void)
{
    uint32_t flags = bough_shell_kit.game->flags;
    return flags & BOUGH_MARGIN_COUNTS ||
           (bough_shell_player_count() != 2 && !(flags & BOUGH_ONLY_WINS_COUNT));
}

void *bough_shell_copy_state(const void *state)
{
    void *copy = bough_shell_allocate(1, bough_shell_kit.game->state_size);
    return state ? memcpy(copy, state, bough_shell_kit.game->state_size) : copy;
}

void bough_shell_play_on(void *state, bough_move move)
{
    const bough_game *game = bough_shell_game_of(state);
    if (game->play(game->user, state, move) < 0)
        exit(bough_complain("the game's play() failed"));
}

void *bough_shell_state_after(const void *state, const bough_move *moves, uint32_t count)
{
    void *after = bough_shell_copy_state(state);
    for (uint32_t i = 0; i < count; i++)
        bough_shell_play_on(after, moves[i]);
    return after;
}

int bough_shell_mover_in(const void *state)
{
    const bough_game *game = bough_shell_game_of(state);
    int mover = game->player(game->user, state);
    if ((mover < 0 || mover >= bough_shell_player_count()) &&
        !(mover == BOUGH_CHANCE && game->flags & BOUGH_HAS_CHANCE))
        exit(bough_complain("the game's player() returned %d, which is no player", mover));
    return mover;
}

bough_record *bough_shell_lone_record(const void *state)
{
    bough_record *record;
    bough_error error;
    if (bough_record_create(bough_shell_game_of(state), state, NULL, &record, &error))
        exit(bough_complain("%s", error.message));
    return record;
}

bool bough_shell_is_legal(const void *state, bough_move move)
{
    bough_record *record = bough_shell_lone_record(state);
    bool is = !bough_record_play(record, move, NULL);
    bough_record_destroy(record);
    return is;
}

int bough_shell_list_legal_moves(const void *state, bough_move **moves)
{
    bough_record *record = bough_shell_lone_record(state);
    bough_error error;
    const bough_move *legal;
    uint32_t count;
    if (bough_record_legal_moves(record, &legal, &count, &error))
        exit(bough_complain("%s", error.message));
    *moves = bough_shell_allocate(count + 1, sizeof *legal);
    for (uint32_t i = 0; i < count; i++)
        (*moves)[i] = legal[i];
    bough_record_destroy(record);
    return (int)count;
}

bough_status bough_shell_set_up(int variant, const char *text, void *state, bough_error *error)
{
    if (bough_shell_kit.set_up)
        return bough_shell_kit.set_up(variant, text, state, error);
    memcpy(state, bough_shell_kit.start, bough_shell_kit.game->state_size);
    if (text && !bough_shell_kit.game->state_from_text)
        return bough_fail(error, BOUGH_ERROR_INPUT, "this game cannot read a position from text");
    if (text && bough_shell_kit.game->state_from_text(bough_shell_kit.game->user, state, text) != 0)
        return bough_fail(error, BOUGH_ERROR_INPUT, "\"%s\" is no position of this game", text);
    return BOUGH_OK;
}

const void *bough_shell_start_of(const bough_transcript *game)
{
    const void *start = bough_transcript_start(game, bough_shell_kit.game->state_size);
    if (!start && !bough_shell_kit.start)
        exit(bough_complain("the kit's reader gave a game no start"));
    return start ? start : bough_shell_kit.start;
}

bool bough_shell_is_forced(const void *state, uint32_t flag)
{
    const bough_game *game = bough_shell_game_of(state);
    return bough_shell_kit.flags & flag && game->forced && game->forced(game->user, state) > 0;
}
