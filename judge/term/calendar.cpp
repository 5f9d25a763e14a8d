#include "term/calendar.hpp"

#include <cmath>

#include "base/folder_lock.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "problem/course/manifest.hpp"

namespace judge::term {
namespace {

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
                       "feedback", "hold_hidden", "minutes", "exclusive"});
    Assignment assignment{
        .id = object.get<std::string>("id"),
        .problems = object.get<std::vector<std::string>>("problems"),
        .attempts = static_cast<size_t>(whole_number(object, "attempts", 1, kMostAttempts, 0)),
        .feedback = problem::read_feedback(object),
        .holds_hidden = object.get_or("hold_hidden", false),
        .minutes = static_cast<int>(whole_number(object, "minutes", 1, kMostExamMinutes, 0)),
        .is_exclusive = object.get_or("exclusive", false)};
    if (!is_assignment_id(assignment.id)) {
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
        assignment.late_days = static_cast<int>(whole_number(
            late, "days", 0, kMostLateDays,
            percent > 0 ? std::min<double>(kMostLateDays, std::ceil(100 / percent) - 1) : 0));
    }
    if (assignment.is_exam() && assignment.late_days != 0) {
        object.fail(R"(an exam has no "late" days; give extra time instead)");
    }
    if (assignment.is_exclusive && assignment.minutes == 0 && !assignment.due) {
        object.fail(R"("exclusive" needs "minutes" or "due", or the exam would never end)");
    }
    return assignment;
}

Zone zone_in(const Settings& file) try {
    return Zone(file.get_or<std::string>("time_zone", "UTC"));
} catch (const UserError& error) {
    file.fail(error.what());
}

}  // namespace

std::string id_after(const std::vector<Rename>& renames, std::string id) {
    const auto last = std::ranges::find(renames.rbegin(), renames.rend(), id, &Rename::from);
    for (auto rename = last == renames.rend() ? renames.end() : last.base() - 1;
         rename != renames.end(); ++rename) {
        id = rename->from == id ? rename->to : id;
    }
    return id;
}

bool is_assignment_id(std::string_view id) {
    return !id.empty() && !id.starts_with('.') && !contains(id, "/");
}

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

bool Calendar::has_exams() const {
    return std::ranges::any_of(assignments, &Assignment::is_exam) ||
           std::ranges::any_of(retired, &Assignment::is_exam);
}

std::string read_course_file(const Course& course) {
    course.encoding();  // checks the syntax, the schema and the keys
    const fs::path file = course.root() / problem::kCourseFile;
    return fs::exists(file) ? read_text_file(file, kMiB) : "";
}

Calendar calendar_in(const std::string& text) {
    const Settings file(text.empty() ? Json::object() : Json::parse(text),
                        std::string(problem::kCourseFile));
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
    return calendar_in(read_course_file(course));
}

Text unknown_problem_in(const Calendar& calendar, const std::vector<std::string>& problems) {
    for (const Assignment& assignment : calendar.assignments) {
        for (const std::string& problem : assignment.problems) {
            if (std::ranges::find(problems, problem) == problems.end()) {
                return say("term.unknown_problem", assignment.id, problem);
            }
        }
    }
    return {};
}

UniqueFd lock_course_file(const Course& course) {
    return lock_folder(course.root());
}

std::string edited_course_file(const std::string& text,
                               const std::function<void(CourseJson&)>& edit) {
    CourseJson file = text.empty() ? CourseJson{{"schema", 1}} : CourseJson::parse(text);
    edit(file);
    std::string edited = file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
    try {
        calendar_in(edited);
    } catch (const JudgeError& error) {
        throw UserError(error.text());
    }
    return edited;
}

std::string shifted_course_file(const std::string& text, int days) {
    return edited_course_file(text, [&](CourseJson& file) {
        const Zone steady;  // its clocks never change
        file.erase("renamed");
        for (size_t i = 0; file.contains("assignments") && i < file["assignments"].size(); ++i) {
            CourseJson& assignment = file["assignments"][i];
            for (const char* key : {"opens", "due"}) {
                if (assignment.contains(key)) {
                    assignment[key] = steady.minute_of(steady.days_after(
                        steady.start_of(assignment[key].get<std::string>()), days));
                }
            }
        }
    });
}

void rename_in(CourseJson& file, const std::string& from, const std::string& to) {
    const bool is_assigned = calendar_in(file.dump()).of_problem(to) != nullptr;
    for (size_t i = 0; file.contains("assignments") && i < file["assignments"].size(); ++i) {
        auto problems = file["assignments"][i]["problems"].get<std::vector<std::string>>();
        if (is_assigned) {
            std::erase(problems, from);
        }
        std::ranges::replace(problems, from, to);
        file["assignments"][i]["problems"] = problems;
    }
    file["renamed"].push_back(
        {{"from", from}, {"to", to}, {"at", iso_time(time_now()) + " " + random_token(4)}});
}

void record_rename(const Course& course, const std::string& from, const std::string& to) try {
    const UniqueFd lock = lock_course_file(course);
    const Calendar calendar = read_calendar(course);
    if (const Assignment* assignment = calendar.of_problem(to)) {
        throw UserError(say("rename.assigned", to, assignment->id));
    }
    write_file(course.root() / problem::kCourseFile,
               edited_course_file(read_course_file(course),
                                  [&](CourseJson& file) { rename_in(file, from, to); }));
} catch (const JudgeError& error) {
    throw UserError(error.text());
}

}  // namespace judge::term
