#pragma once

#include <string>

namespace judge::web {

// Easy to type, and with 79 bits of chance, so it cannot be guessed however quick its hash is.
std::string generate_password();
std::string hash_generated_password(const std::string& password);
// Slow on purpose. At most two such hashes are worked out at once, since each takes 64 MiB.
std::string hash_chosen_password(const std::string& password);

// Quick, and false for the hash of a chosen password.
bool matches_generated(const std::string& hash, const std::string& password);
// False for any other hash, even an empty one, and just as slow then, so that the time tells
// nothing of the account.
bool matches_chosen(const std::string& hash, const std::string& password);

}  // namespace judge::web
