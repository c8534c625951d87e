# The network's arithmetic, for each CPU level. Square roots and comparisons vectorise only if they
# need not set errno or trap.
learning_parts = []
foreach level, level_args : cpu_levels
  learning_parts += static_library('learn-' + level, 'learn/descend.c', 'learn/infer.c',
    c_args: [library_args, level_args, '-DCPU_LEVEL=' + level,
             cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math')],
    include_directories: public_headers, gnu_symbol_visibility: 'hidden', pic: true)
endforeach

symbols = meson.current_source_dir() / 'symbols.map'
libbough = library('bough',
  files(
    'base/cpu.c', 'base/error.c', 'base/file.c', 'base/memory.c', 'base/random.c', 'base/reader.c',
    'base/replace.c', 'base/sized.c', 'base/system.c',
    'engine/alphabeta.c', 'engine/best_move.c', 'engine/deepen.c', 'engine/engine.c',
    'engine/learned.c', 'engine/level.c', 'engine/limits.c', 'engine/lines.c', 'engine/minimax.c',
    'engine/quiescence.c', 'engine/root.c', 'engine/selective.c', 'engine/solve.c',
    'engine/worker.c',
    'game/check.c', 'game/check_parts.c', 'game/check_rules.c', 'game/game.c', 'game/perft.c',
    'game/record.c', 'game/transcript.c',
    'learn/crew.c', 'learn/data.c', 'learn/elo.c', 'learn/header.c', 'learn/match.c', 'learn/model.c',
    'learn/network.c', 'learn/selfplay.c', 'learn/train.c', 'learn/feature_lists.c',
    'learn/whole_game.c', 'learn/selfplay_game.c', 'learn/shelf.c',
    'path/best_first.c', 'path/calendar.c', 'path/check.c', 'path/depth_first.c',
    'path/pathfinder.c', 'path/problem.c', 'path/visited.c',
  ),
  c_args: [library_args, branchy_args],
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
