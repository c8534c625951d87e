# Gives Bough::bough, for add_subdirectory and for FetchContent with SOURCE_SUBDIR lib. The three
# games are built only for a program that links them.
cmake_minimum_required(VERSION 3.16)
project(Bough C)

add_library(bough STATIC bough.c)
add_library(Bough::bough ALIAS bough)
target_include_directories(bough PUBLIC ../include PRIVATE .)
target_compile_features(bough PRIVATE c_std_11)
set_target_properties(bough PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Without a build type, CMake would leave a search many times slower.
if(NOT MSVC)
  set(BOUGH_OPTIMISATION $<$<CONFIG:>:-O2>)
endif()
target_compile_options(bough PRIVATE ${BOUGH_OPTIMISATION})

option(BOUGH_NO_THREADS "Build Bough without threads" OFF)
if(BOUGH_NO_THREADS)
  target_compile_definitions(bough PRIVATE BOUGH_NO_THREADS)
elseif(NOT WIN32)
  find_package(Threads REQUIRED)
  target_link_libraries(bough PRIVATE Threads::Threads)
endif()
if(NOT WIN32)
  target_link_libraries(bough PUBLIC m)
endif()

add_subdirectory(../games games EXCLUDE_FROM_ALL)
