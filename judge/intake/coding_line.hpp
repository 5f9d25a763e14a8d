#pragma once

// A Python file may name its own encoding in a comment on its first or second line (PEP 263).

#include "intake/submission.hpp"

namespace judge::intake {

// By iconv's name. Empty if the file names none, or one that iconv does not know.
std::string own_encoding(const SubmittedFile& file);

// For text that is now UTF-8, whatever it was saved as: its coding line says so, where it matters.
SubmittedFile declared_as_utf8(SubmittedFile file);

}  // namespace judge::intake
