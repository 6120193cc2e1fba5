# The default curve alone, natively, from a copy of cpp/ in which one part may have been taken out.
cmake_minimum_required(VERSION 3.25)
project(ablation LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(src ${COPY}/src)
file(GLOB sources CONFIGURE_DEPENDS ${src}/estimators/adaptive/*.cpp ${src}/noise/*.cpp ${src}/numerics/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(estimator|pilot)\\.cpp$")
add_executable(fit fit.cpp ${sources} ${src}/data/sample.cpp ${src}/data/sorted_sample.cpp
               ${src}/inference/tube.cpp ${src}/inference/tube_walk.cpp ${src}/inference/wild_bootstrap.cpp)
target_include_directories(fit PRIVATE ${src} ${COPY}/include)
target_compile_features(fit PRIVATE cxx_std_20)
target_compile_options(fit PRIVATE -O1)
target_precompile_headers(fit PRIVATE <algorithm> <array> <cmath> <functional> <memory> <numeric> <optional> <span>
                          <string> <variant> <vector>)
