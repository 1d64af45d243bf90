find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libhwy libxxhash libcmark-gfm libxml-2.0 libcurl libcrypto simdjson)
find_library(cld2 cld2 REQUIRED)

# Everything that runs a model or reads a file, without LibTorch.
add_library(danwa_core STATIC)
danwa_sources(danwa_core *.cpp EXCEPT "^(nn/torch|train)/")
target_include_directories(danwa_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(danwa_core PUBLIC DANWA_VERSION="${PROJECT_VERSION}")
target_link_libraries(danwa_core PUBLIC
  Threads::Threads fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml ICU::uc ICU::data
  cmark-gfm-extensions ${cld2} PkgConfig::libraries ${CMAKE_DL_LIBS})

# Highway includes this file again for each instruction set.
set_source_files_properties(nn/cpu/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Plain loops over whole models, which only -O3 vectorises.
set_source_files_properties(nn/adapter.cpp nn/cpu/gru.cpp nn/nf4.cpp nn/quantise.cpp PROPERTIES COMPILE_OPTIONS -O3)

if(DANWA_TORCH)
  # Not find_package(Torch): for a CUDA wheel it demands the CUDA toolkit, which nothing here needs.
  find_library(torch_cpu torch_cpu PATHS ${DANWA_TORCH}/lib NO_DEFAULT_PATH NO_CACHE REQUIRED)
  find_library(torch_c10 c10 PATHS ${DANWA_TORCH}/lib NO_DEFAULT_PATH NO_CACHE REQUIRED)
  find_package(tomlplusplus REQUIRED)
  find_library(liblinear linear REQUIRED)
  add_library(danwa_train STATIC)
  danwa_sources(danwa_train nn/torch/*.cpp train/*.cpp)
  file(GLOB with_torch nn/torch/*.cpp)
  set_source_files_properties(${with_torch} PROPERTIES COMPILE_OPTIONS "-O1;-fopenmp;-isystem;${DANWA_TORCH}/include")
  target_link_libraries(danwa_train PUBLIC danwa_core PRIVATE tomlplusplus::tomlplusplus ${liblinear} ${torch_cpu} ${torch_c10})
  target_link_options(danwa_train INTERFACE -fopenmp LINKER:--allow-shlib-undefined)
endif()
