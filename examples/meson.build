# Installed programs find the libraries beside them, whatever the prefix.
installed = {'install': true, 'install_rpath': on_wasi ? '' : get_option('prefix') / get_option('libdir')}

fathom = cc.find_library('fathom', has_headers: 'tbprobe.h', required: get_option('syzygy'))
has_syzygy = '-DHAS_SYZYGY=@0@'.format(fathom.found().to_int())
example_options = {'c_args': [strict, has_syzygy], 'include_directories': include_directories('.', '../games')}

# The protocols need threads.
uci = files('chess/uci.c', fathom.found() ? 'chess/syzygy.c' : [])
hub = files('checkers/hub.c', 'checkers/hub_notation.c')
programs = {
  'chess': [files('chess/main.c'), chess_book, on_wasi ? [] : uci],
  'checkers': [files('checkers/main.c'), checkers_books, on_wasi ? [] : hub],
  'mine': files('mine/main.c', 'mine/picture.c', 'mine/svg.c', 'mine/table.c', 'mine/watch.c'),
}
examples = []
foreach name, sources : programs
  examples += executable('bough-' + name, sources,
    dependencies: [game_deps[name], shell_dep, threads, libm, name == 'chess' ? fathom : []],
    kwargs: example_options + installed,
  )
endforeach

with_shell = ['backgammon', 'connect-four', 'game-tree', 'goofspiel', 'hex', 'pig', 'poker']
foreach name : with_shell + ['2048', 'crowd', 'fifteen', 'grid-path', 'kalah', 'roads', 'tic-tac-toe', 'tricks']
  examples += executable(name, 'tutorial' / name + '.c',
    c_args: [strict, '-Wno-unused-parameter'],
    dependencies: [name in with_shell ? shell_dep : bough_dep, threads, libm])
endforeach
has_cpp = not meson.is_cross_build() and add_languages('cpp', required: false, native: false)
if has_cpp
  examples += executable('frames', 'tutorial/frames.cpp',
    cpp_args: ['-Wpedantic', '-Wshadow', '-Wconversion'], dependencies: bough_dep)
endif
subdir('web')
