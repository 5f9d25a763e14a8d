// Seeded terms of every kind of change. After each step the site's marks are the model's, and they
// have moved just as the page of effects, or the log of an edit on disk, said.

#include <random>
#include <regex>

#include "base/csv.hpp"
#include "lms/gradebook.hpp"
#include "web/tests/site.hpp"
#include "web/tests/term_model.hpp"

namespace judge::web {
namespace {

constexpr int kSteps = 90;

class RandomTerm : public SiteTest, public testing::WithParamInterface<unsigned> {
protected:
    using Moves = std::set<std::string>;  // such as "ann p0 40 100"

    RandomTerm() {
        for (const char* part : {"problems", "solutions", "testcases"}) {
            for (const std::string& id : problems_) {
                fs::copy(folder.path() / part / "sum", folder.path() / part / id,
                         fs::copy_options::recursive);
            }
        }
        for (const std::string& id : problems_) {
            store->save_line_item({0, "course", id, term::subject_of_problem(id)});
        }
        for (const Visitor& student : {ann, bob}) {
            join(student);
        }
        for (const char* login : {"cy", "di", "ed"}) {
            join(enrol(login, term::Role::kStudent, login, {roll(2) == 0 ? "A" : "B"}));
        }
    }

    void step() {
        using Step = void (RandomTerm::*)();
        static constexpr std::pair<int, Step> kOdds[] = {
            {14, &RandomTerm::submit},      {3, &RandomTerm::extend},
            {1, &RandomTerm::take_back},    {3, &RandomTerm::save_rule},
            {2, &RandomTerm::edit_on_disk}, {3, &RandomTerm::decide},
            {1, &RandomTerm::withdraw},     {1, &RandomTerm::merge},
            {1, &RandomTerm::rename},       {1, &RandomTerm::import},
            {1, &RandomTerm::rejudge},      {1, &RandomTerm::change_zone},
            {1, &RandomTerm::edit_person}};
        const model::MarkTable before = model_.marks();
        promised_ = Moves();
        int dice = roll(33);
        for (const auto& [odds, act] : kOdds) {
            if (dice >= 0 && (dice -= odds) < 0) {
                (this->*act)();
            }
        }
        const model::MarkTable after = model_.marks();
        ASSERT_EQ(marks_on_site(), moves_between({}, after));
        ASSERT_EQ(marks_for_lms(), moves_between({}, after));
        if (promised_) {
            ASSERT_EQ(*promised_, moves_between(before, after));
        }
    }

private:
    int roll(int sides) { return static_cast<int>(dice_() % static_cast<unsigned>(sides)); }
    int any_hour() { return roll(120); }
    template <typename Item>
    static Item& at(std::vector<Item>& items, int place) {
        return items.at(static_cast<size_t>(place));
    }
    int any_person() {
        for (;;) {
            if (const int person = roll(static_cast<int>(students_.size()));
                at(model_.people, person).is_active) {
                return person;
            }
        }
    }
    static Timestamp moment(int hour) {
        return term::Zone().start_of("2025-06-01T00:00") + hour * 1h;
    }
    static std::string minute(int hour) { return term::Zone().minute_of(moment(hour)); }
    std::string page_of(int person) {
        return "/staff/people/" + std::to_string(at(students_, person).user.id);
    }

    void join(const Visitor& student) {
        const store::Identity identity{"lms", student.user.login};
        store->add_identity(identity, student.user.id);
        store->save_member({"course", identity});
        students_.push_back(student);
        model_.people.push_back({student.user.login, student.user.sections});
    }

    Moves moves_between(const model::MarkTable& before, const model::MarkTable& after) {
        const auto side = [](const model::MarkTable& table, std::pair<int, int> cell) {
            return table.contains(cell) ? format_points(table.at(cell)) : "no mark";
        };
        Moves moves;
        for (const model::MarkTable* table : {&before, &after}) {
            for (const auto& [cell, mark] : *table) {
                if (side(before, cell) != side(after, cell)) {
                    moves.insert(at(model_.people, cell.first).login + " " +
                                 at(problems_, cell.second) + " " + side(before, cell) + " " +
                                 side(after, cell));
                }
            }
        }
        return moves;
    }

