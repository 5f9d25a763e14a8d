#pragma once

// A course's problem as a Kattis package. See "Export" in docs/packages.md.

#include "exchange/export/formats.hpp"

namespace judge::exchange {

std::vector<Text> write_kattis(const ExportRequest& request, ZipWriter& zip);
std::vector<Text> write_kattis_2025(const ExportRequest& request, ZipWriter& zip);
std::vector<Text> write_domjudge(const ExportRequest& request, ZipWriter& zip);

}  // namespace judge::exchange
