#pragma once

#include <exception>
#include <stdexcept>

#include "base/text.hpp"

namespace judge {

class Error : public std::runtime_error {
public:
    explicit Error(const Text& text) : std::runtime_error(text.english()), text_(text) {}
    const Text& text() const { return text_; }

private:
    Text text_;
};

// The call, or a file that the user gave, is wrong: exit status 2.
class UserError : public Error {
public:
    using Error::Error;
};

// The judge or the problem is at fault: JE, exit status 3. Any other std::exception means the
// same.
class JudgeError : public Error {
public:
    using Error::Error;
};

// Work was called off, by Ctrl-C or by a stop token. It is no std::exception, so that handlers
// that turn faults into JE let it through.
struct Interrupted {};

inline Text text_of(const std::exception& error) {
    const auto* ours = dynamic_cast<const Error*>(&error);
    return ours != nullptr ? ours->text() : Text(error.what());
}

}  // namespace judge
