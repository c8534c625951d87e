shell_sources = files(
  on_windows ? 'windows.c' : 'posix.c', 'console.c', 'decoder.c', 'input.c', 'options.c',
  'board.c', 'describe.c', 'kit.c', 'main.c', 'setup.c',
  'commands/annotate.c', 'commands/appraisal.c', 'commands/bench.c', 'commands/best.c',
  'commands/book.c', 'commands/database.c', 'commands/inspect.c', 'commands/learn.c',
  'commands/match.c', 'commands/replay.c', 'commands/solve.c', 'commands/suite.c',
  'commands/tree.c', 'commands/tree_dot.c', 'commands/tree_svg.c',
  'play/backup.c', 'play/clocks.c', 'play/keep.c', 'play/line_board.c', 'play/line_mode.c',
  'play/play.c', 'play/session.c',
  'json.c', 'page/files.c', 'page/think.c', 'page/view.c',
  on_wasi ? [] : ['protocol/driver.c', 'protocol/inbox.c', 'protocol/references.c',
                  'protocol/uci.c', 'protocol/uci_options.c'],
)
if on_windows
  curses = cc.find_library('pdcurses', has_headers: 'curses.h', required: get_option('screen'))
else
  curses = dependency('ncursesw', required: get_option('screen'))
endif
if curses.found()
  shell_sources += files(
    'play/board.c', 'play/keys.c', 'play/panel.c', 'play/picking.c', 'play/screen.c',
    'play/review.c', 'play/review_panel.c', 'play/variations.c',
  )
endif
iconv = dependency('iconv', required: false)

symbols = meson.current_source_dir() / 'symbols.map'
libshell = library('bough-shell', shell_sources,
  c_args: [library_args, '-DHAS_SCREEN=@0@'.format(curses.found().to_int()),
           on_windows ? '-DPDC_DLL_BUILD' : [],
           '-DHAS_ICONV=@0@'.format(iconv.found().to_int())],
  include_directories: [public_headers, include_directories('..')],
  link_with: libbough,
  link_args: versions_symbols ? '-Wl,--version-script=' + symbols : [],
  link_depends: symbols,
  dependencies: [curses, iconv, threads, libm],
  install_rpath: beside_it,
  kwargs: library_options,
)
shell_dep = declare_dependency(link_with: libshell, dependencies: bough_dep)
meson.override_dependency('bough-shell', shell_dep)
pkgconfig.generate(libshell, description: 'Commands and screens for any game', requires: libbough)
