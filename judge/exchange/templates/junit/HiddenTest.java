// Hidden tests have a file of their own, which no student gets.
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class HiddenTest {
    @Test
    void manyItemsComeBackInReverse() {
        IntStack stack = new IntStack();
        for (int value = 0; value < 1000; value++) {
            stack.push(value);
        }
        for (int value = 999; value >= 0; value--) {
            assertEquals(value, stack.pop());
        }
        assertTrue(stack.empty());
    }
}
