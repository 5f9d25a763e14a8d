#include "base/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/abridge.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

constexpr Bytes kMaxSettingsSize = 4 * kMiB;
constexpr int kMaxSettingsDepth = 16;

// The library's messages start with an identifier such as "[json.exception.type_error.302] ".
std::string cause_of(const Json::exception& error) {
    const std::string_view message = error.what();
    return abridged(message.substr(message.find("] ") + 2));
}

}  // namespace

std::string dump_json(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string pack_json(const Json& json) {
    std::string bytes;
    Json::to_cbor(json, bytes);
    return bytes;
}

Json unpack_json(std::string_view bytes) {
    return Json::from_cbor(bytes);
}

void to_json(Json& json, const Text& text) {
    for (const Locale locale : kLocales) {
        json[std::string(code_of(locale))] = text.in(locale);
    }
}

void from_json(const Json& json, Text& text) {
    if (!json.is_object() || json.empty()) {
        text = json.get<std::string>();
        return;
    }
    text = json.front().get<std::string>();
    for (const Locale locale : kLocales) {
        text.set(locale, json.value(std::string(code_of(locale)), text.english()));
    }
}

Settings::Settings(Json object, std::string where)
    : object_(std::move(object)), where_(std::move(where)) {
    if (!object_.is_object()) {
        fail("expected an object in braces");
    }
}

Settings Settings::load(const std::filesystem::path& file) {
    std::vector<std::set<std::string>> keys_by_depth(kMaxSettingsDepth + 2);
    const auto check = [&](int depth, Json::parse_event_t event, Json& parsed) {
        if (depth > kMaxSettingsDepth) {
            throw JudgeError(fmt::format("{}: nested too deeply (the limit is {} levels)",
                                         file.string(), kMaxSettingsDepth));
        }
        // The library would keep the last of two values without a word.
        if (event == Json::parse_event_t::object_start) {
            keys_by_depth[static_cast<size_t>(depth) + 1].clear();
        } else if (event == Json::parse_event_t::key && !keys_by_depth[static_cast<size_t>(depth)]
                                                             .insert(parsed.get<std::string>())
                                                             .second) {
            throw JudgeError(
                fmt::format("{}: {} is given twice", file.string(), abridged(dump_json(parsed))));
        }
        // Nothing is kept, since with a callback the library searches a list for each object in it.
        return event == Json::parse_event_t::object_start ||
               event == Json::parse_event_t::array_start || event == Json::parse_event_t::key;
    };
    try {
        const std::string text = read_text_file(file, kMaxSettingsSize);
        std::ignore = Json::parse(text, check);
        return {Json::parse(text), file.string()};
    } catch (const Json::exception& error) {
        throw JudgeError(fmt::format("{}: {}", file.string(), cause_of(error)));
    } catch (const UserError& error) {
        throw JudgeError(error.text());
    }
}

void Settings::allow_only(std::initializer_list<std::string_view> keys) const {
    for (const auto& item : object_.items()) {
        if (std::find(keys.begin(), keys.end(), item.key()) == keys.end()) {
            const auto meant = closest_name(item.key(), {keys.begin(), keys.end()});
            fail(fmt::format(
                "unknown key \"{}\"; {}", abridged(item.key()),
                meant ? fmt::format("did you mean \"{}\"?", *meant)
                      : fmt::format("the keys are {}", fmt::join(keys.begin(), keys.end(), ", "))));
        }
    }
}

void Settings::require_schema(int version) const {
    if (at("schema") != version) {
        fail(fmt::format("\"schema\" is {}, but this judge reads schema {}",
                         abridged(dump_json(at("schema"))), version));
    }
}

double Settings::number(const char* key, double least, double most) const {
    const auto value = get<double>(key);
    if (value < least || value > most) {
        fail(fmt::format("\"{}\" must be from {} to {}, not {}", key, least, most, value));
    }
    return value;
}

Settings Settings::object(const char* key) const {
    return {at(key), fmt::format("{}: {}", where_, key)};
}

std::vector<Settings> Settings::objects(const char* key) const {
    std::vector<Settings> result;
    for (Json& item : get_or(key, std::vector<Json>())) {
        result.emplace_back(std::move(item), fmt::format("{}: {}[{}]", where_, key, result.size()));
    }
    return result;
}

void Settings::fail(const std::string& complaint) const {
    throw JudgeError(abridged(where_) + ": " + abridged(complaint));
}

const Json& Settings::at(const char* key) const {
    if (!has(key)) {
        fail(fmt::format("\"{}\" is missing", key));
    }
    return object_.at(key);
}

void Settings::fail_on_type(const char* key, const Json::exception& error) const {
    fail(fmt::format("\"{}\": {}", key, cause_of(error)));
}

}  // namespace judge
