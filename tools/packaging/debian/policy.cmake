# Turns the staged installation into what Debian's policy asks for.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(docs ${share}/doc/vesseld)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${docs}/changelog
     "vesseld (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Version ${CPACK_PACKAGE_VERSION}. The repository's log has its changes.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip -9 --no-name ${docs}/changelog ${share}/man/man1/vesseld.1
                COMMAND_ERROR_IS_FATAL ANY)

file(RENAME ${docs}/LICENSE ${docs}/copyright)
if(EXISTS ${docs}/LICENSE.web)
  file(READ ${docs}/LICENSE.web bundled)
  file(APPEND ${docs}/copyright "\nThe program's web map includes these works.\n\n${bundled}")
  file(REMOVE ${docs}/LICENSE.web)
endif()

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

# The builder's umask must not reach the package.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}
                COMMAND_ERROR_IS_FATAL ANY)
