// Each @Test is one of the problem's tests, and each class one of its groups.
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class BasicsTest {
    @Test
    void startsEmpty() {
        assertTrue(new IntStack().empty());
    }

    @Test
    void givesBackTheLastFirst() {
        IntStack stack = new IntStack();
        stack.push(1);
        stack.push(2);
        assertEquals(2, stack.pop());
        assertFalse(stack.empty());
    }
}
