project('bough', 'c',
  version: '1.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.1',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
pkgconfig = import('pkgconfig')
on_wasi = host_machine.system() == 'wasi'
on_windows = host_machine.system() == 'windows'
threads = on_wasi or on_windows ? declare_dependency() : dependency('threads')
# MinGW would make the libraries need a DLL of its own.
if on_windows
  add_project_link_arguments(cc.get_supported_link_arguments('-static-libgcc'), language: 'c')
endif
libm = cc.find_library('m', required: false)
public_headers = include_directories('include')

add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  # Fused multiply-adds would make costs differ between CPUs.
  cc.get_supported_arguments('-ffp-contract=off'),
  language: 'c',
)
if on_windows
  # gcc does not align the stack for AVX there.
  if cc.has_argument('-Wa,-muse-unaligned-vector-move')
    add_project_arguments('-Wa,-muse-unaligned-vector-move', '-DBOUGH_UNALIGNED_VECTORS', language: 'c')
  endif
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', language: 'c')
endif
strict = cc.get_supported_arguments(
  '-Wpedantic', '-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wformat=2', '-Wvla', '-Wundef', '-Wno-format-truncation',
)

# What all the libraries have in common.
library_args = strict
if on_windows and get_option('default_library') != 'static'
  library_args += '-DBOUGH_BUILDING_DLL'
endif
# Assertions on every move are slow, so only builds for finding faults have them.
if get_option('optimization') not in ['0', 'g'] and get_option('b_sanitize') == 'none'
  library_args += '-DNDEBUG'
endif
versions_symbols = host_machine.system() not in ['darwin', 'wasi', 'windows']
# A program's own rpath does not reach the libraries that a library needs.
beside_it = host_machine.system() == 'darwin' ? '@loader_path' : '$ORIGIN'
library_options = {
  'version': meson.project_version(),
  'gnu_symbol_visibility': 'hidden',
  'install': true,
}

# Search code is short of registers, and reads in wide pieces what it has just written in narrow ones
# if it is vectorised. It runs about a tenth faster without these passes.
branchy_args = cc.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-pre', '-fno-code-hoisting')

# The games' hot code is compiled once for each of these, with CPU_LEVEL naming the copy.
cpu_levels = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  cpu_levels += {'avx2': ['-mavx2', '-mfma', '-mbmi', '-mbmi2', '-mpopcnt']}
endif

install_subdir('include/bough', install_dir: get_option('includedir'))
subdir('lib')
subdir('lib/shell')
subdir('games')
subdir('lib/cmake')
build_examples = not get_option('examples').disable_auto_if(meson.is_subproject()).disabled()
if build_examples
  subdir('examples')
endif
subdir('doc/man')
manual = get_option('datadir') / 'doc/bough'
install_data('README.md', 'LICENSE', install_dir: manual)
install_subdir('doc', exclude_directories: ['api', 'man'], install_dir: manual)
subdir('doc/api')
foreach folder : ['tutorial', 'chess', 'checkers']
  install_subdir('examples' / folder, install_dir: manual / 'examples')
endforeach
if not on_windows
  install_symlink('include', pointing_to: get_option('prefix') / get_option('includedir'), install_dir: manual)
endif
check = dependency('check', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if check.found()
  subdir('tests')
endif
