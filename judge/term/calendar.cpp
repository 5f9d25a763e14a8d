#include "term/calendar.hpp"

#include <sys/file.h>

#include <cmath>

#include "base/strings.hpp"
#include "problem/course/manifest.hpp"

namespace judge::term {
namespace {

constexpr double kMostLateDays = 366;
constexpr double kMostAttempts = 1000;

double whole_number(const Settings& object, const char* key, double least, double most,
                    double absent) {
    const double number = object.number_or(key, least, most, absent);
    if (number != std::floor(number)) {
        object.fail('"' + std::string(key) + "\" must be a whole number");
    }
    return number;
}

void read_times(const Settings& object, const Zone& zone, Assignment& assignment) try {
    if (object.has("opens")) {
        assignment.opens = zone.start_of(object.get<std::string>("opens"));
    }
    if (object.has("due")) {
        assignment.due = zone.end_of(object.get<std::string>("due"));
    }
    if (assignment.opens && assignment.due && *assignment.due < *assignment.opens) {
        object.fail(assignment.id + " is due before it opens");
    }
} catch (const UserError& error) {
    object.fail(error.what());
}

Assignment assignment_in(const Settings& object, const Zone& zone) {
    object.allow_only({"id", "title", "problems", "opens", "due", "late", "attempts", "counts",
                       "feedback", "hold_hidden"});
    Assignment assignment{
        .id = object.get<std::string>("id"),
        .problems = object.get<std::vector<std::string>>("problems"),
        .attempts = static_cast<size_t>(whole_number(object, "attempts", 1, kMostAttempts, 0)),
        .feedback = problem::read_feedback(object),
        .holds_hidden = object.get_or("hold_hidden", false)};
    if (assignment.id.empty() || assignment.id.starts_with('.') || contains(assignment.id, "/")) {
        object.fail(R"("id" may not be empty, start with a dot or hold a slash)");
    }
    assignment.title = object.get_or<Text>("title", assignment.id);
    read_times(object, zone, assignment);
    const auto counts = object.get_or<std::string>("counts", "best");
    if (counts != "best" && counts != "last") {
        object.fail(R"("counts" is "best" or "last")");
    }
    assignment.last_counts = counts == "last";
    if (object.has("late")) {
        const Settings late = object.object("late");
        late.allow_only({"percent_per_day", "days"});
        const double percent = assignment.percent_per_day =
            late.number_or("percent_per_day", 0, 100, 0);
        assignment.late_days = static_cast<int>(
            whole_number(late, "days", 0, kMostLateDays,
                         percent > 0 ? std::min(kMostLateDays, std::ceil(100 / percent) - 1) : 0));
    }
    return assignment;
}

Zone zone_in(const Settings& file) try {
    return Zone(file.get_or<std::string>("time_zone", "UTC"));
} catch (const UserError& error) {
    file.fail(error.what());
}

}  // namespace

const Assignment* Calendar::named(std::string_view id) const {
    const auto found = std::ranges::find(assignments, id, &Assignment::id);
    return found == assignments.end() ? nullptr : &*found;
}

const Assignment* Calendar::of_problem(std::string_view id) const {
    const auto found = std::ranges::find_if(assignments, [&](const Assignment& one) {
        return std::ranges::count(one.problems, id) != 0;
    });
    return found == assignments.end() ? nullptr : &*found;
}

Calendar calendar_in(const Settings& file) {
    Calendar calendar{file.get_or<Text>("title", ""), zone_in(file)};
    std::set<std::string> problems;
    for (const Settings& object : file.objects("assignments")) {
        Assignment assignment = assignment_in(object, calendar.zone);
        if (calendar.named(assignment.id) != nullptr) {
            file.fail("two assignments have the id " + assignment.id);
        }
        for (const std::string& problem : assignment.problems) {
            if (!problems.insert(problem).second) {
                file.fail("the problem " + problem + " is assigned twice");
            }
        }
        calendar.assignments.push_back(std::move(assignment));
    }
    for (const Settings& object : file.objects("renamed")) {
        object.allow_only({"from", "to", "at"});
        calendar.renames.push_back({object.get<std::string>("from"), object.get<std::string>("to"),
                                    object.get<std::string>("at")});
    }
    return calendar;
}

Calendar read_calendar(const Course& course) {
    course.encoding();  // checks the schema and the keys
    const fs::path file = course.root() / problem::kCourseFile;
    return fs::exists(file) ? calendar_in(Settings::load(file)) : Calendar();
}

Text unknown_problem_in(const Calendar& calendar, const Course& course) {
    for (const Assignment& assignment : calendar.assignments) {
        for (const std::string& problem : assignment.problems) {
            if (!course.has(problem)) {
                return say("term.unknown_problem", assignment.id, problem);
            }
        }
    }
    return {};
}

void record_rename(const Course& course, const std::string& from, const std::string& to) {
    CalendarFile(course).edit([&](nlohmann::ordered_json& file) {
        if (file.contains("assignments")) {
            for (auto& assignment : file["assignments"]) {
                std::replace(assignment["problems"].begin(), assignment["problems"].end(), from,
                             to);
            }
        }
        file["renamed"].push_back({{"from", from}, {"to", to}, {"at", iso_time(time_now())}});
    });
}

std::string CalendarFile::text() const {
    const fs::path file = course_.root() / problem::kCourseFile;
    return fs::exists(file) ? open_file(file, kMiB).text() : R"({"schema": 1})";
}

std::shared_ptr<const Calendar> CalendarFile::current() {
    const std::lock_guard lock(mutex_);
    try {
        if (const std::string now = text(); std::exchange(examined_, now) != now) {
            good_ = std::make_shared<const Calendar>(read_calendar(course_));
            fault_ = {};
        }
    } catch (const std::exception& error) {
        fault_ = text_of(error);
    }
    if (!good_) {
        throw JudgeError(fault_);
    }
    return good_;
}

Text CalendarFile::fault() {
    const std::shared_ptr<const Calendar> calendar = current();
    const std::lock_guard lock(mutex_);
    return fault_.empty() ? unknown_problem_in(*calendar, course_) : say("term.broken", fault_);
}

void CalendarFile::edit(const std::function<void(nlohmann::ordered_json&)>& change) {
    // Another server may be editing it too.
    const UniqueFd folder(checked(::open(course_.root().c_str(), O_RDONLY | O_CLOEXEC), "open"));
    checked(::flock(folder.get(), LOCK_EX), "lock");
    try {
        read_calendar(course_);
        auto file = nlohmann::ordered_json::parse(text(), nullptr, true, /*ignore_comments=*/true);
        change(file);
        const std::string edited = file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
        calendar_in(Settings(Json::parse(edited), std::string(problem::kCourseFile)));
        write_file(course_.root() / problem::kCourseFile, edited);
    } catch (const JudgeError& error) {
        throw UserError(error.text());
    }
}

}  // namespace judge::term
