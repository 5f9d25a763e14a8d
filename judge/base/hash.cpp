#include "base/hash.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge {
namespace {

void start_sodium() {
    static const int status = sodium_init();
    if (status < 0) {
        throw JudgeError("libsodium cannot start");
    }
}

std::string to_hex(std::span<const unsigned char> bytes) {
    std::string hex(2 * bytes.size(), '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
    return hex;
}

}  // namespace

Hasher::Hasher() {
    start_sodium();
    crypto_generichash_init(&state_, nullptr, 0, crypto_generichash_BYTES);
}

void Hasher::update(std::string_view bytes) {
    crypto_generichash_update(&state_, reinterpret_cast<const unsigned char*>(bytes.data()),
                              bytes.size());
}

Digest Hasher::finish() {
    unsigned char digest[crypto_generichash_BYTES];
    crypto_generichash_final(&state_, digest, sizeof digest);
    return to_hex(digest);
}

Hasher& Hasher::add(std::string_view part) {
    update(std::to_string(part.size()) + ":");
    update(part);
    return *this;
}

Hasher& Hasher::add(const std::vector<std::string>& parts) {
    add(parts.size());
    for (const std::string& part : parts) {
        add(part);
    }
    return *this;
}

Digest hash_of(std::string_view bytes) {
    Hasher hasher;
    hasher.update(bytes);
    return hasher.finish();
}

Digest hash_of(const Blob& content) {
    Hasher hasher;
    content.for_each_chunk([&](std::string_view chunk) {
        throw_if_interrupted();
        hasher.update(chunk);
    });
    return hasher.finish();
}

std::string sha256_of(std::string_view bytes) {
    std::string hash(crypto_hash_sha256_BYTES, '\0');
    crypto_hash_sha256(reinterpret_cast<unsigned char*>(hash.data()),
                       reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return hash;
}

std::string base64_of(std::string_view bytes, Base64 form) {
    const int variant = form == Base64::kPlain ? sodium_base64_VARIANT_ORIGINAL
                                               : sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    std::string text(sodium_base64_encoded_len(bytes.size(), variant), '\0');
    sodium_bin2base64(text.data(), text.size(),
                      reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), variant);
    text.pop_back();  // the terminating zero
    return text;
}

std::string random_token(size_t bytes) {
    start_sodium();
    std::vector<unsigned char> token(bytes);
    randombytes_buf(token.data(), token.size());
    return to_hex(token);
}

}  // namespace judge
