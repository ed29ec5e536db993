cmake_minimum_required(VERSION 3.19)
project(vesseld VERSION 0.1.0 LANGUAGES C CXX)

option(VESSELD_TESTS "Build the tests" ON)
option(VESSELD_WEB "Bundle the web map, if npm is there" ON)
option(VESSELD_WERROR "Treat warnings as errors" OFF)
set(VESSELD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# With Make, cpack would otherwise first build every test.
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
# Assertions stay on in the default build.
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE VESSELD_VERSION="${PROJECT_VERSION}")
# A compiler that fuses multiplications and additions as it likes would make results depend on
# inlining and on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)
# An assertion names its file within the project, so that a package names no folder of its build.
add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
add_compile_options(-Wall -Wextra -Wconversion -Wshadow
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(VESSELD_WERROR)
  add_compile_options(-Werror)
endif()
if(VESSELD_SANITIZE)
  add_compile_options(-fsanitize=${VESSELD_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  # clang counts `items + 0` on an empty list as an overflow, which gcc does not.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
  add_link_options(-fsanitize=${VESSELD_SANITIZE})
endif()

include(tools/cmake/layers.cmake)
find_package(Threads REQUIRED)

add_subdirectory(physics)
add_subdirectory(schema)
add_subdirectory(storage)
add_subdirectory(service)
add_subdirectory(api)
add_subdirectory(tools)
if(VESSELD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
