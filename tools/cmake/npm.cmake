# Installs the packages that `source` locks into `folder`/node_modules, unless they are there.
# Run as a script, it fails if npm does. Included, it leaves the reason in `npm_failure`.
cmake_minimum_required(VERSION 3.18)

set(npm_failure "")
set(stamp ${folder}/node_modules/.lock-hash)
file(SHA256 ${source}/package-lock.json wanted)
set(installed "")
if(EXISTS ${stamp})
  file(READ ${stamp} installed)
endif()

if(NOT installed STREQUAL wanted)
  file(MAKE_DIRECTORY ${folder})
  foreach(name package.json package-lock.json)
    configure_file(${source}/${name} ${folder}/${name} COPYONLY)
  endforeach()
  # With no network, npm's own retries would take minutes.
  execute_process(
    COMMAND npm ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund
            --loglevel=error --fetch-retries=1 --fetch-retry-mintimeout=1000 --fetch-timeout=60000
    WORKING_DIRECTORY ${folder} RESULT_VARIABLE code OUTPUT_QUIET)
  if(code EQUAL 0)
    file(WRITE ${stamp} ${wanted})
  else()
    set(npm_failure "npm ci failed (${code})")
  endif()
endif()

if(npm_failure AND CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  message(FATAL_ERROR "${npm_failure}")
endif()
