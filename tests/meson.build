test_args = cc.get_supported_arguments('-Wno-unused-parameter', '-Wno-missing-field-initializers')
# gcc 12 crashes when it vectorises a loop of fmin or fmax for this CPU.
if host_machine.cpu_family() == 'aarch64'
  test_args += cc.get_supported_arguments('-fno-tree-vectorize')
endif
test_args += '-DSAMPLES="@0@"'.format(meson.current_source_dir() / 'formats')
test_headers = include_directories('.', '../lib')
support = static_library('support', 'support/graph_game.c', 'support/tangle.c', 'support/testing.c',
  c_args: test_args, include_directories: test_headers, dependencies: [bough_dep, check, libm])

# Each suite, with the games that it needs.
suites = {
  'lib/base/base': [],
  'lib/knowledge/book': ['chess'],
  'lib/knowledge/database': [],
  'lib/knowledge/trust': ['chess'],
  'lib/search/cases': [],
  'lib/search/chains': [],
  'lib/search/exact': [],
  'lib/search/luck': [],
  'lib/search/proofs': [],
  'lib/search/secrets': [],
  'lib/search/strangers': [],
  'lib/search/tricks': [],
  'lib/engine/control': ['chess'],
  'lib/engine/levels': ['checkers', 'chess'],
  'lib/engine/limits': [],
  'lib/engine/small': [],
  'lib/engine/steps': ['chess'],
  'lib/engine/threads': ['chess'],
  'lib/check/game': [],
  'lib/game/kinds': [],
  'lib/game/record': [],
  'lib/learn/board': [],
  'lib/learn/data': ['checkers', 'chess'],
  'lib/learn/descent': [],
  'lib/learn/gradient': [],
  'lib/learn/learn': ['chess'],
  'lib/learn/loop': [],
  'lib/learn/tally': [],
  'lib/arena/match': ['checkers', 'chess'],
  'lib/grid/cases': [],
  'lib/grid/changes': [],
  'lib/grid/random': [],
  'lib/path/cases': [],
  'lib/path/random': [],
  'games/checkers/notation': ['checkers'],
  'games/checkers/rules': ['checkers'],
  'games/chess/evaluate': ['chess'],
  'games/chess/notation': ['chess'],
  'games/chess/pgn': ['chess'],
  'games/chess/rules': ['chess'],
  'games/endings': ['checkers', 'chess'],
  'games/mine/agents': ['mine'],
  'games/mine/read': ['mine'],
  'examples/backgammon': [],
  'examples/connect-four': [],
  'examples/hex': [],
  'examples/kalah': [],
  'examples/tricks': [],
  'faults/arguments': ['checkers', 'chess', 'mine'],
  'faults/memory': ['checkers', 'chess', 'mine'],
  'faults/stops': ['checkers', 'chess', 'mine'],
  'formats/formats': ['checkers', 'chess', 'mine'],
  'formats/knowledge': ['checkers', 'chess'],
  'formats/learned': [],
}
# These reach hidden functions, so they hold the library's objects themselves.
inside = ['lib/learn/board', 'lib/learn/gradient', 'lib/learn/data', 'lib/learn/loop', 'lib/learn/tally',
  'lib/search/tricks', 'lib/arena/match', 'formats/learned']
library_objects = libbough.extract_all_objects(recursive: false)

foreach path, needed : suites
  dependencies = [path.startswith('examples') ? shell_dep : bough_dep, check, threads, libm]
  foreach game : needed
    dependencies += game_deps[game]
  endforeach
  name = path.replace('/', '-')
  test(name, executable(name, path + '.c',
      objects: path in inside ? library_objects : [],
      c_args: test_args, include_directories: test_headers, link_whole: support,
      dependencies: dependencies),
    timeout: 600)
endforeach

# Only calls from objects in the program itself can be wrapped.
wraps = ['-Wl,--wrap=realloc', '-Wl,--wrap=pthread_create']
if cc.has_multi_link_arguments(wraps)
  test('faults-system', executable('faults-system', 'faults/system.c', 'support/testing.c',
    objects: library_objects,
    c_args: test_args, link_args: wraps, include_directories: [test_headers, public_headers],
    dependencies: [check, threads, libm]))
