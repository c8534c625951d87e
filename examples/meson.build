example_options = {'c_args': strict, 'include_directories': include_directories('.')}
# Installed programs find the libraries beside them, whatever the prefix.
installed = {'install': true, 'install_rpath': get_option('prefix') / get_option('libdir')}

commands = files(
  on_windows ? 'common/windows.c' : 'common/posix.c', 'common/io.c', 'common/options.c',
  'common/decoder.c', 'common/describe.c', 'common/inbox.c',
  'common/program.c', 'common/protocol.c', 'common/setup.c',
  'common/commands/annotate.c', 'common/commands/bench.c', 'common/commands/best.c',
  'common/commands/inspect.c', 'common/commands/learn.c', 'common/commands/match.c',
  'common/commands/replay.c', 'common/commands/suite.c', 'common/commands/tree.c',
  'common/play/keep.c', 'common/play/line_mode.c', 'common/play/play.c', 'common/play/session.c',
  'common/play/spare.c',
)
curses = dependency('ncursesw', required: get_option('screen').disable_auto_if(on_windows))
if curses.found()
  commands += files(
    'common/play/board.c', 'common/play/keys.c', 'common/play/panel.c', 'common/play/picking.c',
    'common/play/screen.c',
  )
endif
iconv = dependency('iconv', required: false)
common = static_library('common', commands,
  c_args: [strict, '-DHAS_SCREEN=@0@'.format(curses.found().to_int()),
           '-DHAS_ICONV=@0@'.format(iconv.found().to_int())],
  include_directories: include_directories('.'),
  dependencies: [bough_dep, curses, iconv, threads, libm],
)

programs = {
  'chess': files('chess/main.c', 'chess/uci.c'),
  'checkers': files('checkers/hub.c', 'checkers/hub_notation.c', 'checkers/main.c'),
  'mine': files('mine/main.c', 'mine/picture.c', 'mine/svg.c', 'mine/table.c', 'mine/watch.c'),
}
examples = []
foreach name, sources : programs
  examples += executable('bough-' + name, sources,
    link_with: common,
    dependencies: [game_deps[name], threads, libm],
    kwargs: example_options + installed,
  )
endforeach

foreach name : ['2048', 'connect-four', 'fifteen', 'grid-path', 'hex', 'kalah', 'pig', 'roads',
                'tic-tac-toe', 'tricks']
  examples += executable(name, 'tutorial' / name + '.c',
    c_args: [strict, '-Wno-unused-parameter'], dependencies: [bough_dep, threads, libm])
endforeach
