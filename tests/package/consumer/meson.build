project('consumer', 'c')

executable('consumer', 'main.c',
  dependencies: [dependency('bough-chess'), dependency('bough-checkers'), dependency('bough-mine')])
