/* Chess as one unit. */
#include "common/one_unit.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
/* clang-format off */
#include "chess.network.c"
#include "common/between.c"
#include "common/epd.c"
#include "common/replay.c"
#include "common/results.c"
#include "common/tags.c"
#include "common/tokens.c"
#include "common/variations.c"
#include "common/words.c"
#include "common/writer.c"
#include "chess/chess.c"
#include "chess/evaluate.c"
#include "chess/fen.c"
#include "chess/game.c"
#include "chess/generate.c"
#include "chess/hints.c"
#include "chess/numbering.c"
#include "chess/pgn.c"
#include "chess/planes.c"
#include "chess/play.c"
#include "chess/polyglot.c"
#include "chess/read_move.c"
#include "chess/tables.c"
#include "chess/write_move.c"
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-include) */
