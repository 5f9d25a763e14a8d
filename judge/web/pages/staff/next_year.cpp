#include "exchange/scaffold/course_copy.hpp"
#include "problem/unpacked.hpp"
#include "web/handlers.hpp"

namespace judge::web::handlers {
namespace {

// The zip is held in memory.
constexpr Bytes kLargestCourseDownload = 256 * kMiB;

}  // namespace

HttpResponse copy_course(RequestContext& context) {
    const std::optional<Id> days = parse_id(context.trimmed_field("days"));
    if (!days || *days > term::kMostShiftDays) {
        throw UserError(say("copy.bad_days", term::kMostShiftDays));
    }
    const exchange::CourseCopy copy(context.site.judging.course(), static_cast<int>(*days));
    if (copy.size() > kLargestCourseDownload) {
        throw UserError(say("copy.too_big", format_size(kLargestCourseDownload)));
    }
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    copy.write_zip(*scratch / "zip", "course");
    return download("course.zip", "application/zip", open_file(*scratch / "zip", kGiB).text());
}

}  // namespace judge::web::handlers
