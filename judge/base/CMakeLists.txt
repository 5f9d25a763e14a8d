pkg_check_modules(base_libraries REQUIRED IMPORTED_TARGET
  libarchive libsodium libutf8proc libxxhash pugixml)
find_library(csv_library csv REQUIRED)
judge_module(base HOT
  USES fmt::fmt nlohmann_json::nlohmann_json PkgConfig::base_libraries ${csv_library}
    Threads::Threads)
target_compile_definitions(judge_base PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")
target_link_options(judge_base INTERFACE LINKER:--build-id)

file(GLOB catalogues CONFIGURE_DEPENDS ../messages/*.json)
judge_embed(judge_base message_catalogues ${catalogues})
