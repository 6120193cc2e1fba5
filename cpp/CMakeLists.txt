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

kernreg_add_library(core support kernels engine estimators bandwidth adaptive inference summary curves)
if(EMSCRIPTEN)
  # These leave their work to the engine, so they are compiled for size. The rest loop over rows themselves.
  file(GLOB planners kernreg/bandwidth/*.cpp kernreg/inference/*.cpp
                     kernreg/curves/selection.cpp kernreg/curves/assessment.cpp)
  set_source_files_properties(${planners} PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(kernreg/bandwidth/points.cpp kernreg/inference/wild_bootstrap.cpp
                              PROPERTIES COMPILE_OPTIONS -Os)
endif()

find_package(Eigen3 REQUIRED NO_MODULE)
kernreg_add_library(multivariate multivariate models)
target_link_libraries(kernreg_multivariate PUBLIC kernreg::core Eigen3::Eigen)
if(EMSCRIPTEN)
  # Eigen reaches WebAssembly's vectors through Emscripten's SSE2 headers, and would assume 8 registers.
  set_source_files_properties(kernreg/models/linear_algebra.cpp PROPERTIES
    COMPILE_OPTIONS -msse2 COMPILE_DEFINITIONS EIGEN_ARCH_DEFAULT_NUMBER_OF_REGISTERS=16)
endif()

kernreg_add_library(image image)
target_link_libraries(kernreg_image PUBLIC kernreg::core)
