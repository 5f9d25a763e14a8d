#include "web/passwords.hpp"

#include <sodium.h>

#include <array>
#include <atomic>
#include <mutex>
#include <stdexcept>

#include "base/strings.hpp"

namespace judge::web {
namespace {

struct HashCost {
    unsigned long long passes;
    size_t memory;
};
constexpr HashCost kGeneratedCost{crypto_pwhash_OPSLIMIT_MIN, crypto_pwhash_MEMLIMIT_MIN};
constexpr HashCost kChosenCost{crypto_pwhash_OPSLIMIT_INTERACTIVE,
                               crypto_pwhash_MEMLIMIT_INTERACTIVE};

void require_sodium() {
    if (sodium_init() < 0) {
        throw std::runtime_error("libsodium could not start");
    }
}

std::unique_lock<std::mutex> turn_to_hash() {
    static std::array<std::mutex, 2> lanes;
    static std::atomic<size_t> next;
    return std::unique_lock(lanes[next++ % lanes.size()]);
}

std::string hash_at_cost(const std::string& password, HashCost cost) {
    require_sodium();
    char hash[crypto_pwhash_STRBYTES];
    if (crypto_pwhash_str(hash, password.data(), password.size(), cost.passes, cost.memory) != 0) {
        throw std::runtime_error("there is no memory to hash a password");
    }
    return hash;
}

bool is_generated_hash(const std::string& hash) {
    require_sodium();
    return crypto_pwhash_str_needs_rehash(hash.c_str(), kGeneratedCost.passes,
                                          kGeneratedCost.memory) == 0;
}

bool verify_password(const std::string& hash, std::string_view password) {
    return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

}  // namespace

std::string generate_password() {
    constexpr std::string_view kUnmistakable = "abcdefghjkmnpqrstuvwxyz23456789";
    require_sodium();
    std::string password = "xxxx-xxxx-xxxx-xxxx";
    for (char& place : password) {
        if (place == 'x') {
            place = kUnmistakable[randombytes_uniform(kUnmistakable.size())];
        }
    }
    return password;
}

std::string hash_generated_password(const std::string& password) {
    return hash_at_cost(password, kGeneratedCost);
}

std::string hash_chosen_password(const std::string& password) {
    const auto turn = turn_to_hash();
    return hash_at_cost(password, kChosenCost);
}

bool matches_generated(const std::string& hash, const std::string& password) {
    // It is copied from a slip or a mail, often with a blank or a capital.
    return is_generated_hash(hash) && verify_password(hash, to_lower(trim(password)));
}

bool matches_chosen(const std::string& hash, const std::string& password) {
    if (hash.empty() || is_generated_hash(hash)) {
        hash_chosen_password(password);
        return false;
    }
    const auto turn = turn_to_hash();
    return verify_password(hash, password);
}

}  // namespace judge::web
