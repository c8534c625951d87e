chess_book = custom_target('chess-book', input: 'chess.book', kwargs: embedding)
checkers_books = []
foreach name : checkers_variants
  checkers_books += custom_target(name + '-book', input: name + '.book', kwargs: embedding)
endforeach
