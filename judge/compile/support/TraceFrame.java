package judgetrace;

import java.io.InputStream;
import java.util.Arrays;

/**
 * One call in progress. A traced program calls only this class. The hooks that return a boolean do so only to be
 * able to stand in an expression.
 */
public final class TraceFrame {
    static final Object UNSET = new Object();

    final String name;
    final Thread thread = Thread.currentThread();
    int site;
    boolean isFollowed;
    String ending = "void";
    Object result = UNSET;
    /** The variables in scope are the first `count`. A `case` can jump over one, which then has no name. */
    int count;
    String[] names = new String[4];
    Object[] values = new Object[4];
    boolean[] isAssigned = new boolean[4];
    TraceRecorder.Variables told;
    /** The site of a for-each loop that is about to look for its next item. */
    private int expected;

    static {
        TraceStart.prepare();
    }

    private TraceFrame(final int site, final String name) {
        this.site = site;
        this.name = name;
    }

    public static TraceFrame enter(final int site, final String name) {
        final TraceFrame frame = new TraceFrame(site, name);
        TraceRun.RUN.enter(frame);
        return frame;
    }

    /** Its static fields are globals from now on. */
    public static boolean announce(final boolean isTopLevel, final Class<?> type) {
        TraceRun.RUN.announce(isTopLevel, type);
        return true;
    }

    public static InputStream byLine(final InputStream source) {
        return TraceStreams.STREAMS.isInput(source) ? buffered(source) : source;
    }

    public static <T> T byLine(final T source) {
        return source;
    }

    /** The source is known to read System.in. */
    public static InputStream buffered(final InputStream source) {
        return new TraceStreams.ByLine(source);
    }

    /** For a process that ends without its shutdown hooks. */
    public static void finish() {
        TraceRun.RUN.finish(false);
    }

    public void leave() {
        if (isFollowed) {
            TraceRun.RUN.leave(this);
        }
    }

    public void thrown() {
        ending = "thrown";
        result = UNSET;
    }

    public void returns() {
        ending = "value";
    }

    public void returns(final Object value) {
        ending = "value";
        result = value;
    }

    public boolean line(final int next, final int variables) {
        if (isFollowed) {
            TraceRun.RUN.line(this, next);
        }
        expected = 0;
        keep(variables);
        return true;
    }

    /** The others have left their scope. */
    public void keep(final int variables) {
        while (count > variables) {
            names[--count] = null;
            values[count] = null;
        }
    }

    public boolean has(final int slot) {
        return slot < count;
    }

    public boolean declare(final int slot, final String variable) {
        return set(slot, variable, UNSET);
    }

    public boolean set(final int slot, final String variable, final Object value) {
        if (slot >= names.length) {
            names = Arrays.copyOf(names, 2 * slot);
            values = Arrays.copyOf(values, 2 * slot);
            isAssigned = Arrays.copyOf(isAssigned, 2 * slot);
        }
        names[slot] = variable;
        values[slot] = value;
        isAssigned[slot] = true;
        count = Math.max(count, slot + 1);
        return true;
    }

    /** A field was. */
    public boolean assigned(final String field) {
        if (isFollowed) {
            TraceRun.RUN.assigned(this, field);
        }
        return true;
    }

    public boolean test(final int place, final boolean outcome) {
        expected = 0;
        if (isFollowed) {
            TraceRun.RUN.test(this, place, outcome);
        }
        return outcome;
    }

    public void expect(final int loop) {
        expected = loop;
    }

    /** A `break` comes here too. */
    public void ended(final int loop) {
        if (expected == loop) {
            test(loop, false);
        }
    }

    public static boolean first(final boolean value, final boolean hook) {
        return value;
    }

    public static byte first(final byte value, final boolean hook) {
        return value;
    }

    public static short first(final short value, final boolean hook) {
        return value;
    }

    public static char first(final char value, final boolean hook) {
        return value;
    }

    public static int first(final int value, final boolean hook) {
        return value;
    }

    public static long first(final long value, final boolean hook) {
        return value;
    }

    public static float first(final float value, final boolean hook) {
        return value;
    }

    public static double first(final double value, final boolean hook) {
        return value;
    }

    public static <T> T first(final T value, final boolean hook) {
        return value;
    }
}
