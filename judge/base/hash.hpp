#pragma once

#include <sodium/crypto_generichash.h>

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "base/blob.hpp"

namespace judge {

// BLAKE2b-256 in hexadecimal, as `b2sum -l 256` prints it.
using Digest = std::string;

class Hasher {
public:
    Hasher();
    void update(std::string_view bytes);
    Digest finish();

    // Adds a part with its length, so that no two lists of parts hash alike.
    Hasher& add(std::string_view part);
    Hasher& add(const std::vector<std::string>& parts);
    template <typename Number>
    requires std::integral<Number> Hasher& add(Number number) {
        return add(std::to_string(number));
    }

private:
    crypto_generichash_state state_{};
};

Digest hash_of(std::string_view bytes);
Digest hash_of(const Blob& content);

// A cache key for everything that a value depends on.
template <typename... Parts>
Digest key_of(const Parts&... parts) {
    Hasher hasher;
    (hasher.add(parts), ...);
    return hasher.finish();
}

// For protocols that ask for these. The hash is raw bytes, and the form for URLs has no padding.
std::string sha256_of(std::string_view bytes);
enum class Base64 { kPlain, kForUrls };
std::string base64_of(std::string_view bytes, Base64 form = Base64::kPlain);

// Unguessable, in hexadecimal.
std::string random_token(size_t bytes = 16);

}  // namespace judge
