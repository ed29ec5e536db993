set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The vesseld authors <vesseld@example.org>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "spacecraft simulation service for persistent space programs")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"vesseld keeps a space program flying while nobody is playing. It is a REST
service with a web map, a command line and a nightly job over the same saves,
which are kept in SQLite or PostgreSQL. It also advances saves of Kerbal Space
Program.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "systemd-standalone-sysusers | systemd-sysusers | systemd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, postgresql")
set(CPACK_STRIP_FILES ON)

set(debian ${CMAKE_CURRENT_LIST_DIR})
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${debian}/postinst ${debian}/prerm ${debian}/postrm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${debian}/policy.cmake)
# Otherwise the prefix, which the units name, would be that of the staging folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)

include(CPack)
