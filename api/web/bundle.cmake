# Makes `folder`/site: the web map, or, if there is an `absence` or npm fails, a page that says so.
cmake_minimum_required(VERSION 3.18)

set(source ${CMAKE_CURRENT_LIST_DIR})
set(site ${folder}/site)
file(REMOVE_RECURSE ${site})
file(COPY ${source}/static/icon.svg DESTINATION ${site})

if(NOT absence)
  include(${source}/../../tools/cmake/npm.cmake)
  set(absence "${npm_failure}")
endif()
if(absence)
  message(NOTICE "Building without the web map: ${absence}")
  configure_file(${source}/absent/index.html ${site}/index.html @ONLY)
  return()
endif()

execute_process(
  COMMAND node_modules/.bin/esbuild app=api/web/src/main.tsx --outdir=site --bundle --minify
          --format=esm --target=es2022 --preserve-symlinks --legal-comments=none
          --loader:.woff2=file --asset-names=[name] --log-level=warning
  WORKING_DIRECTORY ${folder} RESULT_VARIABLE code)
if(NOT code EQUAL 0)
  message(FATAL_ERROR "esbuild failed (${code})")
endif()

foreach(package preact @preact/signals three uplot @fontsource-variable/inter)
  file(READ ${folder}/node_modules/${package}/LICENSE text)
  file(APPEND ${site}/licenses.txt "==== ${package}\n\n${text}\n")
endforeach()

# It comes last, as the build takes it for the whole.
configure_file(${source}/static/index.html ${site}/index.html COPYONLY)
