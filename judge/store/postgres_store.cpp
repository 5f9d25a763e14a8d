#include "store/postgres.hpp"
#include "store/postgres_url.hpp"
#include "store/schema.hpp"
#include "store/store.hpp"

namespace judge::store {
namespace {

constexpr Duration kListeningStep = 200ms;  // so long may a stop have to wait

class PostgresConnections final : public Connections {
public:
    explicit PostgresConnections(std::string url) : url_(std::move(url)) {}

    bool is_shared() const override { return true; }

    void announce(const std::string& news) override try {
        Transaction db(take(true), Database::Mode::kPassing);
        db->run("SELECT pg_notify('judge', ?)", news);
        db.commit();
    } catch (const DatabaseError&) {
        // Whoever waits for it asks again before long.
    }

    std::jthread listen(const Hear& hear) override {
        return std::jthread([this, hear](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                try {
                    listen_until(stop, hear);
                } catch (const DatabaseError&) {
                    std::this_thread::sleep_for(kListeningStep);
                }
            }
        });
    }

private:
    std::unique_ptr<Database> connect() override {
        return std::make_unique<PostgresDatabase>(url_);
    }

    void listen_until(const std::stop_token& stop, const Hear& hear) const {
        PostgresDatabase database(url_);
        database.run_script("LISTEN judge");
        hear("");
        while (!stop.stop_requested()) {
            std::ranges::for_each(database.await_news(kListeningStep), hear);
        }
    }

    const std::string url_;
};

}  // namespace

std::unique_ptr<Store> open_postgres_store(const std::string& url, Migrating migrating) {
    require_postgres_url(url);
    auto connections = std::make_unique<PostgresConnections>(url);
    if (migrating == Migrating::kIfNeeded) {
        // SQL_ASCII keeps any bytes. A database in another encoding can still be backed up.
        if (const std::string encoding = PostgresDatabase(url).encoding();
            encoding != "UTF8" && encoding != "SQL_ASCII") {
            throw UserError(say("store.bad_encoding", postgres_address(url), encoding));
        }
        migrate(connections->take(true), postgres_address(url));
    } else if (const size_t schema = connections->take(false)->schema().value_or(0);
               schema != migrations().size()) {
        throw UserError(schema == 0 ? say("store.not_served")
                                    : say("store.other_schema", schema, migrations().size()));
    }
    return std::make_unique<Store>(std::move(connections));
}

}  // namespace judge::store
