#include "web/pages/kept_pages.hpp"

#include <sodium.h>

#include "base/interrupt.hpp"

namespace judge {
namespace {

constexpr auto kKeepingTime = 15min;
constexpr auto kLongestAct = 5min;
constexpr std::string_view kUnderWay = "under way";

unsigned char* raw(std::string& bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

std::string sealing_key(const Visit& visit) {
    std::string key(crypto_secretbox_KEYBYTES, '\0');
    std::string source = "kept " + visit.secret;
    crypto_generichash(raw(key), key.size(), raw(source), source.size(), nullptr, 0);
    return key;
}

std::string sealed(const Visit& visit, const Json& content) {
    std::string plain = pack_json(content);
    std::string key = sealing_key(visit);
    std::string box(crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + plain.size(), '\0');
    randombytes_buf(box.data(), crypto_secretbox_NONCEBYTES);
    crypto_secretbox_easy(raw(box) + crypto_secretbox_NONCEBYTES, raw(plain), plain.size(),
                          raw(box), raw(key));
    return box;
}

// Null if it is another session's, or nothing.
Json unsealed(const Visit& visit, std::string box) {
    constexpr size_t kOverhead = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES;
    std::string key = sealing_key(visit);
    std::string plain(std::max(box.size(), kOverhead) - kOverhead, '\0');
    const bool is_ours =
        !plain.empty() && crypto_secretbox_open_easy(
                              raw(plain), raw(box) + crypto_secretbox_NONCEBYTES,
                              box.size() - crypto_secretbox_NONCEBYTES, raw(box), raw(key)) == 0;
    return is_ours ? unpack_json(plain) : Json();
}

Digest key_of_form(const Visit& visit) {
    Hasher hasher;
    hasher.add(visit.secret).add(visit.request.path);
    for (const auto& [name, field] : visit.request.form) {
        hasher.add(name).add(field.value);
    }
    return hasher.finish();
}

HttpResponse shown(const Visit& visit, const Json& kept) {
    return {.body = visit.words(kept.at("page").get<Text>())};
}

}  // namespace

HttpResponse once_only(Visit& visit, const std::function<RenderPage()>& act,
                       const std::function<Digest()>& state) {
    Store& store = visit.site.store;
    const Digest form = key_of_form(visit);
    const std::string key = "passing/page/" + form;
    const bool is_own_form = !visit.field("once").empty();
    const auto present_state = [&] { return state && !is_own_form ? state() : ""; };
    Json kept;
    // The second click of two waits for the first.
    for (const Timestamp start = time_now();
         store.get(key) == kUnderWay && time_now() < start + kLongestAct;) {
        throw_if_interrupted();
        std::this_thread::sleep_for(50ms);
    }
    const std::string before = store.get(key).value_or("");
    kept = unsealed(visit, before);
    if (kept.is_null() || kept.at("state") != present_state()) {
        bool is_first = false;
        store.change(
            key,
            [&](std::string& value, Timestamp) {
                is_first = value == before;
                value = is_first ? kUnderWay : value;
            },
            time_now() + kLongestAct);
        if (!is_first) {
            return once_only(visit, act, state);
        }
        try {
            const RenderPage render = act();
            Text page;
            Visit reader = visit;
            reader.here = "/kept/" + form;
            for (const Locale locale : kLocales) {
                reader.locale = locale;
                page.set(locale, render(reader).body);
            }
            kept = {{"page", page}, {"state", present_state()}};
        } catch (...) {
            store.put(key, "", Timestamp());
            throw;
        }
        store.put(key, sealed(visit, kept), time_now() + kKeepingTime);
    }
    return is_own_form ? redirect_to("/kept/" + form) : shown(visit, kept);
}

RenderPage page_of(const std::string& name, const Text& title,
                   std::function<Json(const Visit&)> data) {
    return [name, title, data = std::move(data)](const Visit& visit) {
        return visit.page(name, title, data(visit));
    };
}

HttpResponse handlers::kept_page(Visit& visit) {
    const Json kept =
        unsealed(visit, visit.site.store.get("passing/page/" + visit.parts.at(0)).value_or(""));
    if (kept.is_null()) {
        throw HttpError(410, say("site.error.gone"));
    }
    return shown(visit, kept);
}

}  // namespace judge
