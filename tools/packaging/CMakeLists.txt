# What `cmake --install` lays out, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

file(GLOB sources CONFIGURE_DEPENDS guides/*.c)
add_executable(vesseld-guides ${sources})
target_link_libraries(vesseld-guides PRIVATE vesseld_cli)

# Fills templates/NAME from the table of commands, and installs it in FOLDER as FILE.
function(install_guide name folder file)
  set(template ${CMAKE_CURRENT_SOURCE_DIR}/templates/${name})
  add_custom_command(OUTPUT ${name} DEPENDS vesseld-guides ${template} VERBATIM
                     COMMAND vesseld-guides ${template} ${name})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder} RENAME ${file})
endfunction()

install_guide(vesseld.1 ${CMAKE_INSTALL_MANDIR}/man1 vesseld.1)
install_guide(vesseld.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions vesseld)
install_guide(vesseld.zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _vesseld)
install_guide(vesseld.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d vesseld.fish)
add_custom_target(guides DEPENDS vesseld.1 vesseld.bash vesseld.zsh vesseld.fish)
# So that building the program alone is enough to install.
add_dependencies(vesseld guides)

install(TARGETS vesseld)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION ${CMAKE_INSTALL_DOCDIR})
# The licences of what the web map bundles. A build without the map has none.
install(FILES ${PROJECT_BINARY_DIR}/web/site/licenses.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}
        RENAME LICENSE.web OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
        DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/schema/json
        DESTINATION ${CMAKE_INSTALL_DATADIR}/vesseld/schema)
install(FILES ${PROJECT_SOURCE_DIR}/schema/openapi.json
        DESTINATION ${CMAKE_INSTALL_DATADIR}/vesseld/schema)

install(FILES systemd/environment DESTINATION ${CMAKE_INSTALL_DATADIR}/vesseld)
install(FILES systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME vesseld.conf)
install(CODE "set(program_folder [[${CMAKE_INSTALL_BINDIR}]])
              set(data_folder [[${CMAKE_INSTALL_DATADIR}]])")
install(SCRIPT systemd/install.cmake)

include(debian/package.cmake)
