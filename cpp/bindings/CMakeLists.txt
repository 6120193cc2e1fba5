# A WebAssembly module, engine/<name>.js with its types, from a library and the bindings that follow it.
function(kernreg_add_module name library optimisation)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN} common/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${library} embind)
  target_compile_options(${name} PRIVATE -Oz -flto)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/engine)
  target_link_options(${name} PRIVATE
    ${optimisation} -flto -msimd128 -fwasm-exceptions -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sWASM_ASYNC_COMPILATION=0 -sSINGLE_FILE -sENVIRONMENT=web,worker
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=[]
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
    -sINITIAL_MEMORY=4MB -sSTACK_SIZE=512KB -sMALLOC=emmalloc -sEXPORTED_RUNTIME_METHODS=HEAPU8
    --emit-tsd=${name}.d.ts)
endfunction()

kernreg_add_module(core kernreg::core -Oz core/*.cpp)
# The part of the core that the element's own script calls.
kernreg_add_module(figure kernreg::core -Oz core/requests.cpp core/smoother.cpp core/summary.cpp)
kernreg_add_module(multivariate kernreg::multivariate -O2 multivariate/*.cpp)
kernreg_add_module(image kernreg::image -O2 image/*.cpp)
