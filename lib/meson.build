# A square root is one instruction only if it need not set errno.
library_core_args = library_args + cc.get_supported_arguments('-fno-math-errno')
sources = files(
  'base/cpu.c', 'base/job_group.c', 'base/error.c', 'base/file.c', 'base/folder.c',
  'base/output.c', 'base/memory.c', on_wasi ? 'base/one_thread.c' : ['base/lock.c', 'base/pool.c'],
  'base/process.c', 'base/random.c', 'base/reader.c', 'base/replace.c', 'base/sized.c', 'base/system.c',
  'base/text.c',
  'game/draws.c', 'game/fingerprint.c', 'game/game.c', 'game/perft.c', 'game/record.c',
  'game/rules.c', 'game/transcript.c',
  'network/format.c', 'game/file_header.c', 'network/network.c', 'network/value_head.c',
  'network/evaluate.c', 'network/shape.c',
  'knowledge/state_graph.c', 'knowledge/interval_iteration.c', 'knowledge/equilibrium.c',
  'knowledge/components.c', 'knowledge/state_graph_file.c', 'knowledge/value_iteration.c', 'knowledge/book.c',
  'knowledge/book_file.c', 'knowledge/database.c', 'knowledge/spot_check.c',
  'knowledge/slices.c', 'knowledge/database_file.c',
  'search/probe.c', 'search/evaluator.c', 'search/limits.c', 'search/lines.c', 'search/search.c',
  'search/lookup/root_probe.c', 'search/lookup/lookup.c', 'search/lookup/draw_rules.c',
  'search/alphabeta/alphabeta.c', 'search/alphabeta/deepen.c', 'search/alphabeta/expectimax.c',
  'search/alphabeta/iteration.c', 'search/alphabeta/proof_number.c',
  'search/alphabeta/proofs.c', 'search/alphabeta/gains.c', 'search/alphabeta/odds.c',
  'search/alphabeta/short_wins.c', 'search/linear_model.c', 'search/survey/survey.c',
  'search/alphabeta/minimax.c', 'search/alphabeta/quiescence.c', 'search/alphabeta/root.c',
  'search/alphabeta/selective.c', 'search/alphabeta/solve.c', 'search/alphabeta/worker.c',
  'search/monte-carlo/puct.c', 'search/monte-carlo/expand.c', 'search/monte-carlo/playout.c',
  'search/monte-carlo/report.c', 'search/monte-carlo/simulate.c',
  'search/monte-carlo/simulator.c', 'search/monte-carlo/trace.c', 'search/monte-carlo/tree.c',
  'engine/algorithms.c', 'engine/hybrid.c', 'engine/best_move.c', 'engine/create.c',
  'engine/engine.c', 'engine/level.c', 'engine/opening.c', 'engine/solver.c',
  'arena/elo.c', 'arena/match.c', 'arena/round.c',
  'builders/analysis_log.c', 'learn/checkpoint.c', 'learn/data.c', 'learn/feature_lists.c', 'learn/folder.c', 'learn/gate.c',
  'learn/journal.c', 'learn/packed_score.c', 'learn/learn.c', 'learn/model.c', 'learn/plot.c',
  'learn/samples.c', 'learn/selfplay.c', 'learn/selfplay_game.c', 'learn/dataset.c', 'learn/start.c',
  'learn/train.c', 'learn/trainer.c', 'learn/whole_game.c', 'learn/window.c',
  'builders/book_analysis.c', 'builders/builder.c', 'builders/plan.c',
  'builders/retrograde.c', 'builders/scan.c', 'builders/sweeps.c',
  'builders/verify.c', 'builders/whole.c',
  'path/best_first.c', 'path/both_ends.c', 'path/calendar.c', 'path/depth_first.c', 'path/pathfinder.c',
  'path/problem.c', 'path/visited.c',
  'grid/begin.c', 'grid/finder.c', 'grid/grid.c', 'grid/jumps.c', 'grid/layer.c', 'grid/moving_ai.c',
  'grid/regions.c', 'grid/route.c', 'grid/smooth.c', 'grid/steps.c',
  'check/game.c', 'check/game_luck.c', 'check/game_parts.c',
  'check/game_rules.c', 'check/game_sight.c', 'check/problem.c',
)
if get_option('tuning')
  sources += files('base/tuning.c')
  library_core_args += '-DBOUGH_TUNING'
endif

# The network's arithmetic, for each CPU level. Square roots and comparisons vectorise only if they
# need not set errno or trap.
learning_parts = []
foreach level, level_args : cpu_levels
  learning_parts += static_library('learn-' + level, 'learn/backprop.c', 'network/infer.c',
    c_args: [library_args, level_args, '-DCPU_LEVEL=' + level,
             cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math')],
    include_directories: public_headers, gnu_symbol_visibility: 'hidden', pic: true)
endforeach

symbols = meson.current_source_dir() / 'symbols.map'
libbough = library('bough', sources,
  c_args: [library_core_args, branchy_args],
  include_directories: public_headers,
  link_whole: learning_parts,
  link_args: versions_symbols ? '-Wl,--version-script=' + symbols : [],
  link_depends: symbols,
  dependencies: [threads, libm],
  kwargs: library_options,
)
bough_dep = declare_dependency(link_with: libbough, include_directories: public_headers)
meson.override_dependency('bough', bough_dep)
pkgconfig.generate(libbough, description: 'Search for games and puzzles')
