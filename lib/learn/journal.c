/* A journal's file is words, each followed by a number. */
#include "learn/journal.h"

#include "base/file.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { JOURNAL_VERSION = 2, LARGEST_JOURNAL = 1 << 24 };

static const int64_t largest_number = (int64_t)1 << 48;

bough_status bough_journal_add(journal *j, const gate_match *m, budget *memory, bough_error *error)
{
    if (!buffer_fit(memory, &j->matches, sizeof *m * (j->match_count + 1)))
        return out_of_memory(error, "the journal");
    ((gate_match *)j->matches.data)[j->match_count++] = *m;
    return BOUGH_OK;
}

static const char *after_spaces(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

static bool take_entry(const char **at, const char *word, int64_t *number)
{
    const char *digits = after_spaces(*at);
    char *end;
    if (strncmp(digits, word, strlen(word)) != 0)
        return false;
    digits += strlen(word);
    *number = strtoll(digits, &end, 10);
    *at = end;
    int64_t least = strstr(word, "elo") ? -largest_number : 0;
    return end != digits && *number >= least && *number <= largest_number;
}

static bough_status parse_journal(journal *j, const char *at, const char *path, budget *memory,
                                  bough_error *error)
{
    int64_t version;
    bough_status status = BOUGH_OK;
    bool sound = take_entry(&at, "bough-journal", &version);
    if (sound && (version < 1 || version > JOURNAL_VERSION))
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s has format version %" PRId64 ", which Bough %s cannot read", path,
                          version, bough_version());
    sound = sound && take_entry(&at, "rules", &j->rules) &&
            take_entry(&at, "generation", &j->generation) &&
            take_entry(&at, "milliseconds", &j->milliseconds) &&
            take_entry(&at, "positions", &j->positions);
    for (j->match_count = 0; sound && !status && *after_spaces(at);) {
        gate_match m = {0};
        sound = take_entry(&at, "match", &m.generation) &&
                take_entry(&at, "milliseconds", &m.milliseconds) &&
                take_entry(&at, "wins", &m.wins) && take_entry(&at, "draws", &m.draws) &&
                take_entry(&at, "losses", &m.losses) && take_entry(&at, "elo", &m.best.elo) &&
                take_entry(&at, "kept", &m.kept);
        if (version > 1)
            sound = sound && take_entry(&at, "rated-games", &m.best.games) &&
                    take_entry(&at, "elo-low", &m.best.low) &&
                    take_entry(&at, "elo-high", &m.best.high);
        else
            m.best.low = m.best.high = m.best.elo = m.kept ? m.best.elo : rating_of_best(j).elo;
        status = bough_journal_add(j, &m, memory, error);
    }
    return sound ? status
                 : bough_fail(error, BOUGH_ERROR_INPUT, "%s is damaged, or no journal of Bough's",
                              path);
}

bough_status bough_journal_read(journal *j, const char *path, budget *memory, bough_error *error)
{
    file f;
    buffer bytes = {0};
    size_t size = 0;
    bough_status status = bough_file_open(&f, path, error);
    if (!status)
        status = bough_file_read_rest(&f, memory, &bytes, &size, LARGEST_JOURNAL, error);
    bough_file_close(&f);
    if (!status && !buffer_fit(memory, &bytes, size + 1))
        status = out_of_memory(error, "the journal");
    if (!status) {
        ((char *)bytes.data)[size] = '\0';
        status = parse_journal(j, bytes.data, path, memory, error);
    }
    bough_buffer_release(memory, &bytes);
    return status;
}

bough_status bough_journal_write(const journal *j, const char *path, budget *memory,
                                 bough_error *error)
{
    text_builder out = {.memory = memory};
    bough_text_add(&out,
                   "bough-journal %d\nrules %" PRId64 "\ngeneration %" PRId64
                   " milliseconds %" PRId64 " positions %" PRId64 "\n",
                   JOURNAL_VERSION, j->rules, j->generation, j->milliseconds, j->positions);
    for (size_t i = 0; i < j->match_count; i++) {
        const gate_match *m = &matches_in(j)[i];
        bough_text_add(&out,
                       "match %" PRId64 " milliseconds %" PRId64 " wins %" PRId64 " draws %" PRId64
                       " losses %" PRId64 " elo %" PRId64 " kept %" PRId64 " rated-games %" PRId64
                       " elo-low %" PRId64 " elo-high %" PRId64 "\n",
                       m->generation, m->milliseconds, m->wins, m->draws, m->losses, m->best.elo,
                       m->kept, m->best.games, m->best.low, m->best.high);
    }
    return bough_text_replace(&out, path, error);
}
