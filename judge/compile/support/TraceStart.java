package judgetrace;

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
        TraceRun.RUN.stopAfter(time);
    }

    private static boolean link(final String name) {
        try {
            return Class.forName(name, true, null) != null;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
