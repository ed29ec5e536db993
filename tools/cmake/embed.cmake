# Writes `files` to `output` as a C table named `symbol`. See schema/base/embedded.h.
set(arrays "")
set(rows "")
set(index 0)
foreach(path IN LISTS files)
  get_filename_component(name ${path} NAME)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${output} "#include \"schema/base/embedded.h\"\n${arrays}"
                     "const embedded_file ${symbol}[] = {\n${rows}    {0},\n};\n")
