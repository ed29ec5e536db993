# The few functions that every folder's CMakeLists.txt is written in.

# Makes the library vesseld_NAME of every source file under the current folder, EXCEPT those whose
# paths match a pattern.
function(vesseld_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" EXCEPT "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cc)
  if(given_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${given_EXCEPT}")
  endif()
  add_library(vesseld_${name} STATIC ${sources})
endfunction()

# Finds a system library as the target system::NAME, or names the Debian package that has it.
function(vesseld_require name header package)
  find_path(${name}_include ${header})
  find_library(${name}_library ${name})
  if(NOT ${name}_include OR NOT ${name}_library)
    message(FATAL_ERROR "${name} is missing: install ${package}, or run tools/run.sh")
  endif()
  add_library(system::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(system::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_library} INTERFACE_INCLUDE_DIRECTORIES ${${name}_include})
endfunction()

# Compiles the files that match the patterns into TARGET, as `const embedded_file SYMBOL[]`.
function(vesseld_embed target symbol)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${files}" -Dsymbol=${symbol} -Doutput=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()
