# Each network becomes a C array, and a header that gives its size.
embed = find_program('embed.py')
networks = {}
foreach name : ['chess'] + checkers_variants
  networks += {name: custom_target(name + '-network',
    input: name + '.network',
    output: [name + '.c', name + '.h'],
    command: [embed, '@INPUT@', '@OUTPUT@'],
  )}
endforeach
