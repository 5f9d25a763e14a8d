class IntStack {
    // TODO: write these three.
    boolean empty() {
        return true;
    }

    void push(int value) {
    }

    int pop() {
        return 0;
    }
}
