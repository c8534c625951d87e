cmake_minimum_required(VERSION 3.13)
project(consumer C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(BOUGH REQUIRED IMPORTED_TARGET bough-chess>=1.0 bough-checkers bough-mine)
add_executable(consumer main.c)
target_link_libraries(consumer PkgConfig::BOUGH)