endif

wraps = []
foreach name : ['fopen64', 'fdopen', 'opendir', 'mkdir', 'rename', 'fsync', 'fstat64', 'ftruncate64',
                'fseeko64', 'pread64', 'fread', 'fwrite', 'fflush']
  wraps += '-Wl,--wrap=' + name
endforeach
if cc.has_header_symbol('features.h', '__GLIBC__')
  test('faults-scenarios', executable('faults-scenarios', 'faults/scenarios.c', 'support/testing.c',
    objects: library_objects,
    c_args: test_args, link_args: wraps, include_directories: test_headers,
    dependencies: [game_deps['checkers'], check, threads, libm]), timeout: 600)
endif

# No test runs the benchmarks, so a sanitized build leaves them out.
bench = {'c_args': test_args, 'include_directories': test_headers,
         'build_by_default': get_option('b_sanitize') == 'none'}
if host_machine.system() == 'linux'
  shared_module('cpu-clock', 'bench/cpu_clock.c', name_prefix: '', override_options: 'b_sanitize=none')
endif
foreach name : ['atari-go', 'breakthrough', 'clobber', 'connect-four', 'dots', 'gomoku', 'hex',
                'kalah', 'othello', 'ultimate', 'amazons', 'ataxx', 'domineering', 'halma', 'konane',
                'lines-of-action', 'morris', 'pentago', 'quoridor', 'tablut', 'go']
  executable('arena-' + name, 'bench/games' / name + '.c', kwargs: bench, dependencies: [bough_dep, libm])
endforeach
foreach name : ['goofspiel', 'hearts', 'whist', 'yahtzee']
  executable('bench-' + name, 'bench/luck' / name + '.c', kwargs: bench, dependencies: [shell_dep, libm])
endforeach
foreach name : ['backgammon', 'pig']
  executable('bench-' + name, 'bench' / name + '.c', kwargs: bench, dependencies: [shell_dep, libm])
endforeach
libtcod = dependency('libtcod', required: false)
executable('bench-grid', 'bench/grid.c', c_args: [test_args, libtcod.found() ? '-DHAS_LIBTCOD' : []],
  dependencies: [bough_dep, libtcod, libm])
executable('bench-engine', 'bench/engine.c', kwargs: bench,
  dependencies: [game_deps['chess'], game_deps['checkers']])
if build_examples and fathom.found()
  executable('bench-endings', 'bench/endings.c', '../examples/chess/syzygy.c', c_args: test_args,
    include_directories: '../examples', dependencies: [game_deps['chess'], fathom, threads])
endif
executable('bench-tune', 'bench/tune.c', objects: library_objects,
  c_args: [test_args, '-DBOUGH_TUNING'], include_directories: test_headers,
  dependencies: [game_deps['chess'], game_deps['checkers'], threads, libm],
  build_by_default: get_option('tuning'))

bare_shell = executable('bare-shell', 'shell/bare.c', c_args: test_args, include_directories: test_headers,
  dependencies: [shell_dep, check])
killed_writer = executable('killed-writer', 'faults/killed_writer.c', c_args: test_args, dependencies: bough_dep)

if build_examples
  subdir('fuzz')
  scripts = ['examples/analysis', 'examples/commands', 'examples/files', 'examples/knowledge', 'examples/protocols',
             'shell/kits']
  if not meson.is_cross_build()
    scripts += 'faults/surroundings'
    if has_cpp
      examples += executable('examples-cpp', 'examples/cpp.cpp', dependencies: bough_dep)
      scripts += 'examples/cpp'
    endif
    if curses.found()
      scripts += 'examples/screen'
    endif
    # A sanitized library is slow, cannot be linked by outside programs, and needs uncapped memory.
    if get_option('b_sanitize') == 'none'
      scripts += ['examples/signatures', 'faults/limits', 'package/install']
    endif
  endif
  foreach path : scripts
    test(path.replace('/', '-'), find_program(path + '.sh'),
      args: meson.project_build_root(), depends: examples + [bare_shell, killed_writer], timeout: 600)
  endforeach
endif
