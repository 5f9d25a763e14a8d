package judgetrace;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * The tracer's own thread. HotSpot deals out identity hashes in one sequence for each thread, and a program may print
 * one or walk a HashSet by them. To link a class uses one up, so that is done here. The program's thread links only
 * this class and TraceFrame, and TraceBuild saves it two hashes elsewhere.
 */
final class TraceStart extends Thread {
    private static final String[] CLASSES = {"TraceRun", "TraceRun$Intrusion", "TraceRecorder",
        "TraceRecorder$Variables", "TraceHeap", "TraceHeap$Known", "TraceForm", "TraceStreams", "TraceStreams$ByLine"};
    private static final String[] FIELD_TYPES =
        {"Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double", "Object"};
    private static final long PAUSE = 50;
    private static final long MOST_PATIENCE = 5000;

    private volatile boolean isReady;

    private TraceStart() {
        super(null, null, "trace", 0, false);
    }

    static void prepare() {
        final TraceStart thread = new TraceStart();
        thread.setDaemon(true);
        thread.start();
        while (!thread.isReady && thread.isAlive()) {
            Thread.yield();
        }
    }

    @Override
    public void run() {
        for (final String name : CLASSES) {
            link("judgetrace." + name);
        }
        // What Field.get() needs, up to Java 21.
        link("jdk.internal.reflect.UnsafeFieldAccessorFactory");
        for (final String type : FIELD_TYPES) {
            for (final String kind : new String[] {"", "Static", "Qualified", "QualifiedStatic"}) {
                link("jdk.internal.reflect.Unsafe" + kind + type + "FieldAccessorImpl");
            }
        }
        final long time = TraceRun.RUN.begin();
        isReady = true;
        if (time == 0) {
            return;
        }
        try {
            waitOut(time);
            TraceRun.RUN.stop();
        } catch (InterruptedException woken) {
            interrupt();
        }
    }

    /** On a busy machine it takes longer. The CPU's clock is slow to load, so a short run does without it. */
    private static void waitOut(final long milliseconds) throws InterruptedException {
        final long before = TraceStreams.STREAMS.isLab ? cpuMilliseconds() : 0;
        sleep(milliseconds);
        for (long more = 0; more < MOST_PATIENCE && cpuMilliseconds() - before < milliseconds; more += PAUSE) {
            sleep(PAUSE);
        }
    }

    private static long cpuMilliseconds() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime() / 1_000_000;
    }

    private static boolean link(final String name) {
        try {
            return Class.forName(name, true, null) != null;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
