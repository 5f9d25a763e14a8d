#pragma once

#include "explain/clues/history.hpp"

namespace judge::explain::clues {

// What one step did to one item of a collection or a record.
struct Change {
    enum class Kind { kSet, kAdd, kRemove };

    Kind kind = Kind::kSet;
    size_t step = 0;
    History::Path path;                         // to the collection
    Object::Kind holder = Object::Kind::kList;  // its kind
    size_t item = 0;                            // where in it
    size_t size = 0;                            // its size before
    Value before;                               // what was replaced or removed
    Value after;                                // what was stored or added. Of a map, the key
    std::string content;                        // of what was added or removed

    ObjectId object() const { return path.objects.back(); }
};

// In the order of the steps. A step that rearranges or fills a whole collection gives none.
std::vector<Change> changes_in(const History& history);

}  // namespace judge::explain::clues
