#pragma once

// Learning a platform's addresses from its OpenID configuration.

#include "lms/registry.hpp"

namespace judge::lms {

// Where an LMS sends an instructor who picks what a link opens.
std::string picker_url(const std::string& public_url);

// LTI's dynamic registration. The platform is neither saved nor approved yet.
Platform register_with(const std::string& configuration_url, const std::string& token,
                       const std::string& public_url);
// An OpenID provider, with no client yet.
Platform discover(const std::string& issuer);

}  // namespace judge::lms
