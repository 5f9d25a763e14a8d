#pragma once

#include "engine/result.hpp"

namespace judge {

// What a student may see on a server or in a graded report. Of a hidden group only the verdicts and
// the score are left, and its tests are named "group/#1" and so on. Of a JE only the verdict is
// left, since its details may quote any of the problem's files.
Result for_student(Result result);

// Whether for_student() took this test's details away.
bool is_redacted(const Result& result, const TestResult& test);

}  // namespace judge
