# Run with -P: writes to OUTPUT the linker's option for a build id that is the hash of FILES.
set(hashes "")
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 id "${hashes}")
string(SUBSTRING ${id} 0 40 id)
file(WRITE "${OUTPUT}" "--build-id=0x${id}\n")
