/* A session's game in files. Each game is kept in a file of its own after every move, so
 * that no way of ending the program, and no later game, loses it. */
#include "shell/play/session.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define PEOPLE_TAG "BoughPeople"
#define SEARCH_TAG "BoughSearch"
#define CLOCKS_TAG "BoughClocks"

static int load_first_game(const settings *options, bough_input *in, bough_transcript *scratch,
                           void *user)
{
    (void)scratch;
    session *s = user;
    bough_error error;
    bough_status status =
        bough_shell_kit.read_game(in->reader, variant_in(options), s->loaded, &error);
    if (status == BOUGH_END)
        return bough_complain("%s holds no game", in->name);
    if (!status)
        status = bough_record_create(bough_shell_game_of(bough_shell_start_of(s->loaded)),
                                     bough_shell_start_of(s->loaded), NULL, &s->record, &error);
    if (status)
        return bough_complain("%s: %s", in->name, error.message);
    bough_item item;
    for (size_t i = 0; bough_transcript_item(s->loaded, i, &item); i++)
        if (item.kind == BOUGH_ITEM_MOVE && item.depth == 0 &&
            bough_record_play(s->record, item.value, NULL))
            return bough_complain("%s: a game with a null move cannot be continued", in->name);
    return BOUGH_EXIT_DONE;
}

bool bough_session_load(session *s, const char *path)
{
    return bough_shell_with_file(s->settings, path, load_first_game, s) == BOUGH_EXIT_DONE;
}

static bool is_own_tag(const char *name)
{
    return bough_find_choice(PEOPLE_TAG "|" SEARCH_TAG "|" CLOCKS_TAG, name) >= 0;
}

static bool was_finished_elsewhere(const session *s)
{
    const char *result = bough_transcript_tag(s->loaded, "Result");
    return result && result[strspn(result, "*?")];
}

const char *bough_session_recorded_name(const session *s, int player)
{
    const char *name = bough_transcript_tag(s->loaded, bough_shell_player_name(player));
    return was_finished_elsewhere(s) ? name ? name : "?" : NULL;
}

static bough_status add_occasion(const session *s, bough_transcript *game, bough_error *error)
{
    char date[16];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y.%m.%d", localtime(&now));
    bough_status status = bough_transcript_set_tag(game, "Event", "Casual game", error);
    if (!status)
        status = bough_transcript_set_tag(game, "Date", date, error);
    for (int player = 0; player < bough_shell_player_count() && !status; player++)
        status = bough_transcript_set_tag(game, bough_shell_player_name(player),
                                          s->is_person[player] ? "Player" : "Bough", error);
    return status;
}

static bough_status add_tags(const session *s, bough_transcript *game, bough_error *error)
{
    bough_status status = was_finished_elsewhere(s) ? BOUGH_OK : add_occasion(s, game, error);
    const char *name;
    for (uint32_t i = 0; !status && (name = bough_transcript_tag_name(s->loaded, i)); i++)
        if (!is_own_tag(name))
            status =
                bough_transcript_set_tag(game, name, bough_transcript_tag(s->loaded, name), error);
    return status;
}

/* The loaded game's notes and result stand as far as the moves are still the same. */
static bough_status add_moves(const session *s, bough_transcript *game, bough_error *error)
{
    const bough_move *moves = bough_record_moves(s->record);
    uint32_t plies = bough_record_plies(s->record);
    uint32_t ply = 0;
    bough_status status = BOUGH_OK;
    bough_item item;
    bool same = true;
    for (size_t i = 0; same && !status && bough_transcript_item(s->loaded, i, &item); i++) {
        if (item.kind == BOUGH_ITEM_MOVE && item.depth == 0)
            ply += (same = ply < plies && moves[ply] == item.value);
        if (same)
            status = bough_transcript_append(game, item.kind, item.value, item.text, error);
    }
    if (!status && (!same || ply < plies || bough_session_is_over(s)))
        status = bough_transcript_set_tag(game, "Result", bough_session_result(s).text, error);
    for (; ply < plies && !status; ply++)
        status = bough_transcript_append(game, BOUGH_ITEM_MOVE, moves[ply], NULL, error);
    return status;
}

