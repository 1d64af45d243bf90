find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# The code under test is optimised; the tests themselves compile three times as fast without.
add_compile_options(-O0)

# One program for each folder of src/, named test_FOLDER.
foreach(folder base doc tokenize formats structure metrics bundle nn tasks pipeline)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT found)
    continue()
  endif()
  add_executable(test_${folder})
  danwa_sources(test_${folder} ${folder}/*.cpp)
  target_include_directories(test_${folder} PRIVATE .)
  target_link_libraries(test_${folder} PRIVATE danwa_core GTest::gmock_main rapidcheck)
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

if(DANWA_TORCH)
  add_executable(test_train nn/contract_test.cpp)
  danwa_sources(test_train train/*.cpp)
  target_include_directories(test_train PRIVATE .)
  target_link_libraries(test_train PRIVATE danwa_train GTest::gmock_main)
  add_test(NAME train COMMAND test_train --gtest_brief=1)
endif()

# Drivers through which the oracle tests compare our internals with other libraries.
file(GLOB probes CONFIGURE_DEPENDS oracle/*_probe.cpp)
foreach(probe IN LISTS probes)
  get_filename_component(name ${probe} NAME_WE)
  add_executable(${name} ${probe})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE danwa_core)
endforeach()
