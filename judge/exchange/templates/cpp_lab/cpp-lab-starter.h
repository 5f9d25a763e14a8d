#pragma once

class Stack {
public:
    // TODO: write these three, and a destructor.
    bool empty() const { return true; }
    void push(int value) {}
    int pop() { return 0; }
};
