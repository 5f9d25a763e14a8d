#pragma once

// What the judge and a framework's adapter (in compile/support/) tell each other. A record is a
// line: a word, then key=value fields, with tabs between. A value has \\, \t and \n for those
// bytes.
//
// support/request, which the adapter deletes before any of the solution runs. Without one, it
// prints "hello".
//   own    path [extra]                       each of the student's files; extra if not asked for
//   list                                      or else, for each test to run:
//   run    id file line token [seconds]       past that CPU time, the adapter ends the process
//
// out/report
//   test   id suite name file line [last_line] [weight] [skipped]
//   broken message                            the tests cannot be listed
//   done                                      ends the list
//   start  id
//   pass   id token [cpu_us]                  the token is written nowhere else
//   fail   id kind [cpu_us file line message note name trace output] and the values
//
// A kind is assertion, error, missing, unbuilt, skipped, absent, tampered, memory or stack. The
// values are `expected` and `actual`; or `left`, `op` and `right`, with `left_text` and
// `right_text` from the source; or `left` with an `op` of true or false.

#include <map>
#include <string>
#include <vector>

#include "sandbox/request.hpp"

namespace judge::engine {

struct LabRecord {
    std::string word;
    std::map<std::string, std::string, std::less<>> fields;

    bool has(std::string_view key) const { return fields.contains(key); }
    // Empty if it is absent.
    std::string operator[](std::string_view key) const;
    // 0 if it is absent, or no number.
    size_t number(std::string_view key) const;
};

using LabRecords = std::vector<LabRecord>;

std::string text_of_records(const LabRecords& records);
// It takes any bytes. A last line that was cut short is left out.
LabRecords parse_records(std::string_view text);

// In place of any that it has.
void set_request(sandbox::Request& request, const LabRecords& records);
LabRecords report_of(const sandbox::Facts& facts);

}  // namespace judge::engine
