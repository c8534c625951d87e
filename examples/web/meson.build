# The programs that the page runs. A game's own `main` is compiled as it is, but reaches the bridge
# where it calls bough_main.
web_options = {'include_directories': include_directories('..'), 'build_by_default': on_wasi}
json = static_library('page-json', 'bridge/json.c', c_args: strict, kwargs: web_options)
bridge = static_library('page-bridge', 'bridge/files.c', 'bridge/game.c', 'bridge/think.c', 'bridge/view.c',
  c_args: strict, dependencies: shell_dep, kwargs: web_options)

page_games = {
  'chess': [programs['chess'], [game_deps['chess'], fathom]],
  'checkers': [programs['checkers'], game_deps['checkers']],
  'hex': [files('../tutorial/hex.c'), []],
}
foreach path : get_option('page_games')
  page_games += {import('fs').stem(path): [files(path), []]}
endforeach
foreach name, parts : page_games
  executable('page-' + name, parts[0],
    c_args: ['-Dbough_main=page_main', '-Wno-unused-parameter', has_syzygy], link_with: [bridge, json],
    dependencies: [parts[1], shell_dep, threads, libm], kwargs: web_options)
endforeach

executable('page-tree', '../tutorial/game-tree.c', 'bridge/tree.c',
  c_args: [strict, '-Dbough_main=trace_main', '-Wno-unused-parameter'], link_with: json,
  dependencies: shell_dep, kwargs: web_options)
executable('page-mine', 'bridge/mine.c', c_args: strict, link_with: json,
  dependencies: [game_deps['mine'], shell_dep], kwargs: web_options)
executable('page-grid', 'bridge/grid.c', c_args: strict, link_with: json,
  dependencies: [shell_dep, libm], kwargs: web_options)