static bough_status add_seating(const session *s, bough_transcript *game, bough_error *error)
{
    const settings *o = &s->opponent;
    char list[2 * TEXT_SIZE];
    char *end = list + sprintf(list, "level=%u", s->level);
    if (o->algorithm.given)
        end += sprintf(end, ",algorithm=%s",
                       bough_shell_choice_name(ALGORITHM_NAMES, (int)o->algorithm.value).text);
    if (o->evaluation.given)
        end += sprintf(end, ",evaluation=%s", o->evaluation.value ? "learned" : "handwritten");
    end += o->clock.given ? sprintf(end, ",clock=%" PRIu64, o->clock.value) : 0;
    end += o->increment.given ? sprintf(end, ",increment=%" PRIu64, o->increment.value) : 0;
    end += o->depth.given ? sprintf(end, ",depth=%" PRIu64, o->depth.value) : 0;
    end += o->nodes.given ? sprintf(end, ",nodes=%" PRIu64, o->nodes.value) : 0;
    end += s->elo ? sprintf(end, ",elo=%u", s->elo) : 0;
    if (o->time.given)
        sprintf(end, ",time=%" PRIu64, o->time.value);
    bough_status status = bough_transcript_set_tag(game, SEARCH_TAG, list, error);
    if (!status && s->clocks.allowance > 0)
        status = bough_transcript_set_tag(game, CLOCKS_TAG,
                                          bough_shell_write_clocks(&s->clocks).text, error);
    return status ? status
                  : bough_transcript_set_tag(
                        game, PEOPLE_TAG,
                        bough_shell_choice_name(bough_shell_player_choices(true).text,
                                                bough_session_people(s))
                            .text,
                        error);
}

static bough_status write_game(void *game, void *file, bough_error *error)
{
    return bough_shell_kit.write_game(game, bough_write_file, file, error);
}

bough_status bough_session_transcribe(const session *s, bough_transcript **game, bough_error *error)
{
    const void *start = bough_record_state_at(s->record, 0);
    bough_status status = bough_transcript_create(NULL, game, error);
    if (!status)
        status =
            bough_transcript_set_start(*game, start, bough_shell_game_of(start)->state_size, error);
    return status || (status = add_tags(s, *game, error)) ? status : add_moves(s, *game, error);
}

static bough_status write_file(session *s, bough_transcript *game, const char *path,
                               bough_error *error)
{
    uint32_t backup;
    if (strcmp(path, "-") == 0)
        return write_game(game, stdout, error);
    if (bough_session_holds_all_of(s, game, path))
        return bough_replace_file(path, write_game, game, error);
    bough_status status = bough_save_file(path, write_game, game, &backup, error);
    if (backup)
        bough_fail(&s->notice, BOUGH_END, "What %s held before is kept as %s.%u.", path, path,
                   backup);
    return status;
}

/* A game that is only kept also holds who plays it, and how. */
static bool write_to(session *s, const char *path, bool is_only_kept, bough_error *error)
{
    bough_transcript *game;
    bough_status status = bough_session_transcribe(s, &game, error);
    if (!status && !is_only_kept)
        status = write_file(s, game, path, error);
    else if (!status && !(status = add_seating(s, game, error)))
        status = bough_replace_file(path, write_game, game, error);
    bough_transcript_destroy(game);
    return !status;
}

/* A name typed at a prompt has not been through a shell. */
static void expand_path(const char *typed, char path[PATH_SIZE])
{
    int length = (int)strlen(typed);
    bool quoted = length > 2 && strchr("\"'", *typed) && typed[length - 1] == *typed;
    const char *home = strncmp(typed + quoted, "~/", 2) == 0 ? getenv("HOME") : NULL;
    int skipped = quoted + (home != NULL);
    snprintf(path, PATH_SIZE, "%s%.*s", home ? home : "", length - skipped - quoted,
             typed + skipped);
}

bool bough_session_save(session *s, const char *path, bough_error *error)
{
    return bough_session_may_replace(s, path, error) && write_to(s, path, false, error);
}

bool bough_session_save_as(session *s, const char *typed, bough_error *error)
{
    char path[PATH_SIZE];
    expand_path(typed, path);
    if (!bough_session_save(s, path, error))
        return false;
    memcpy(s->save_path, path, sizeof path);
    return true;
}

void bough_session_set_aside(session *s)
{
    char path[SPARE_PATH_SIZE];
    snprintf(path, sizeof path, "%s.%u", s->save_path, bough_shell_next_backup(s->save_path));
    write_to(s, path, false, &s->problem);
}

static bool find_state_folder(char folder[PATH_SIZE])
{
    int length = bough_shell_user_state_folder(folder, PATH_SIZE);
    return length > 0 && length < PATH_SIZE / 2 && sprintf(folder + length, "/bough/");
}

/* A folder that cannot be made shows when the file is written. */
static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        bough_shell_make_private_folder(path);
        *slash = '/';
    }
}

/* No other process makes the same one. */
static void add_new_name(const session *s, char folder[PATH_SIZE])
{
    snprintf(folder + strlen(folder), PATH_SIZE / 4, "%s-%lld-%ld-%u.%s", bough_shell_kit_name(),
             (long long)time(NULL), (long)getpid(), s->version, bough_shell_kit.extension);
}

