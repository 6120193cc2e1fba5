find_package(Catch2 3 REQUIRED)

# A test program, test_<folder>, from one folder of tests and the library under test.
function(kernreg_add_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${folder} PRIVATE ${library} Catch2::Catch2WithMain)
  add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

kernreg_add_tests(support kernreg::core)
kernreg_add_tests(kernels kernreg::core)
kernreg_add_tests(engine kernreg::core)
kernreg_add_tests(adaptive kernreg::core)
kernreg_add_tests(bandwidth kernreg::core)
kernreg_add_tests(inference kernreg::core)
kernreg_add_tests(multivariate kernreg::multivariate)
kernreg_add_tests(image kernreg::image)
