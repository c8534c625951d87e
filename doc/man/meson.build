# Chess and checkers share their commands, and so one page.
pages = {
  'chess': {'GAME': 'chess', 'VARIANTS': 'standard or chess960', 'FORMAT': 'PGN',
            'PROTOCOL': 'uci', 'PROTOCOL_NAME': 'the Universal Chess Interface'},
  'checkers': {'GAME': 'checkers',
               'VARIANTS': 'english, international, russian, brazilian, pool or italian',
               'FORMAT': 'PDN', 'PROTOCOL': 'hub', 'PROTOCOL_NAME': 'the Hub protocol'},
}
if build_examples
  foreach name, words : pages
    install_man(configure_file(input: 'game.1.in', output: 'bough-@0@.1'.format(name),
      configuration: words))
  endforeach
  install_man('bough-mine.1')
endif
install_man('bough.3')
