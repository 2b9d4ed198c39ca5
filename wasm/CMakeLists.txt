set(PHYLODPP_LINK_OPTIMIZATION -Os CACHE STRING "-O1 links much sooner, for development")

# Writes NAME.js and NAME.wasm into lib/engine.
function(add_wasm_module name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE phylodpp::core embind)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/lib/engine)
  target_link_options(${name} PRIVATE
    ${PHYLODPP_LINK_OPTIMIZATION} -msimd128 -fwasm-exceptions -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
    -sINITIAL_HEAP=1MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=512KB
    # Each growth sets off a garbage collection, and pages that are not written cost nothing.
    -sMEMORY_GROWTH_GEOMETRIC_STEP=3 -sMEMORY_GROWTH_GEOMETRIC_CAP=192MB
    # Binaryen ignores noinline, and would undo core/base/short_calls.hpp.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20
    # The page's Content-Security-Policy forbids eval.
    -sDYNAMIC_EXECUTION=0
    -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore,decrementExceptionRefcount,getCppExceptionThrownObjectFromWebAssemblyException)
endfunction()

function(add_bindings name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE phylodpp::core)
  target_compile_options(${name} PRIVATE -Oz)
endfunction()

set_source_files_properties(bindings/convert.cpp PROPERTIES COMPILE_OPTIONS -O3)

file(GLOB kernel_sources CONFIGURE_DEPENDS bindings/kernel*.cpp bindings/learning*.cpp bindings/lesson*.cpp)
file(GLOB sampling_sources CONFIGURE_DEPENDS bindings/*.cpp)
list(REMOVE_ITEM sampling_sources ${kernel_sources})
add_bindings(kernel_bindings ${kernel_sources})
add_bindings(sampling_bindings ${sampling_sources})

add_wasm_module(engine $<TARGET_OBJECTS:sampling_bindings> $<TARGET_OBJECTS:kernel_bindings>)
target_link_options(engine PRIVATE "SHELL:--emit-tsd engine.d.ts")

# The same without the kernel methods and the lesson, for a first visit and for the sampling commands.
add_wasm_module(light $<TARGET_OBJECTS:sampling_bindings>)

# Building trees from sequences and species is a module apart, which most visits never load.
file(GLOB builder_sources CONFIGURE_DEPENDS builders/*.cpp)
add_wasm_module(builders ${builder_sources} bindings/convert.cpp)
target_link_options(builders PRIVATE "SHELL:--emit-tsd builders.d.ts")
add_dependencies(engine light builders)
