# judge_embed(TARGET FUNCTION FILES...) builds the files into the target, so that the program is
# one file that works wherever it is copied. It defines `judge::Resources judge::FUNCTION()`,
# where FUNCTION may start with a module's namespace.
function(judge_embed target qualified)
  string(REGEX MATCH "^(.*)::(.*)$" match "judge::${qualified}")
  set(namespace ${CMAKE_MATCH_1})
  set(function ${CMAKE_MATCH_2})
  set(symbols "")
  set(rows "")
  set(paths "")
  foreach(file IN LISTS ARGN)
    get_filename_component(path "${file}" ABSOLUTE)
    get_filename_component(name "${file}" NAME)
    string(MAKE_C_IDENTIFIER "judge_${function}_${name}" symbol)
    string(APPEND symbols
      "asm(R\"(.pushsection .rodata\n${symbol}:\n.incbin \"${path}\"\n${symbol}_end:\n"
      ".popsection)\");\nextern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND rows "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND paths "${path}")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
"#include \"base/resources.hpp\"
${symbols}
namespace ${namespace} {
Resources ${function}() {
    static const Resource resources[] = {
${rows}    };
    return resources;
}
}
")
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()
