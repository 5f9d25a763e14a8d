# The library judge_course holds the exercises as one archive, for `judge init`.

set(patterns problems/* solutions/* testcases/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE course_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})

set(listing "")
set(packed "")
foreach(file IN LISTS course_files)
  # Left out: hidden files, backups, and what students hand in beside the reference solution.
  if(file MATCHES "/[.#]|~$|__pycache__" OR
     (file MATCHES "^solutions/[^/]+/[^/]+$" AND NOT file MATCHES "/reference\\.[^/]+$"))
    continue()
  endif()
  string(APPEND listing "${file}\n")
  list(APPEND packed "${PROJECT_SOURCE_DIR}/${file}")
endforeach()

set(archive ${CMAKE_CURRENT_BINARY_DIR}/course.tar.xz)
file(GENERATE OUTPUT ${archive}.list CONTENT "${listing}")
add_custom_command(OUTPUT ${archive}
  COMMAND ${CMAKE_COMMAND} -E tar cJf ${archive} --format=gnutar "--mtime=2000-01-01 UTC"
    --files-from=${archive}.list
  DEPENDS ${packed} ${archive}.list
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Packing the exercises" VERBATIM)

add_library(judge_course STATIC ${archive})
judge_target(judge_course -O0)
judge_embed(judge_course exchange::course_archive ${archive})
