#include "store/database.hpp"

namespace judge::store {

std::int64_t Rows::integer(int column) const {
    const SqlValue found = value(column);
    const auto* number = std::get_if<std::int64_t>(&found);
    return number != nullptr ? *number : 0;
}

double Rows::real(int column) const {
    const SqlValue found = value(column);
    const auto* number = std::get_if<double>(&found);
    return number != nullptr ? *number : static_cast<double>(integer(column));
}

std::string_view Rows::view(int column) const {
    const SqlValue found = value(column);
    const auto* text = std::get_if<std::string_view>(&found);
    const auto* blob = std::get_if<RawBytes>(&found);
    return text != nullptr ? *text : blob != nullptr ? blob->bytes : "";
}

Transaction::Transaction(std::shared_ptr<Database> database, Database::Mode mode)
    : database_(std::move(database)) {
    try {
        database_->begin(mode);
    } catch (...) {
        database_->roll_back_if_open();
        throw;
    }
}

}  // namespace judge::store
