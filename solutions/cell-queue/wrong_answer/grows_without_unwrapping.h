// Copies the ring as it lies, so cells that had wrapped round come out too soon.
// judge-passes: Basics Maze
#pragma once

#include <cstddef>
#include <stdexcept>

#include "cell.h"

class CellQueue {
public:
    ~CellQueue() { delete[] cells_; }

    bool empty() const { return size_ == 0; }
    size_t size() const { return size_; }

    void push(Cell cell) {
        if (size_ == capacity_) {
            grow();
        }
        cells_[(front_ + size_) % capacity_] = cell;
        ++size_;
    }

    Cell pop() {
        if (empty()) {
            throw std::out_of_range("the queue is empty");
        }
        const Cell cell = cells_[front_];
        front_ = (front_ + 1) % capacity_;
        --size_;
        return cell;
    }

private:
    void grow() {
        Cell* larger = new Cell[2 * capacity_];
        for (size_t i = 0; i < size_; ++i) {
            larger[i] = cells_[i];
        }
        delete[] cells_;
        cells_ = larger;
        capacity_ *= 2;
        front_ = 0;
    }

    size_t capacity_ = 4;
    Cell* cells_ = new Cell[capacity_];
    size_t front_ = 0;
    size_t size_ = 0;
};
