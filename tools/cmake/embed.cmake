# Writes `files`, or all that are in `folder`, to `output` as a C table named `symbol`.
# See schema/base/embedded.h.
if(folder)
  file(GLOB files ${folder}/*)
endif()
set(arrays "")
set(rows "")
set(index 0)
foreach(path IN LISTS files)
  get_filename_component(name ${path} NAME)
  file(READ ${path} hex HEX)
  # A compiler reads a long string much faster than a list of numbers.
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND arrays "static const char file${index}[] = \"${bytes}\";\n")
  string(APPEND rows "    {\"${name}\", file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${output} "#include \"schema/base/embedded.h\"\n${arrays}"
                     "const embedded_file ${symbol}[] = {\n${rows}    {0},\n};\n")
