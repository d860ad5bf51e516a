find_package(Boost 1.74 REQUIRED COMPONENTS regex)
find_package(ICU REQUIRED COMPONENTS uc i18n data)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(pegtl 3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(plyx ${sources})
add_library(plyx::plyx ALIAS plyx)
target_compile_features(plyx PUBLIC cxx_std_20)
target_include_directories(plyx
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plyx PRIVATE
    Boost::regex ICU::uc ICU::i18n ICU::data fmt::fmt
    $<BUILD_INTERFACE:taocpp::pegtl> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
