# The programs that the page runs. A game's own program serves as it is, since the shell has the
# page's commands. The others print through the shell's JSON writer.
web_options = {'include_directories': include_directories('..', '../../games', '../../lib'), 'build_by_default': on_wasi}
json = libshell.extract_objects('json.c')

page_games = {
  'chess': [programs['chess'], [game_deps['chess'], fathom]],
  'checkers': [programs['checkers'], game_deps['checkers']],
  'hex': [files('../tutorial/hex.c'), []],
}
foreach path : get_option('page_games')
  page_games += {import('fs').stem(path): [files(path), []]}
endforeach
foreach name, parts : page_games
  executable('page-' + name, parts[0], c_args: ['-Wno-unused-parameter', has_syzygy],
    dependencies: [parts[1], shell_dep, threads, libm], kwargs: web_options)
endforeach

executable('page-tree', '../tutorial/game-tree.c', 'bridge/tree.c',
  c_args: [strict, '-Dbough_main=trace_main', '-Wno-unused-parameter'], objects: json,
  dependencies: shell_dep, kwargs: web_options)
executable('page-mine', 'bridge/mine.c', c_args: strict, objects: json,
  dependencies: [game_deps['mine'], shell_dep], kwargs: web_options)
executable('page-grid', 'bridge/grid.c', c_args: strict, objects: json,
  dependencies: [shell_dep, libm], kwargs: web_options)
