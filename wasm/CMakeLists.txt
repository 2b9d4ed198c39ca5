set(PHYLODPP_LINK_OPTIMIZATION -O3 CACHE STRING "-O1 links much sooner, for development")

# Writes NAME.js, NAME.wasm and NAME.d.ts into lib/engine.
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
    -sEXPORT_EXCEPTION_HANDLING_HELPERS
    -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore,getExceptionMessage,decrementExceptionRefcount,getCppExceptionThrownObjectFromWebAssemblyException
    "SHELL:--emit-tsd ${name}.d.ts")
endfunction()

file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cpp)
add_wasm_module(engine ${binding_sources})

# Building trees from sequences and species is a module apart, which most visits never load.
file(GLOB builder_sources CONFIGURE_DEPENDS builders/*.cpp)
add_wasm_module(builders ${builder_sources} bindings/convert.cpp)
add_dependencies(engine builders)
