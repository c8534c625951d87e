# One package for CMake holds the core and the games.
foreach name : ['BoughConfig.cmake', 'BoughConfigVersion.cmake']
  configure_file(input: name + '.in', output: name,
    install_dir: get_option('libdir') / 'cmake/Bough',
    configuration: {
      'VERSION': meson.project_version(),
      'LIBDIR': get_option('prefix') / get_option('libdir'),
      'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
      'IS_STATIC': (get_option('default_library') == 'static').to_int(),
      'HAS_SCREEN': curses.found().to_int(),
    })
endforeach
