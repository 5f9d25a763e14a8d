// What the C++ adapters share: the protocol of engine/lab/records.hpp, and main(). All of it is
// private to the adapter's unit, so that a solution cannot link to it.

#include <cxxabi.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <typeinfo>

namespace {

using Fields = std::map<std::string, std::string>;

// Each adapter defines these.
void list_tests();
void run_test(int argc, char** argv);
// Whether the framework takes this exception as the end of a test that has already failed.
bool ends_a_test(const std::type_info& exception);

constexpr size_t kLongestValue = 16 << 10;

std::array<char, 64 << 10> request;
std::array<char, 128> masked_token;
size_t token_size = 0;
long first_process = 0;
long report_file = -1;
Fields wanted;         // the test to run
Fields first_failure;  // kept until the test's end, since the framework may allow it
bool was_cut_short = false;

char mask_at(size_t at) {
    return reinterpret_cast<const char*>(getauxval(AT_RANDOM))[at % 16];  // NOLINT
}

// By syscall(), as a beginner's global may well be called `read` or `open`.
void take_request(int /*argc*/, char** /*argv*/, char** /*environment*/) {
    const long file = syscall(SYS_openat, AT_FDCWD, "support/request", O_RDONLY);
    if (file < 0) {
        return;
    }
    syscall(SYS_read, file, request.data(), request.size() - 1);
    syscall(SYS_close, file);
    syscall(SYS_unlinkat, AT_FDCWD, "support/request", 0);
    first_process = syscall(SYS_getpid);
    report_file = syscall(SYS_openat, AT_FDCWD, "out/report",
                          O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    char* token = std::strstr(request.data(), "\ttoken=");
    for (token = token != nullptr ? token + std::strlen("\ttoken=") : nullptr;
         token != nullptr && *token > ' ' && token_size < masked_token.size(); ++token) {
        masked_token[token_size] = static_cast<char>(*token ^ mask_at(token_size));
        ++token_size;
        *token = 'x';
    }
}

// Ahead of every constructor, whatever its priority.
__attribute__((section(".preinit_array"), used)) auto* const kTakeRequest = take_request;

// The fields of the request's last record.
Fields read_request() {
    std::string_view line = request.data();
    line.remove_suffix(1);
    line.remove_prefix(line.rfind('\n') + 1);
    Fields fields;
    std::string key;
    std::string* value = &fields["word"];
    for (size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '\t') {
            const size_t sign = line.find('=', at);
            value = &fields[std::string(line.substr(at + 1, sign - at - 1))];
            at = sign;
        } else if (line[at] == '\\') {
            const char next = line[++at];
            *value += next == 't' ? '\t' : next == 'n' ? '\n' : next;
        } else {
            *value += line[at];
        }
    }
    return fields;
}

void report(std::string line, const Fields& fields = {}) {
    for (const auto& [key, value] : fields) {
        line += "\t" + key + "=";
        for (const char c : std::string_view(value).substr(0, kLongestValue)) {
            line += c == '\\' ? "\\\\" : c == '\t' ? "\\t" : c == '\n' ? "\\n" : std::string(1, c);
        }
    }
    line += '\n';
    syscall(SYS_write, report_file, line.data(), line.size());
}

Fields place_of(const char* file, size_t line) {
    return {{"file", file != nullptr ? file : ""}, {"line", std::to_string(line)}};
}

// A student's own test may have the same name.
[[maybe_unused]] bool is_wanted(const std::string& id, std::string_view file, size_t line) {
    return id == wanted["id"] && file.ends_with(wanted["file"]) &&
           std::to_string(line) == wanted["line"];
}

void note_failure(const char* kind, Fields fields) {
    if (first_failure.empty()) {
        first_failure = std::move(fields);
        first_failure["kind"] = kind;
    }
}

void note_exception(const std::string& what, Fields fields) {
    fields["message"] = what;
    note_failure(what == "std::bad_alloc" ? "memory" : "error", std::move(fields));
}

void report_failure(Fields fields) {
    fields["id"] = wanted["id"];
    report("fail", fields);
}

void report_end(bool has_passed) {
    if (syscall(SYS_getpid) != first_process) {
        _exit(0);  // a solution's child must not try the test with another answer
    }
    if (has_passed && (!was_cut_short || !first_failure.empty())) {
        std::string token;
        for (size_t at = 0; at < token_size; ++at) {
            token += static_cast<char>(masked_token[at] ^ mask_at(at));
        }
        report("pass", {{"id", wanted["id"]}, {"token", token}});
    } else {
        note_failure(has_passed ? "skipped" : "assertion", {});
        report_failure(first_failure);
    }
}

// Where `sign` stands outside all brackets and quotes, if it does so just once.
size_t only_place_of(std::string_view sign, std::string_view text) {
    size_t found = std::string_view::npos;
    int depth = 0;
    char quote = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (quote != 0) {
            quote = c == quote ? '\0' : quote;
            at += c == '\\' ? 1 : 0;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (depth == 0 && text.substr(at).starts_with(sign)) {
            if (found != std::string_view::npos) {
                return std::string_view::npos;
            }
            found = at;
        } else {
            depth += c == '(' || c == '{' || c == '['   ? 1
                     : c == ')' || c == '}' || c == ']' ? -1
                                                        : 0;
        }
    }
    return found;
}

// Of an expression such as "f(1) == 2", and of its values, "3 == 2".
[[maybe_unused]] void add_sides(Fields& fields, const std::string& text,
                                const std::string& values) {
    for (const std::string op : {"==", "!=", "<=", ">=", "<", ">"}) {
        for (const std::string& sign : {" " + op + " ", "\n" + op + "\n"}) {
            const size_t in_text = only_place_of(op, text);
            const size_t in_values = only_place_of(sign, values);
            if (in_text != std::string::npos && in_values != std::string::npos) {
                fields.merge(Fields{{"left_text", text.substr(0, in_text)},
                                    {"left", values.substr(0, in_values)},
                                    {"op", op},
                                    {"right_text", text.substr(in_text + op.size())},
                                    {"right", values.substr(in_values + sign.size())}});
                return;
            }
        }
    }
    fields.merge(Fields{{"left_text", text}, {"left", values}, {"op", "true"}});
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,misc-definitions-in-headers): the linker's names
extern "C" {

// lab_build.sh makes each function that is never defined call this.
void judge_missing(const char* name) {
    wanted = read_request();  // a global's constructor may be what called it
    report_failure({{"kind", "missing"}, {"name", name}});
    _exit(0);
}

void* __real___cxa_begin_catch(void* exception);

// A solution could end a test by throwing what the framework throws after a failure.
void* __wrap___cxa_begin_catch(void* exception) {
    void* caught = __real___cxa_begin_catch(exception);
    const std::type_info* type = abi::__cxa_current_exception_type();
    was_cut_short = was_cut_short || (type != nullptr && ends_a_test(*type));
    return caught;
}
}

int main(int argc, char** argv) {
    if (request.front() == 0 && argc == 1) {
        std::puts("hello");  // the toolchain is being proved
        return 0;
    }
    wanted = request.front() != 0 ? read_request() : Fields();
    if (wanted["word"] == "list") {
        list_tests();
        report("done");
    } else {
        report("start", {{"id", wanted["id"]}});
        run_test(argc, argv);
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming,misc-definitions-in-headers)
