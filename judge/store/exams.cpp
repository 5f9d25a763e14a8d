#include "store/store.hpp"

namespace judge::store {

term::ExamRecords Store::exam_records(std::optional<Id> user) {
    const Transaction db = reading();
    term::ExamRecords records;
    for (const Statement row = user ? db->query("SELECT * FROM sittings WHERE user = ?", *user)
                                    : db->query("SELECT * FROM sittings");
         row->next();) {
        records.sittings.push_back(
            {row->bytes(0), row->integer(1), row->time(2),
             row->integer(3) == 0 ? std::nullopt : std::optional(row->time(3)), row->bytes(4)});
    }
    for (const Statement row = db->query("SELECT * FROM extra_time ORDER BY id"); row->next();) {
        records.extra_time.push_back({row->integer(0), row->bytes(1), row->integer(2),
                                      row->bytes(3), static_cast<int>(row->integer(4))});
    }
    for (const Statement row = db->query("SELECT * FROM outages ORDER BY began"); row->next();) {
        records.outages.push_back({row->time(0), row->time(1)});
    }
    return records;
}

void Store::save_sitting(const term::Sitting& sitting) {
    Transaction db = writing();
    db->run("DELETE FROM sittings WHERE exam = ? AND user = ?", sitting.exam, sitting.user);
    db->run("INSERT INTO sittings VALUES (?, ?, ?, ?, ?)", sitting.exam, sitting.user,
            sitting.started, sitting.finished.value_or(Timestamp()), sitting.session);
    db.commit();
}

void Store::remove_sitting(const std::string& exam, Id user) {
    write("DELETE FROM sittings WHERE exam = ? AND user = ?", exam, user);
}

void Store::add_extra_time(const term::ExtraTime& extra) {
    write("INSERT INTO extra_time (exam, user, section, minutes) VALUES (?, ?, ?, ?)", extra.exam,
          extra.user, extra.section, extra.minutes);
}

void Store::withdraw_extra_time(Id id) {
    write("DELETE FROM extra_time WHERE id = ?", id);
}

void Store::add_outage(const term::Outage& outage) {
    write("INSERT INTO outages VALUES (?, ?) ON CONFLICT DO NOTHING", outage.from, outage.to);
}

}  // namespace judge::store
