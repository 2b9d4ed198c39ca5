find_package(Catch2 3 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${test_sources})
target_link_libraries(core_tests PRIVATE phylodpp::core Catch2::Catch2WithMain)
target_compile_definitions(core_tests PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

include(Catch)
catch_discover_tests(core_tests DISCOVERY_MODE PRE_TEST)

add_executable(native_bench bench/native.cpp)
target_link_libraries(native_bench PRIVATE phylodpp::core)
