#include "compile/bundle.hpp"

#include "base/json.hpp"

namespace judge::compile {
namespace {

constexpr std::string_view kListKind = "builds";
constexpr std::string_view kFileKind = "programs";

}  // namespace

// Files go by their own hash, so two judges that build at once cannot mix their builds.

std::optional<Bundle> load_bundle(const Cache& cache, const Digest& key) {
    const std::optional<std::string> bytes = cache.get_text(kListKind, key);
    if (!bytes) {
        return std::nullopt;
    }
    const Json list = unpack_json(*bytes);
    Bundle bundle{.notes = list.at("notes").get<std::vector<std::string>>()};
    for (const auto& [name, hash] : list.at("files").items()) {
        const std::optional<Blob> content = cache.get(kFileKind, hash.get<Digest>());
        if (!content) {
            return std::nullopt;
        }
        bundle.files.push_back({name, *content});
    }
    return bundle;
}

void store_bundle(const Cache& cache, const Digest& key, const Bundle& bundle) {
    Json files = Json::object();
    for (const NamedBlob& file : bundle.files) {
        const Digest hash = hash_of(file.content);
        cache.put(kFileKind, hash, file.content);
        files[file.name] = hash;
    }
    cache.put_text(kListKind, key, pack_json({{"notes", bundle.notes}, {"files", files}}));
}

}  // namespace judge::compile
