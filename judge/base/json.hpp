#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace judge {

using Json = nlohmann::json;

// Valid JSON whatever the strings hold: bytes that are not UTF-8 become U+FFFD.
std::string dump_json(const Json& json, int indent = -1);

// For what only the judge reads back: CBOR, which keeps any bytes in a string.
std::string pack_json(const Json& json);
Json unpack_json(std::string_view bytes);

// Text is either one string or an object with a string per locale.
void to_json(Json& json, const Text& text);
void from_json(const Json& json, Text& text);

// An object in a hand-written settings file. Every complaint is a JudgeError that names the file
// and the key.
class Settings {
public:
    Settings(Json object, std::string where);
    static Settings load(const std::filesystem::path& file);

    // Refuses any other key, and suggests the nearest.
    void allow_only(std::initializer_list<std::string_view> keys) const;
    void require_schema(int version) const;

    bool has(const char* key) const { return object_.contains(key); }
    std::string dump() const { return dump_json(object_); }
    double number(const char* key, double least, double most) const;
    double number_or(const char* key, double least, double most, double absent) const {
        return has(key) ? number(key, least, most) : absent;
    }
    Settings object(const char* key) const;
    // The objects of an array; none if the key is absent.
    std::vector<Settings> objects(const char* key) const;

    template <typename Value>
    Value get(const char* key) const {
        try {
            return at(key).get<Value>();
        } catch (const Json::exception& error) {
            fail_on_type(key, error);
        }
    }
    template <typename Value>
    Value get_or(const char* key, Value absent) const {
        return has(key) ? get<Value>(key) : absent;
    }

    [[noreturn]] void fail(const std::string& complaint) const;

private:
    const Json& at(const char* key) const;
    [[noreturn]] void fail_on_type(const char* key, const Json::exception& error) const;

    Json object_;
    std::string where_;
};

}  // namespace judge
