# Each network becomes a C array, and a header that gives its size. So does each of the examples' books.
embedding = {
  'command': [find_program('embed.py'), '@INPUT@', '@OUTPUT@'],
  'output': ['@BASENAME@.c', '@BASENAME@.h'],
}
networks = {}
foreach name : ['chess'] + checkers_variants
  networks += {name: custom_target(name + '-network', input: name + '.network', kwargs: embedding)}
endforeach
