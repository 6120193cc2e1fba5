set(engine ${PROJECT_BINARY_DIR}/engine)

# A WebAssembly module, engine/<name>.js with its types, from a library and the bindings in <name>/.
function(kernreg_add_module target name optimisation)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp common/*.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE kernreg::${name} embind)
  target_compile_options(${target} PRIVATE -Oz -flto)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${engine})
  target_link_options(${target} PRIVATE
    ${optimisation} -flto -msimd128 -fwasm-exceptions -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sWASM_ASYNC_COMPILATION=0 -sSINGLE_FILE -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=[]
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
    -sINITIAL_MEMORY=4MB -sSTACK_SIZE=512KB -sMALLOC=emmalloc -sEXPORTED_RUNTIME_METHODS=HEAPU8,wasmExports
    --emit-tsd=${name}.d.ts)
endfunction()

kernreg_add_module(multivariate multivariate -O2)
kernreg_add_module(image image -O2)

# The core is linked whole, and then split into what `smooth` needs and the rest.
kernreg_add_module(whole_core core -Oz)
set_target_properties(whole_core PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/whole)
target_link_options(whole_core PRIVATE
  # The split goes by names, and then drops them.
  --profiling-funcs
  # Link-time optimisation would vectorise and unroll even the code that is compiled for size.
  -Wl,-mllvm,-vectorize-loops=false,-mllvm,-vectorize-slp=false
  -Wl,-mllvm,-unroll-runtime=false,-mllvm,-unroll-allow-partial=false)

set(split ${PROJECT_SOURCE_DIR}/scripts/split-core.js)
add_custom_command(
  OUTPUT ${engine}/core.js ${engine}/core.d.ts ${engine}/core-extras.js ${engine}/core-extras.d.ts
  COMMAND node ${split} $<TARGET_FILE:whole_core> ${engine}
  DEPENDS whole_core ${split})
add_custom_target(core ALL DEPENDS ${engine}/core.js)
