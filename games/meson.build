checkers_variants = ['english', 'international', 'russian', 'brazilian', 'pool', 'italian']

# Each network and each book becomes a C array, and a header that gives its size.
embedding = {
  'command': [find_program('common/embed.py'), '@INPUT@', '@OUTPUT@'],
  'output': ['@PLAINNAME@.c', '@PLAINNAME@.h'],
}
chess_network = custom_target('chess-network', input: 'chess/chess.network', kwargs: embedding)
chess_book = custom_target('chess-book', input: 'chess/chess.book', kwargs: embedding)
networks = {}
checkers_networks = []
checkers_books = []
foreach name : checkers_variants
  networks += {name: custom_target(name + '-network', input: 'checkers' / name + '.network', kwargs: embedding)}
  checkers_networks += networks[name]
  checkers_books += custom_target(name + '-book', input: 'checkers' / name + '.book', kwargs: embedding)
endforeach

game_headers = [public_headers, include_directories('.')]
part_options = {
  'include_directories': game_headers,
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}
formats = files(
  'common/between.c', 'common/epd.c', 'common/replay.c', 'common/results.c',
  'common/tags.c', 'common/tokens.c', 'common/variations.c',
  'common/words.c', 'common/writer.c',
)

# The hot code of chess and checkers: a copy for each CPU level, and for each variant.
chess_parts = []
checkers_parts = []
foreach level, level_args : cpu_levels
  hot_args = [library_args, level_args, branchy_args, '-DCPU_LEVEL=' + level]
  chess_parts += static_library('chess-' + level,
    'chess/evaluate.c', 'chess/game.c', 'chess/generate.c', 'chess/hints.c',
    'chess/numbering.c', 'chess/planes.c', 'chess/play.c', chess_network[1],
    c_args: hot_args, kwargs: part_options)
  foreach variant : checkers_variants
    variant_args = ['-DVARIANT=' + variant, '-DNETWORK_HEADER="@0@.network.h"'.format(variant)]
    checkers_parts += static_library('-'.join(variant, level),
      'checkers/game.c', networks[variant][1],
      c_args: [hot_args, variant_args], kwargs: part_options)
  endforeach
endforeach

games = {
  'chess': {
    'description': 'Chess and Chess960 for Bough',
    'parts': chess_parts,
    'networks': chess_network,
    'sources': formats + files(
      'chess/chess.c', 'chess/fen.c', 'chess/pgn.c', 'chess/polyglot.c', 'chess/read_move.c',
      'chess/tables.c', 'chess/write_move.c',
    ),
  },
  'checkers': {
    'description': 'Six kinds of checkers for Bough',
    'parts': checkers_parts,
    'networks': checkers_networks,
    'sources': formats + files(
      'checkers/checkers.c', 'checkers/fen.c', 'checkers/notation.c', 'checkers/pdn.c',
      'checkers/routes.c', 'checkers/squares.c',
    ),
  },
  'mine': {
    'description': 'The gold mine for Bough',
    'parts': [],
    'networks': [],
    'sources': files(
      'mine/distances.c', 'mine/generate.c', 'mine/improve.c', 'mine/legs.c', 'mine/mine.c',
      'mine/optimal.c', 'mine/prove.c', 'mine/read.c', 'mine/route.c', 'mine/spanning.c',
      'mine/walker.c',
    ),
  },
}

game_deps = {}
foreach name, game : games
  symbols = meson.current_source_dir() / name / 'symbols.map'
  module = library('bough-' + name, game['sources'], game['networks'],
    c_args: library_args,
    include_directories: game_headers,
    link_whole: game['parts'],
    link_with: libbough,
    link_args: versions_symbols ? '-Wl,--version-script=' + symbols : [],
    link_depends: symbols,
    dependencies: libm,
    install_rpath: beside_it,
    kwargs: library_options,
  )
  game_deps += {name: declare_dependency(link_with: module, dependencies: bough_dep)}
  meson.override_dependency('bough-' + name, game_deps[name])
  pkgconfig.generate(module, description: game['description'], requires: libbough)
endforeach
