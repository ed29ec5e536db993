# Writes the units as they are installed: they name the program by its whole path, and the prefix
# is not known until then.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(program ${program_folder}/vesseld ABSOLUTE BASE_DIR "${prefix}")
string(REPLACE "%" "%%" program "${program}")
if(program MATCHES " ")
  set(program "\"${program}\"")
endif()

function(install_units folder)
  get_filename_component(folder ${folder} ABSOLUTE BASE_DIR "${prefix}")
  file(INSTALL DESTINATION "${folder}" TYPE FILE
       FILES ${CMAKE_CURRENT_LIST_DIR}/vesseld-nightly.timer)
  foreach(unit IN LISTS ARGN)
    message(STATUS "Installing: $ENV{DESTDIR}${folder}/${unit}")
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${unit}.in "$ENV{DESTDIR}${folder}/${unit}" @ONLY
                   NO_SOURCE_PERMISSIONS)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${folder}/${unit}")
  endforeach()
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

# A user's own nightly run works on that user's files.
set(confinement "")
install_units(${data_folder}/systemd/user vesseld-nightly.service)

file(READ ${CMAKE_CURRENT_LIST_DIR}/confinement.conf confinement)
install_units(lib/systemd/system vesseld.service vesseld-worker.service vesseld-nightly.service)
