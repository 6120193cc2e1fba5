# A static library, kernreg::<name>, of the named folders under kernreg/.
function(kernreg_add_library name)
  list(TRANSFORM ARGN REPLACE ".+" "kernreg/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(kernreg_${name} STATIC ${sources})
  add_library(kernreg::${name} ALIAS kernreg_${name})
  target_include_directories(kernreg_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_features(kernreg_${name} PUBLIC cxx_std_20)
  # Fused multiply-adds would make native results differ from WebAssembly's.
  target_compile_options(kernreg_${name} PUBLIC -ffp-contract=off)
endfunction()

# Compiles the named sources under kernreg/ with these flags.
function(kernreg_optimise flags)
  list(TRANSFORM ARGN REPLACE ".+" "kernreg/\\0.cpp" OUTPUT_VARIABLE sources)
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${flags}")
endfunction()

kernreg_add_library(core support kernels engine estimators bandwidth adaptive inference summary curves)
if(EMSCRIPTEN)
  # Every page downloads the core, so it is compiled for least size. The work on windows gives some of that
  # up for speed, and only the innermost loops of a fixed length are unrolled.
  target_compile_options(kernreg_core PRIVATE -Oz -flto)
  kernreg_optimise(-Os
    support/extent kernels/expansion kernels/kernel
    engine/cell engine/compact_sweep engine/fitting engine/gaussian_sweep engine/local_fit
    engine/local_sums engine/neighbours engine/partition engine/sorted_sample engine/sparing engine/tree
    estimators/binning estimators/spacings adaptive/runs bandwidth/points inference/wild_bootstrap)
  set(unrolled -O2 -fno-vectorize -mllvm=-unroll-runtime=false -mllvm=-unroll-allow-partial=false)
  kernreg_optimise("${unrolled}" adaptive/local_quintic support/sort engine/cell_sums summary/sparse_cells)
endif()

kernreg_add_library(image image)
target_link_libraries(kernreg_image PUBLIC kernreg::core)

# Only several predictors need Eigen, and a project that links the rest need not have it.
find_package(Eigen3 QUIET NO_MODULE)
if(NOT Eigen3_FOUND AND NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
kernreg_add_library(multivariate multivariate models)
target_link_libraries(kernreg_multivariate PUBLIC kernreg::core Eigen3::Eigen)
if(EMSCRIPTEN)
  # Eigen reaches WebAssembly's vectors through Emscripten's SSE2 headers, and would assume 8 registers.
  set_source_files_properties(kernreg/models/linear_algebra.cpp PROPERTIES
    COMPILE_OPTIONS -msse2 COMPILE_DEFINITIONS EIGEN_ARCH_DEFAULT_NUMBER_OF_REGISTERS=16)
endif()
