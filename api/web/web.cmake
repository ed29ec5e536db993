# Bundles the web map and embeds it in vesseld_api, as WEB_FILES.
#
# Nothing is written to the source tree. The packages go in `stage`, beside links to the sources,
# and each tool is told to keep the links' paths, so that it finds the packages by looking upwards.
set(stage ${PROJECT_BINARY_DIR}/web)
set(web ${CMAKE_CURRENT_LIST_DIR})

find_program(NPM npm)
set(absence "")
if(NOT VESSELD_WEB)
  set(absence "VESSELD_WEB is off")
elseif(NOT NPM)
  set(absence "npm was not found")
endif()

foreach(layer api tests)
  file(MAKE_DIRECTORY ${stage}/${layer})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer}/web ${stage}/${layer}/web SYMBOLIC)
endforeach()

# A build that had to go without the map tries again after each configuring.
if(NOT EXISTS ${stage}/site/app.js)
  file(REMOVE ${stage}/site/index.html)
endif()

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/* ${web}/static/* ${web}/absent/*)
add_custom_command(OUTPUT ${stage}/site/index.html VERBATIM COMMENT "Bundling the web map"
  DEPENDS ${page_sources} ${web}/package-lock.json ${web}/tsconfig.json ${web}/bundle.cmake
  COMMAND ${CMAKE_COMMAND} -Dfolder=${stage} "-Dabsence=${absence}" -P ${web}/bundle.cmake)
add_custom_target(web DEPENDS ${stage}/site/index.html)

set(embed ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake)
set(table ${CMAKE_CURRENT_BINARY_DIR}/WEB_FILES.c)
add_custom_command(OUTPUT ${table} DEPENDS ${stage}/site/index.html ${embed} VERBATIM
  COMMAND ${CMAKE_COMMAND} -Dfolder=${stage}/site -Dsymbol=WEB_FILES -Doutput=${table} -P ${embed})
target_sources(vesseld_api PRIVATE ${table})
add_dependencies(vesseld_api web)

set(prettier ${stage}/node_modules/.bin/prettier --log-level=warn --print-width=100
             {api,tests}/web/**/*.{ts,tsx,css,html} tests/openapi/*.ts)
add_custom_target(web-format COMMAND ${prettier} --write
                  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_custom_target(web-check
  COMMAND ${stage}/node_modules/.bin/tsc --project ${stage}/api/web
  COMMAND ${prettier} --check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_dependencies(web-format web)
add_dependencies(web-check web)
