#include "shell/kit.h"

#include <stdlib.h>
#include <string.h>

bough_kit kit;

bool needs(const char *job, bool has, const char *part)
{
    return has || !bough_complain("%s needs %s, which this game does not give", job, part);
}

static bool is_runnable(const bough_command *c)
{
    return needs("a command", c->name && c->help && c->run, "a name, help and run");
}

/* Making a record checks the game's description. */
static bool has_sound_game(void)
{
    bough_record *record = NULL;
    bough_error error;
    if (kit.game->state_size > BOUGH_MAX_STATE_SIZE)
        return !bough_complain("the game's state_size is past the limit of 1 MiB");
    void *start = copy_state(NULL);
    bool is_sound = (!set_up(BOUGH_NO_VARIANT, NULL, start, &error) &&
                     !bough_record_create(kit.game, start, NULL, &record, &error)) ||
                    !bough_complain("%s", error.message);
    bough_record_destroy(record);
    free(start);
    return is_sound;
}

bool read_struct(void *ours, size_t size, const void *theirs, const char *name)
{
    bough_error error;
    return !bough_struct_read(ours, size, theirs, name, &error) ||
           !bough_complain("%s", error.message);
}

bool adopt_kit(const bough_kit *given)
{
    static bough_game game;
    static bough_uci uci;
    if (!read_struct(&kit, sizeof kit, given, "bough_kit"))
        return false;
    program_name = kit.program ? kit.program : program_name;
    if (!kit.game || !(kit.start || kit.set_up))
        return !bough_complain("the kit needs a game and a start");
    if (!read_struct(&game, sizeof game, kit.game, "bough_game") ||
        !read_struct(&uci, sizeof uci, kit.uci, "bough_uci"))
        return false;
    kit.game = &game;
    kit.uci = &uci;
    for (const bough_command *c = kit.commands; c && c->name; c++)
        if (!is_runnable(c))
            return false;
    return has_sound_game() && (!kit.protocol || is_runnable(kit.protocol)) &&
           needs("a kit with variants", !kit.variants || kit.set_up, "set_up") &&
           (!kit.board || adopt_board());
}

const bough_game *game_of(const void *state)
{
    return kit.game_of ? kit.game_of(state) : kit.game;
}

const char *kit_name(void)
{
    return program_name + (strncmp(program_name, "bough-", 6) == 0 ? 6 : 0);
}

int player_count(void)
{
    return kit.game->players ? (int)kit.game->players : 2;
}

const char *player_name(int player)
{
    static const char *const usual[BOUGH_MAX_PLAYERS] = {"First", "Second", "Third",   "Fourth",
                                                         "Fifth", "Sixth",  "Seventh", "Eighth"};
    if (player == BOUGH_CHANCE)
        return "Chance";
    if (kit.players[player])
        return kit.players[player];
    return player_count() == 1 ? "Player" : usual[player];
}

bool is_plain_game(void)
{
    return player_count() == 2 && !(kit.game->flags & BOUGH_HAS_CHANCE) && !kit.game->redeal;
}

void *copy_state(const void *state)
{
    void *copy = allocate(1, kit.game->state_size);
    return state ? memcpy(copy, state, kit.game->state_size) : copy;
}

void play_on(void *state, bough_move move)
{
    const bough_game *game = game_of(state);
    if (game->play(game->user, state, move) < 0)
        exit(bough_complain("the game's play() failed"));
}

void *state_after(const void *state, const bough_move *moves, uint32_t count)
{
    void *after = copy_state(state);
    for (uint32_t i = 0; i < count; i++)
        play_on(after, moves[i]);
    return after;
}

int mover_in(const void *state)
{
    const bough_game *game = game_of(state);
    int mover = game->player(game->user, state);
    if ((mover < 0 || mover >= player_count()) &&
        !(mover == BOUGH_CHANCE && game->flags & BOUGH_HAS_CHANCE))
        exit(bough_complain("the game's player() returned %d, which is no player", mover));
    return mover;
}

bough_record *lone_record(const void *state)
{
    bough_record *record;
    bough_error error;
    if (bough_record_create(game_of(state), state, NULL, &record, &error))
        exit(bough_complain("%s", error.message));
    return record;
}

bool is_legal(const void *state, bough_move move)
{
    bough_record *record = lone_record(state);
    bool is = !bough_record_play(record, move, NULL);
    bough_record_destroy(record);
    return is;
}

int list_legal_moves(const void *state, bough_move **moves)
{
    bough_record *record = lone_record(state);
    bough_error error;
    const bough_move *legal;
    uint32_t count;
    if (bough_record_legal_moves(record, &legal, &count, &error))
        exit(bough_complain("%s", error.message));
    *moves = allocate(count + 1, sizeof *legal);
    for (uint32_t i = 0; i < count; i++)
        (*moves)[i] = legal[i];
    bough_record_destroy(record);
    return (int)count;
}

bough_status set_up(int variant, const char *text, void *state, bough_error *error)
{
    if (kit.set_up)
        return kit.set_up(variant, text, state, error);
    memcpy(state, kit.start, kit.game->state_size);
    if (text && !kit.game->state_from_text)
        return bough_fail(error, BOUGH_ERROR_INPUT, "this game cannot read a position from text");
    if (text && kit.game->state_from_text(kit.game->user, state, text) != 0)
        return bough_fail(error, BOUGH_ERROR_INPUT, "\"%s\" is no position of this game", text);
    return BOUGH_OK;
}

const void *start_of(const bough_transcript *game)
{
    const void *start = bough_transcript_start(game, kit.game->state_size);
    if (!start && !kit.start)
        exit(bough_complain("the kit's reader gave a game no start"));
    return start ? start : kit.start;
}

bool is_forced(const void *state, uint32_t flag)
{
    const bough_game *game = game_of(state);
    return kit.flags & flag && game->forced && game->forced(game->user, state) > 0;
}
