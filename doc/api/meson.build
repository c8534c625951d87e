# With warnings as errors, a declaration without a comment fails the build.
doxygen = find_program('doxygen', required: get_option('reference').disable_auto_if(meson.is_subproject()))
if doxygen.found()
  headers = []
  foreach name : [
    'base.h', 'book.h', 'bough.h', 'bough.hpp', 'checkers.h', 'chess.h', 'console.h', 'database.h',
    'engine.h', 'game.h', 'grid.h', 'learn.h', 'match.h', 'mine.h', 'module.h', 'pathfinder.h',
    'problem.h', 'protocol.h', 'reader.h', 'record.h', 'shell.h', 'transcript.h']
    headers += meson.project_source_root() / 'include/bough' / name
  endforeach
  doxyfile = configure_file(input: 'Doxyfile.in', output: 'Doxyfile', configuration: {
    'VERSION': meson.project_version(), 'SOURCE': meson.project_source_root(),
    'OUTPUT': meson.current_build_dir() / 'api', 'STRICT': get_option('werror') ? 'FAIL_ON_WARNINGS' : 'NO'})
  custom_target('reference', input: doxyfile, output: 'api', command: [doxygen, '@INPUT@'],
    depend_files: [headers, 'filter.py', 'index.md'], install: true, install_dir: manual)
endif
