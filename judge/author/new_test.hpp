#pragma once

#include "author/test_names.hpp"
#include "base/json.hpp"
#include "engine/test_case.hpp"

namespace judge::author {

// A test as its author gave it.
struct NewTest {
    NamedBlob input;                  // as a person saved it; the name is for messages
    std::optional<NamedBlob> answer;  // if absent, the reference solution's output
    Naming naming;
    engine::TestCase run;            // all but its input and its answer
    Json settings = Json::object();  // the keys of NAME.json, such as "title"
    // The status and the files that `run` expects are the author's, and not to be recorded.
    bool is_stated = false;
    // The author's files that an argument names, and that the run is not given.
    std::vector<std::string> ungiven_files;
};

}  // namespace judge::author
