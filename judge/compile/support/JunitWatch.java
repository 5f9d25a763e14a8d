package judgejunit;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;

/** Times a test, and ends the process when it takes too long. The judge then runs that test alone. */
final class JunitWatch implements Runnable {
    private static final double SECOND = 1e9;
    private static final long PAUSE = 20_000_000;

    private final OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    private long cpu;
    private long clock;
    private double limit = Double.POSITIVE_INFINITY;

    synchronized void restart(final double seconds) {
        cpu = system.getProcessCpuTime();
        clock = System.nanoTime();
        limit = seconds * SECOND;
    }

    /** Returns the CPU time so far, in microseconds. */
    synchronized long check() {
        final long used = system.getProcessCpuTime() - cpu;
        if (used > limit || System.nanoTime() - clock > 2 * limit + SECOND) {
            Runtime.getRuntime().halt(1);
        }
        return used / 1000;
    }

    @Override
    public void run() {
        while (true) {
            Thread.interrupted();
            LockSupport.parkNanos(PAUSE);
            check();
        }
    }
}
