# A square root is one instruction only if it need not set errno.
library_core_args = library_args + cc.get_supported_arguments('-fno-math-errno')
sources = files(
  'base/cpu.c', 'base/error.c', 'base/file.c', 'base/folder.c', 'base/job_group.c', 'base/memory.c',
  'base/output.c', 'base/pool.c', 'base/random.c', 'base/reader.c', 'base/replace.c',
  'base/sized.c', 'base/system_posix.c', 'base/system_windows.c', 'base/text.c',
  'base/threads_none.c', 'base/threads_posix.c', 'base/threads_windows.c',
  'game/draws.c', 'game/file_header.c', 'game/fingerprint.c', 'game/game.c', 'game/perft.c',
  'game/record.c', 'game/rules.c', 'game/transcript.c',
  'network/board.c', 'network/evaluate.c', 'network/format.c', 'network/heads.c', 'network/infer.c',
  'network/move_patterns.c', 'network/network.c', 'network/patterns.c', 'network/shape.c',
  'knowledge/book.c', 'knowledge/book_file.c', 'knowledge/components.c', 'knowledge/database.c',
  'knowledge/database_file.c', 'knowledge/equilibrium.c', 'knowledge/interval_iteration.c',
  'knowledge/slices.c', 'knowledge/spot_check.c', 'knowledge/state_graph.c',
  'knowledge/state_graph_file.c', 'knowledge/strategy.c', 'knowledge/value_iteration.c',
  'search/critic.c', 'search/evaluator.c', 'search/limits.c', 'search/linear_model.c',
  'search/lines.c', 'search/pause.c', 'search/probe.c', 'search/regression.c', 'search/search.c',
  'search/alphabeta/alphabeta.c', 'search/alphabeta/correction.c', 'search/alphabeta/deepen.c',
  'search/alphabeta/expectimax.c', 'search/alphabeta/gains.c', 'search/alphabeta/iteration.c',
  'search/alphabeta/minimax.c', 'search/alphabeta/odds.c', 'search/alphabeta/proof_number.c',
  'search/alphabeta/proofs.c', 'search/alphabeta/quiescence.c', 'search/alphabeta/root.c',
  'search/alphabeta/selective.c', 'search/alphabeta/short_wins.c', 'search/alphabeta/solve.c',
  'search/alphabeta/worker.c',
  'search/lookup/draw_rules.c', 'search/lookup/lookup.c', 'search/lookup/root_probe.c',
  'search/monte-carlo/actor.c', 'search/monte-carlo/chains.c', 'search/monte-carlo/deals.c',
  'search/monte-carlo/expand.c', 'search/monte-carlo/information_sets.c',
  'search/monte-carlo/lucky_playout.c', 'search/monte-carlo/lucky_policy.c',
  'search/monte-carlo/playout.c', 'search/monte-carlo/puct.c', 'search/monte-carlo/report.c',
  'search/monte-carlo/simulate.c', 'search/monte-carlo/simulator.c', 'search/monte-carlo/trace.c',
  'search/monte-carlo/tree.c', 'search/monte-carlo/tricks.c', 'search/monte-carlo/watch.c',
  'search/survey/survey.c',
  'engine/algorithms.c', 'engine/best_move.c', 'engine/create.c', 'engine/engine.c',
  'engine/enumeration.c', 'engine/hybrid.c', 'engine/level.c', 'engine/opening.c',
  'engine/solver.c', 'engine/strategy.c',
  'arena/elo.c', 'arena/match.c', 'arena/round.c',
  'learn/backprop.c', 'learn/board_finder.c', 'learn/board_runs.c', 'learn/checkpoint.c',
  'learn/data.c', 'learn/dataset.c', 'learn/descent.c', 'learn/descent_file.c',
  'learn/descent_game.c', 'learn/feature_lists.c', 'learn/folder.c', 'learn/gate.c',
  'learn/journal.c', 'learn/learn.c', 'learn/model.c', 'learn/packed_score.c', 'learn/plot.c',
  'learn/replay_buffer.c', 'learn/samples.c', 'learn/selfplay.c', 'learn/selfplay_game.c',
  'learn/start.c', 'learn/symmetries.c', 'learn/tally_finder.c', 'learn/train.c', 'learn/trainer.c',
  'learn/whole_game.c',
  'builders/analysis_log.c', 'builders/book_analysis.c', 'builders/builder.c', 'builders/cfr.c',
  'builders/game_tree.c', 'builders/plan.c', 'builders/retrograde.c', 'builders/scan.c',
  'builders/sweeps.c', 'builders/verify.c', 'builders/whole.c',
  'path/best_first.c', 'path/both_ends.c', 'path/calendar.c', 'path/depth_first.c',
  'path/pathfinder.c', 'path/problem.c', 'path/visited.c',
  'grid/begin.c', 'grid/changes.c', 'grid/check_path.c', 'grid/estimate.c', 'grid/finder.c',
  'grid/flood.c', 'grid/grid.c', 'grid/history.c', 'grid/jumps.c', 'grid/landmarks.c',
  'grid/layer.c', 'grid/moving_ai.c', 'grid/nearest.c', 'grid/repair.c', 'grid/route.c',
  'grid/smooth.c', 'grid/steps.c',
  'check/game.c', 'check/game_luck.c', 'check/game_parts.c', 'check/game_rules.c',
  'check/game_sight.c', 'check/problem.c',
)
if get_option('tuning')
  sources += files('base/tuning.c')
  library_core_args += '-DBOUGH_TUNING'
endif

symbols = meson.current_source_dir() / 'symbols.map'
libbough = library('bough', sources,
  c_args: [library_core_args, branchy_args],
  include_directories: public_headers,
  link_args: versions_symbols ? '-Wl,--version-script=' + symbols : [],
  link_depends: symbols,
  dependencies: [threads, libm],
  kwargs: library_options,
)
bough_dep = declare_dependency(link_with: libbough, include_directories: public_headers)
meson.override_dependency('bough', bough_dep)
pkgconfig.generate(libbough, description: 'Search for games and puzzles')

if not meson.is_subproject()
  meson.add_dist_script('amalgamate.py', 'amalgamation')
endif