    Moves marks_on_site() {
        const std::vector<CsvRow> rows = parse_csv(get(teacher, "/grades.csv").body, "").rows;
        Moves marks;
        for (const CsvRow& row : std::span(rows).subspan(1)) {
            for (size_t column = 2; rows[0].at(column) != "total"; ++column) {
                if (!row.at(column).empty()) {
                    marks.insert(row[0] + " " + rows[0][column] + " no mark " + row[column]);
                }
            }
        }
        return marks;
    }

    // Every date is past, so nothing is held.
    Moves marks_for_lms() {
        Moves marks;
        for (const auto& [delivery, is_held] : lms::shown_marks(*store)) {
            if (lms::has_score(delivery)) {
                marks.insert(store->user(delivery.user).value().login + " " +
                             at(problems_, static_cast<int>(delivery.item - 1)) + " no mark " +
                             split_words(lms::wanted_in_words(delivery).english()).at(0));
            }
        }
        return marks;
    }

    void read_promise(const HttpResponse& page) {
        static const std::regex kRow(
            R"re(people/(\d+)">[^<]*</a></td><td>(\w+)</td><td>([^<]+)</td><td>([^<]+)</td>)re");
        for (std::sregex_iterator row(page.body.begin(), page.body.end(), kRow), end; row != end;
             ++row) {
            promised_.value().insert(store->user(std::stoll(row->str(1))).value().login + " " +
                                     row->str(2) + " " + row->str(3) + " " + row->str(4));
        }
    }

    // Nothing moves before it is confirmed.
    void send(const std::string& path, const HttpRequest::Values& fields) {
        const Moves before = marks_on_site();
        HttpResponse page = post(teacher, path, fields);
        if (contains(page.body, "kept_form")) {
            read_promise(page);
            EXPECT_EQ(marks_on_site(), before);
            page = answer(teacher, page);
        }
        EXPECT_LT(page.status, 400) << path << page.body;
    }

    void read_log_after(Id last) {
        get(teacher, "/");
        for (const store::LogEntry& entry : store->notices_after(last)) {
            read_promise(get(teacher, "/staff/log/" + std::to_string(entry.id)));
        }
    }

    Id last_entry() {
        const std::vector<store::LogEntry> entries = store->log_entries({}, 1);
        return entries.empty() ? 0 : entries[0].id;
    }

    // For the job that is next. A JE leaves a judged work as it was.
    void judge_work(model::Work& work, const store::Job& job) {
        const int outcome = roll(8);
        Result result{.verdict = outcome == 0 ? Verdict::kJE : Verdict::kCE, .max_score = 100};
        if (outcome > 1) {
            result.verdict = Verdict::kWA;
            result.score = 10 * roll(11);
        }
        store->finish(job, result, 1ms);
        if (outcome > 0) {
            work.score = static_cast<int>(result.score);
            work.compiles = outcome > 1;
        }
        work.is_free |= !work.score || !work.compiles;
    }

    void submit() {
        promised_.reset();
        model::Work work{any_person(), roll(3), any_hour()};
        const bool is_in_time = model_.days_late(work.person, work.problem, work.hour).has_value();
        work.is_practice = !is_in_time && model_.rule_of(work.problem).holds;
        HttpRequest request = request_of(at(students_, work.person), "POST",
                                         "/problems/" + at(problems_, work.problem),
                                         {{"language", "c"}, {"source", "int x;"}});
        request.arrived = moment(work.hour);
        store->expire_under("passing/", Timestamp());  // the limit on their rate
        const bool is_taken =
            !is_in_time ||
            model_.has_room(model_.attempts(work.person, work.problem), work.problem);
        ASSERT_EQ(app.handle(request).status, is_taken ? 303 : 403);
        if (is_taken) {
            judge_work(model_.works.emplace_back(work),
                       store->claim({}, store::Job::Kind::kVerdict).value());
        }
    }

