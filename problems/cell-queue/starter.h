#pragma once

#include <cstddef>
#include <stdexcept>

#include "cell.h"

class CellQueue {
public:
    // TODO: write these four, and a destructor.
    bool empty() const { return true; }
    size_t size() const { return 0; }
    void push(Cell cell) {}
    Cell pop() { return {0, 0}; }
};
