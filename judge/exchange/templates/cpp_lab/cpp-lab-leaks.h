// It has no destructor, so what is left on the stack is never freed.
#pragma once

class Stack {
public:
    bool empty() const { return top_ == nullptr; }
    void push(int value) { top_ = new Node{value, top_}; }

    int pop() {
        const Node old = *top_;
        delete top_;
        top_ = old.below;
        return old.value;
    }

private:
    struct Node {
        int value;
        Node* below;
    };

    Node* top_ = nullptr;
};