    void rejudge() {
        const std::string path = "/class/" + at(problems_, roll(3)) + "/rejudge";
        post(teacher, path);
        while (const std::optional<store::Job> job = store->claim({}, store::Job::Kind::kRejudge)) {
            judge_work(at(model_.works, static_cast<int>(job->submission) - 1), *job);
        }
        const HttpResponse page = get(teacher, path);
        read_promise(page);
        EXPECT_EQ(post(teacher, path + "/commit",
                       {{"rejudge", text_between(page.body, R"(name="rejudge" value=")", '"')},
                        {"confirm", text_between(page.body, R"(name="confirm" value=")", '"')}})
                      .status,
                  303);
    }

    void extend() {
        if (!model_.rule) {
            return;
        }
        const bool is_for_section = roll(3) == 0;
        const model::MoreTime more{is_for_section ? "A" : at(model_.people, any_person()).login,
                                   roll(2) == 0, roll(2), model_.rule->due + 1 + roll(60)};
        const auto is_replaced = [&](const model::MoreTime& old) {
            return !old.is_withdrawn && old.whom == more.whom &&
                   old.is_for_assignment == more.is_for_assignment &&
                   (more.is_for_assignment || old.problem == more.problem);
        };
        if (std::ranges::any_of(model_.extensions, [&](const model::MoreTime& old) {
                return is_replaced(old) && old.due == more.due;
            })) {
            return;
        }
        for (model::MoreTime& old : model_.extensions) {
            old.is_withdrawn |= is_replaced(old);
        }
        model_.extensions.push_back(more);
        send("/staff/extensions",
             {{"subject", more.is_for_assignment ? "week" : "/" + at(problems_, more.problem)},
              {is_for_section ? "section" : "login", more.whom},
              {"due", minute(more.due)}});
    }

    void take_back() {
        if (const std::vector<term::Extension> all = store->extensions(); !all.empty()) {
            send("/staff/extensions", {{"remove", std::to_string(all.front().id)}});
            std::ranges::find(model_.extensions, false, &model::MoreTime::is_withdrawn)
                ->is_withdrawn = true;
        }
    }

    model::Rule any_rule() {
        return {20 + roll(60), 10 * roll(4), roll(3), roll(4), roll(2) == 0, roll(2) == 0};
    }

    void save_rule() {
        const model::Rule rule = any_rule();
        const bool removes = model_.rule && roll(6) == 0;
        send("/staff/assignment",
             {{"id", "week"},
              {"known", model_.rule ? "yes" : ""},
              {"remove", removes ? "yes" : ""},
              {"problem-" + problems_[0], "on"},
              {"problem-" + problems_[1], "on"},
              {"due", minute(rule.due)},
              {"percent", std::to_string(rule.percent)},
              {"days", std::to_string(rule.days)},
              {"attempts", rule.attempts == 0 ? "" : std::to_string(rule.attempts)},
              {"counts", rule.last_counts ? "last" : "best"},
              {"hold", rule.holds ? "on" : ""}});
        for (model::MoreTime& more : model_.extensions) {
            more.is_withdrawn |= removes && more.is_for_assignment;
        }
        model_.rule = removes ? std::nullopt : std::optional(rule);
    }

    void edit_on_disk() {
        const model::Rule& rule = model_.rule.emplace(any_rule());
        Json assignment{{"id", "week"},
                        {"problems", {problems_[0], problems_[1]}},
                        {"due", minute(rule.due)},
                        {"late", {{"percent_per_day", rule.percent}, {"days", rule.days}}},
                        {"counts", rule.last_counts ? "last" : "best"},
                        {"hold_hidden", rule.holds}};
        if (rule.attempts != 0) {
            assignment["attempts"] = rule.attempts;
        }
        const Id last = last_entry();
        folder.write("course.json",
                     term::edited_course_file(
                         term::read_course_file(judging.course()), [&](term::CourseJson& file) {
                             file["assignments"] = term::CourseJson(Json::array({assignment}));
                         }));
        read_log_after(last);
    }

    void change_zone() {
        model_.utc_offset = 8 - model_.utc_offset;
        send("/staff/course", {{"zone", model_.utc_offset == 0 ? "UTC" : "Asia/Shanghai"}});
    }

    void decide() {
        model::Entry entry{any_person(), roll(3), roll(3) == 0, roll(60)};
        entry.points -= entry.sets ? 0 : 30;
        HttpRequest::Values fields{{"problem", at(problems_, entry.problem)},
                                   {"kind", entry.sets ? "set" : "adjust"},
                                   {"points", std::to_string(entry.points)},
                                   {"reason", "why"}};
        if (!model_.works.empty() && roll(3) == 0) {
            const int work = roll(static_cast<int>(model_.works.size()));
            entry = {at(model_.works, work).person, at(model_.works, work).problem, false, 0, work};
            fields = {{"count", std::to_string(work + 1)}};
        }
        model_.ledger.push_back(entry);
        send(page_of(entry.person) + "/override", fields);
    }

    void withdraw() {
        if (!model_.ledger.empty()) {
            const int place = roll(static_cast<int>(model_.ledger.size()));
            at(model_.ledger, place).is_withdrawn = true;
            send(page_of(at(model_.ledger, place).person) + "/override",
                 {{"withdraw", std::to_string(store->ledger().at(static_cast<size_t>(place)).id)}});
        }
    }

    void merge() {
        const int from = any_person();
        const int into = any_person();
        if (from == into) {
            return;
        }
        model::Person& gone = at(model_.people, from);
        model::Person& kept = at(model_.people, into);
        HttpRequest::Values fields{{"into", kept.login}, {"sections_kept", "both"}};
        for (int problem = 0; problem < 3; ++problem) {
            const auto is_of = [problem](int person) {
                return [=](const model::Entry& entry) {
                    return entry.person == person && entry.problem == problem && !entry.allows &&
                           !entry.is_withdrawn;
                };
            };
            if (std::ranges::any_of(model_.ledger, is_of(from)) &&
                std::ranges::any_of(model_.ledger, is_of(into))) {
                fields["marks_kept-" + at(problems_, problem)] = "into";
                for (model::Entry& entry : model_.ledger) {
                    entry.is_withdrawn |= is_of(from)(entry);
                }
            }
        }
        kept.sections.insert(gone.sections.begin(), gone.sections.end());
        gone.is_active = false;
        for (model::Work& work : model_.works) {
            work.person = work.person == from ? into : work.person;
        }
        for (model::Entry& entry : model_.ledger) {
            entry.person = entry.person == from ? into : entry.person;
        }
        for (model::MoreTime& more : model_.extensions) {
            more.whom = more.whom == gone.login ? kept.login : more.whom;
        }
        send(page_of(from) + "/merge", fields);
    }

    void rename() {
        std::string& id = at(problems_, roll(3));
        const std::string old = std::exchange(id, id + "x");
        const Id last = last_entry();
        term::record_rename(judging.course(), old, id);
        for (const char* part : {"problems", "solutions", "testcases"}) {
            get(ann, "/");  // the server looks between any two steps
            fs::rename(folder.path() / part / old, folder.path() / part / id);
        }
        read_log_after(last);
    }

    void import() {
        model::Person& person = at(model_.people, any_person());
        const std::string section = roll(2) == 0 ? "A" : "B";
        person.sections.insert(section);
        send("/roster", {{"pasted", "login,section\n" + person.login + "," + section + "\n"}});
    }

    void edit_person() {
        const int place = any_person();
        model::Person& person = at(model_.people, place);
        person.sections = {roll(2) == 0 ? "A" : "B"};
        send(page_of(place),
             {{"login", person.login}, {"sections", *person.sections.begin()}, {"active", "on"}});
    }

    std::mt19937 dice_{GetParam()};
    std::vector<std::string> problems_{"p0", "p1", "p2"};
    std::vector<Visitor> students_;
    model::Term model_;
    std::optional<Moves> promised_;  // absent after a student's own step
};

TEST_P(RandomTerm, MarksAreTheModelsAndMoveOnlyAsWasSaid) {
    for (int number = 0; number < kSteps && !HasFailure(); ++number) {
        SCOPED_TRACE(testing::Message() << "step " << number);
        step();
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomTerm, testing::Range(1U, 7U));

}  // namespace
}  // namespace judge::web
