/* Saving must lose nothing. A file is simply replaced only if the game holds all that it did;
 * otherwise its content is first copied to FILE.1, or the next free number. */
#include "shell/play/session.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct comparison {
    const bough_transcript *game; /* NULL to count only */
    int games;
    bool loses_something;
} comparison;

static bool has_tags_of(const bough_transcript *game, const bough_transcript *old)
{
    const char *name;
    for (uint32_t i = 0; (name = bough_transcript_tag_name(old, i)); i++) {
        const char *was = bough_transcript_tag(old, name);
        const char *is = bough_transcript_tag(game, name);
        bool says_nothing =
            !was[strspn(was, "?*.")] || bough_find_choice("SetUp|FEN|GameType|Variant", name) >= 0;
        if (!says_nothing && !(is && strcmp(is, was) == 0))
            return false;
    }
    return true;
}

static bool continues(const bough_transcript *game, const bough_transcript *old)
{
    const void *start = bough_shell_start_of(game);
    bough_item was, is;
    for (size_t i = 0; bough_transcript_item(old, i, &was); i++)
        if (!bough_transcript_item(game, i, &is) || is.kind != was.kind || is.value != was.value ||
            (was.text && strcmp(is.text, was.text) != 0))
            return false;
    return memcmp(start, bough_shell_start_of(old), bough_shell_game_of(start)->state_size) == 0 &&
           has_tags_of(game, old);
}

static void note_loss(void *user, const char *note)
{
    (void)note;
    ((comparison *)user)->loses_something = true;
}

static int compare(const settings *options, bough_input *in, bough_transcript *old, void *user)
{
    comparison *c = user;
    bough_reader_listen(in->reader, note_loss, c);
    for (bough_status status;
         c->games < 2 && (status = bough_shell_kit.read_game(in->reader, variant_in(options), old,
                                                             NULL)) != BOUGH_END;) {
        c->games += !status || bough_transcript_tag_name(old, 0);
        c->loses_something |= status || (c->game && !continues(c->game, old));
    }
    c->loses_something |= c->games == 0;
    return BOUGH_EXIT_DONE;
}

static comparison compare_with_file(const session *s, const bough_transcript *game,
                                    const char *path)
{
    settings quiet = {.variant = {s->settings->variant.value, true}}; /* no guessing, so no notes */
    comparison c = {.game = game};
    struct stat about;
    if (stat(path, &about) == 0 && S_ISREG(about.st_mode) && about.st_size > 0)
        c.loses_something |=
            access(path, R_OK) != 0 || bough_shell_with_file(&quiet, path, compare, &c);
    return c;
}

bool bough_session_may_replace(const session *s, const char *path, bough_error *error)
{
    return compare_with_file(s, NULL, path).games < 2 ||
           !bough_fail(error, BOUGH_ERROR_ARGUMENT,
                       "%s holds several games, which saving to it would destroy", path);
}

bool bough_session_holds_all_of(const session *s, const bough_transcript *game, const char *path)
{
    return !compare_with_file(s, game, path).loses_something;
}
