# JUDGE_HARDEN. Under these flags the C library's headers warn of more, and its functions check more.

if(NOT JUDGE_HARDEN)
  return()
endif()

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-fcf-protection has_cf_protection)  # x86 only
add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -fstack-protector-strong
  -fstack-clash-protection $<$<BOOL:${has_cf_protection}>:-fcf-protection> -Wformat -Wformat-security)
add_link_options(LINKER:-z,relro,-z,now)
