set(engine ${PROJECT_BINARY_DIR}/engine)

# A WebAssembly module, engine/<name>.js with its types, from a library and the bindings in <name>/.
function(kernreg_add_module name optimisation)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp common/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE kernreg::${name} embind)
  kernreg_use_internals(${name})
  target_include_directories(${name} PRIVATE ..)
  target_compile_options(${name} PRIVATE -Oz)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${engine})
  target_link_options(${name} PRIVATE
    ${optimisation} -msimd128 -fwasm-exceptions -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sWASM_ASYNC_COMPILATION=0 -sSINGLE_FILE -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=[]
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
    -sINITIAL_MEMORY=4MB -sSTACK_SIZE=512KB -sMALLOC=emmalloc -sEXPORTED_RUNTIME_METHODS=HEAPU8
    --emit-tsd=${name}.d.ts)
endfunction()

kernreg_add_module(multivariate -O2)
kernreg_add_module(image -O2)
kernreg_add_module(core -Os)
