# Does what embed.py does, for a build that has no Python: cmake -DFILE=NAME.KIND -P embed.cmake
get_filename_component(name "${FILE}" NAME)
string(REPLACE "." "_" array "bough_${name}")
file(SIZE "${FILE}" size)
file(READ "${FILE}" bytes HEX)
string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE ${name}.h "extern const unsigned char ${array}[${size}];\n")
file(WRITE ${name}.c "const unsigned char ${array}[${size}] = {\n${bytes}};\n")
