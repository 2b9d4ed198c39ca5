cmake_minimum_required(VERSION 3.25)
project(phylodpp LANGUAGES CXX)

option(PHYLODPP_TESTS "Build the Catch2 tests and the native benchmark" OFF)
option(PHYLODPP_SANITIZE "Check memory use and undefined behaviour at run time" OFF)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Eigen3 5 REQUIRED NO_MODULE NO_CMAKE_FIND_ROOT_PATH)
find_package(FastFloat REQUIRED NO_MODULE NO_CMAKE_FIND_ROOT_PATH)
find_path(FMT_INCLUDE_DIR fmt/compile.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)

if(EMSCRIPTEN)
  # Eigen uses wasm SIMD only through Emscripten's SSE headers.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions)
endif()
if(PHYLODPP_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -gline-tables-only)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra -Werror)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(phylodpp_core STATIC ${core_sources})
add_library(phylodpp::core ALIAS phylodpp_core)
target_compile_features(phylodpp_core PUBLIC cxx_std_20)
target_include_directories(phylodpp_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(phylodpp_core SYSTEM PRIVATE ${FMT_INCLUDE_DIR})
target_link_libraries(phylodpp_core PUBLIC Eigen3::Eigen FastFloat::fast_float)
# Fused multiply-add would round differently from wasm, and one seed must give one sample.
target_compile_options(phylodpp_core PUBLIC -ffp-contract=off)

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  # Code that runs once for a request is compiled for size, since every visitor downloads it.
  file(GLOB cold_sources core/conservation/*.cpp core/lesson/*.cpp core/requests/*.cpp core/runs/*.cpp
    core/formats/*.cpp core/table/*.cpp)
  list(FILTER cold_sources EXCLUDE REGEX
    "/(scanner|newick_reader|grid|dictionary|join|column|dates|cell_values|name_matching)\\.cpp$")
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Os)
  add_subdirectory(wasm)
elseif(PHYLODPP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
