# Gives Bough::chess, Bough::checkers and Bough::mine. lib/CMakeLists.txt adds this folder.
foreach(game chess checkers mine)
  add_library(bough-${game} STATIC ${game}.c)
  add_library(Bough::${game} ALIAS bough-${game})
  target_include_directories(bough-${game} PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_features(bough-${game} PRIVATE c_std_11)
  target_compile_options(bough-${game} PRIVATE ${BOUGH_OPTIMISATION})
  target_link_libraries(bough-${game} PUBLIC Bough::bough)
  set_target_properties(bough-${game} PROPERTIES POSITION_INDEPENDENT_CODE ON)

  file(GLOB networks RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${game} ${game}/*.network)
  foreach(network IN LISTS networks)
    add_custom_command(OUTPUT ${network}.c ${network}.h
      COMMAND ${CMAKE_COMMAND} -DFILE=${CMAKE_CURRENT_SOURCE_DIR}/${game}/${network}
              -P ${CMAKE_CURRENT_SOURCE_DIR}/common/embed.cmake
      DEPENDS ${game}/${network} VERBATIM)
    target_sources(bough-${game} PRIVATE ${network}.h)
    set_source_files_properties(${network}.c PROPERTIES HEADER_FILE_ONLY ON)
  endforeach()
endforeach()
