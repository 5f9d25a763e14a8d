#include "web/pages/kept_pages.hpp"

#include <sodium.h>

#include "base/interrupt.hpp"

namespace judge::web {
namespace {

constexpr auto kKeepingTime = 15min;
constexpr auto kLongestAct = 5min;
constexpr std::string_view kUnderWay = "under way";

unsigned char* raw(std::string& bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

std::string sealing_key(const RequestContext& context) {
    std::string key(crypto_secretbox_KEYBYTES, '\0');
    std::string source = "kept " + context.secret;
    crypto_generichash(raw(key), key.size(), raw(source), source.size(), nullptr, 0);
    return key;
}

std::string sealed(const RequestContext& context, const Json& content) {
    std::string plain = pack_json(content);
    std::string key = sealing_key(context);
    std::string box(crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + plain.size(), '\0');
    randombytes_buf(box.data(), crypto_secretbox_NONCEBYTES);
    crypto_secretbox_easy(raw(box) + crypto_secretbox_NONCEBYTES, raw(plain), plain.size(),
                          raw(box), raw(key));
    return box;
}

// Null if it is another session's, or nothing.
Json unsealed(const RequestContext& context, std::string box) {
    constexpr size_t kOverhead = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES;
    std::string key = sealing_key(context);
    std::string plain(std::max(box.size(), kOverhead) - kOverhead, '\0');
    const bool is_ours =
        !plain.empty() && crypto_secretbox_open_easy(
                              raw(plain), raw(box) + crypto_secretbox_NONCEBYTES,
                              box.size() - crypto_secretbox_NONCEBYTES, raw(box), raw(key)) == 0;
    return is_ours ? unpack_json(plain) : Json();
}

Digest key_of_form(const RequestContext& context) {
    Hasher hasher;
    hasher.add(context.secret).add(context.request.path);
    for (const auto& [name, field] : context.request.form) {
        hasher.add(name).add(field.streamed.empty() ? field.value : hash_of(field.streamed));
    }
    return hasher.finish();
}

HttpResponse shown(const RequestContext& context, const Json& kept) {
    return {.body = context.words(kept.at("page").get<Text>())};
}

}  // namespace

HttpResponse once_only(RequestContext& context, const std::function<RenderPage()>& act,
                       const std::function<Digest()>& state) {
    Store& store = context.site.store;
    const Digest form = key_of_form(context);
    const std::string key = "passing/page/" + form;
    const bool is_own_form = !context.field("once").empty();
    const auto present_state = [&] { return state && !is_own_form ? state() : ""; };
    Json kept;
    // The first click of two may have gone to another server.
    for (const Timestamp start = time_now();
         store.get(key) == kUnderWay && time_now() < start + kLongestAct;) {
        throw_if_interrupted();
        std::this_thread::sleep_for(50ms);
    }
    const std::string before = store.get(key).value_or("");
    kept = unsealed(context, before);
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
            return once_only(context, act, state);
        }
        try {
            const RenderPage render = act();
            Text page;
            RequestContext reader = context;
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
        store.put(key, sealed(context, kept), time_now() + kKeepingTime);
    }
    return is_own_form ? redirect_to("/kept/" + form) : shown(context, kept);
}

RenderPage page_of(const std::string& name, const Text& title,
                   std::function<Json(const RequestContext&)> data) {
    return [name, title, data = std::move(data)](const RequestContext& context) {
        return context.page(name, title, data(context));
    };
}

HttpResponse handlers::kept_page(RequestContext& context) {
    const Json kept = unsealed(
        context, context.site.store.get("passing/page/" + context.parts.at(0)).value_or(""));
    if (kept.is_null()) {
        throw HttpError(410, say("site.error.gone"));
    }
    return shown(context, kept);
}

}  // namespace judge::web
