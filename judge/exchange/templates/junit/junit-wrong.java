// It gives back the oldest value, as a queue does.
import java.util.ArrayDeque;
import java.util.Deque;

class IntStack {
    private final Deque<Integer> items = new ArrayDeque<>();

    boolean empty() {
        return items.isEmpty();
    }

    void push(int value) {
        items.addLast(value);
    }

    int pop() {
        return items.removeFirst();
    }
}
