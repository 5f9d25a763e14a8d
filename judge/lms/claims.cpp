#include "lms/claims.hpp"

namespace judge::lms {

const Json& value_at(const Json& json, JsonPath path) {
    static const Json kNothing;
    const Json* at = &json;
    for (const std::string& key : path) {
        at = at->contains(key) ? &at->at(key) : &kNothing;
    }
    return *at;
}

std::string text_at(const Json& json, JsonPath path) {
    const Json& value = value_at(json, path);
    const std::string text = value.is_string()           ? value.get<std::string>()
                             : value.is_number_integer() ? value.dump()
                                                         : "";
    return text.find('\0') == std::string::npos ? text : "";
}

std::vector<std::string> texts_at(const Json& json, JsonPath path) {
    const Json& value = value_at(json, path);
    std::vector<std::string> texts;
    for (const Json& one : value.is_array() ? value : Json::array({value})) {
        if (one.is_string()) {
            texts.push_back(one);
        }
    }
    return texts;
}

std::string spec(std::string_view name) {
    return std::string("https://purl.imsglobal.org/spec/").append(name);
}

std::string claim(std::string_view name) {
    return spec("lti/claim/").append(name);
}

}  // namespace judge::lms
