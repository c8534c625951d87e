books = {}
foreach name : ['chess'] + checkers_variants
  books += {name: custom_target(name + '-book',
    input: name + '.book',
    output: [name + '.c', name + '.h'],
    command: [embed, '@INPUT@', '@OUTPUT@'],
  )}
endforeach
checkers_books = []
foreach name : checkers_variants
  checkers_books += books[name]
endforeach
