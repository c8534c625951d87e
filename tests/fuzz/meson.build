# Without -Dfuzz the targets are only compiled, so that they keep up with the library.
fuzz_options = {
  'c_args': [test_args, '-Wno-unused-result'],
  'include_directories': [test_headers, include_directories('../../examples', '../../games')],
  'dependencies': [game_deps['chess'], game_deps['checkers'], game_deps['mine'], shell_dep,
                   threads, libm],
}
fuzz_parts = static_library('fuzz-parts', 'files.c', 'knowledge.c', 'learning.c', 'notation.c',
  'protocols.c', kwargs: fuzz_options)

wraps = []
foreach name : ['engine_create', 'engine_start', 'engine_set_limits', 'network_from_file']
  wraps += '-Wl,--wrap=bough_' + name
endforeach
speakers = {'uci': 'chess', 'hub': 'checkers'}

if get_option('fuzz')
  foreach name : ['fen', 'moves', 'epd', 'pgn', 'pdn', 'mine', 'network', 'data', 'journal',
                  'database', 'book', 'grid', 'uci', 'hub']
    speaks = name in speakers
    executable('fuzz-' + name, 'main.c', speaks ? programs[speakers[name]] : [],
      # The program's own main gives way to libFuzzer's.
      kwargs: fuzz_options + {'c_args': [test_args, '-DFUZZ_TARGET=fuzz_' + name, '-Dmain=program_main',
                                         '-DHAS_SYZYGY=0']},
      link_with: fuzz_parts,
      link_args: ['-fsanitize=fuzzer', speaks ? wraps : []])
  endforeach
else
  static_library('fuzz-main', 'main.c',
    kwargs: fuzz_options + {'c_args': [test_args, '-DFUZZ_TARGET=fuzz_fen']})
endif