/* A game keeps its file's name, and moves to the folder "finished" when it ends. */
static bool choose_kept_path(const session *s, char path[PATH_SIZE])
{
    if (!find_state_folder(path))
        return false;
    char *end = path + strlen(path);
    end += sprintf(end, "%s", bough_session_is_over(s) ? "finished/" : "");
    if (s->kept_path[0])
        snprintf(end, PATH_SIZE / 4, "%s", strrchr(s->kept_path, '/') + 1);
    else
        add_new_name(s, path);
    return true;
}

void bough_session_keep(session *s)
{
    char path[PATH_SIZE] = "";
    if (!keeps_games())
        return;
    if (bough_record_plies(s->record) > 0) {
        if (!choose_kept_path(s, path)) {
            bough_fail(&s->problem, BOUGH_ERROR_SYSTEM,
                       "cannot keep the game: neither XDG_STATE_HOME nor HOME is set");
            return;
        }
        make_folders(path);
        if (!write_to(s, path, true, &s->problem))
            return;
        s->problem.status = BOUGH_OK;
        s->has_told_problem = false;
    }
    if (s->kept_path[0] && strcmp(path, s->kept_path) != 0)
        remove(s->kept_path);
    memcpy(s->kept_path, path, sizeof path);
}

void bough_session_keep_on_leaving(session *s)
{
    bool is_timed = s->clocks.turn_began > 0 && !bough_session_is_over(s);
    if (is_timed && bough_session_check_clock(s))
        return;
    if (is_timed)
        bough_session_press_clock(s, false);
    if (is_timed || s->problem.status || (s->kept_path[0] && access(s->kept_path, F_OK) != 0))
        bough_session_keep(s);
}

void bough_session_tell_problem(session *s)
{
    if (s->problem.status && !s->has_told_problem)
        bough_complain("the game is not being kept: %s", s->problem.message);
    s->has_told_problem = s->problem.status;
}

static void find_newest(const char *folder, char newest[PATH_SIZE])
{
    DIR *listing = opendir(folder);
    double latest = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *dot = strrchr(entry->d_name, '.');
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s", folder, entry->d_name);
        if (!dot || strcmp(dot + 1, bough_shell_kit.extension) != 0 ||
            strncmp(entry->d_name, bough_shell_kit_name(), strlen(bough_shell_kit_name())) != 0)
            continue;
        double changed = bough_shell_time_of_change(path);
        if (changed > latest || (changed > 0 && changed == latest && strcmp(path, newest) > 0)) {
            latest = changed;
            memcpy(newest, path, PATH_SIZE);
        }
    }
    if (listing)
        closedir(listing);
}

/* Another session may be playing that game. So this one takes the file under a name of its own, and
 * the other writes its game anew, under the old name, when it next moves or ends. */
static bool claim_newest(session *s)
{
    char folder[PATH_SIZE], newest[PATH_SIZE];
    if (!find_state_folder(folder))
        return false;
    memcpy(s->kept_path, folder, sizeof folder);
    add_new_name(s, s->kept_path);
    do {
        newest[0] = '\0';
        find_newest(folder, newest);
        if (newest[0] && rename(newest, s->kept_path) == 0)
            return true;
    } while (newest[0] && errno == ENOENT);
    memcpy(s->kept_path, newest, sizeof newest);
    return newest[0];
}

bool bough_session_resume(session *s)
{
    if (!claim_newest(s))
        return !bough_complain("there is no unfinished game to resume");
    settings in_utf8 = *s->settings;
    in_utf8.encoding = NULL;
    if (bough_shell_with_file(&in_utf8, s->kept_path, load_first_game, s) != BOUGH_EXIT_DONE)
        return false;
    const char *people = bough_transcript_tag(s->loaded, PEOPLE_TAG);
    const char *search = bough_transcript_tag(s->loaded, SEARCH_TAG);
    char list[TEXT_SIZE];
    snprintf(list, sizeof list, "%s", search ? search : "");
    int choice = people ? bough_find_choice(bough_shell_player_choices(true).text, people) : -1;
    bough_session_seat(s, choice >= 0 ? choice : bough_session_viewer(s));
    const settings *o = s->settings;
    if (!o->level.given && !o->elo.given && !limits_the_search(o) &&
        bough_shell_apply_search_list(list, &s->opponent)) {
        s->level = (uint32_t)value_or(s->opponent.level, s->level);
        s->elo = (uint32_t)s->opponent.elo.value;
    }
    const char *times = bough_transcript_tag(s->loaded, CLOCKS_TAG);
    if (times && !o->clocks)
        bough_shell_read_clocks(times, true, &s->clocks);
    s->clocks.turn_began = s->clocks.allowance > 0 ? bough_shell_seconds_now() : 0;
    return true;
}
