package judgetrace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Counts a program's steps, and ends its trace. explain/trace/recording.hpp gives the protocol.
 *
 * <p>For the reason that TraceStart gives, this package has no lambda and no regular expression, and hashes no class
 * and none of the program's objects.
 */
final class TraceRun {
    static final int LINE_BITS = 20;
    static final TraceRun RUN = new TraceRun();

    private static final int MOST_DEPTH = 5000;
    private static final int STEPS_PER_CHECK = 4096;
    private static final long WAIT_MILLISECONDS = 300;

    private final String window = System.getenv("JUDGE_TRACE");
    private final List<TraceFrame> calls = new ArrayList<>();
    /** Threads that ran beside the one that is followed. */
    private final List<Thread> strangers = new ArrayList<>();
    /** By file, and then for each line: its steps, and how often its condition held and failed. */
    private long[][] counts = {};
    private TraceRecorder recorder;
    private TraceFrame top;
    private long steps;
    private long mostSteps;
    private long mostOutput;
    /** The steps before it are only counted. */
    private long nextCheck;
    private boolean isOn = true;
    private boolean isLooking;
    private boolean isOver = window == null;

    /** Ends a method of the student's that the library has called on the tracer's account, before it does anything. */
    static final class Intrusion extends Error {
        private static final long serialVersionUID = 1;

        Intrusion() {
            super(null, null, false, false);
        }
    }

    private static long setting(final String name) {
        return Long.parseLong(System.getenv(name));
    }

    /** Returns the time that the program has, in milliseconds. */
    synchronized long begin() {
        if (isOver) {
            return 0;
        }
        mostSteps = setting("JUDGE_STEPS");
        mostOutput = setting("JUDGE_OUTPUT");
        recorder = new TraceRecorder(calls, window);
        Runtime.getRuntime().addShutdownHook(new Thread("trace end") {
            @Override
            public void run() {
                finish(false);
            }
        });
        return setting("JUDGE_MILLISECONDS");
    }

    private void pause() {
        final boolean isInterrupted = Thread.interrupted();
        try {
            wait(1);
        } catch (InterruptedException woken) {
            Thread.currentThread().interrupt();
        }
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void announce(final boolean isTopLevel, final Class<?> type) {
        if (!isOver) {
            recorder.addGlobals(isTopLevel, type);
        }
    }

    /** A thread is followed once the one before it has returned, or waits. */
    private boolean takesTurn(final Thread thread) {
        for (int i = 0; i < strangers.size(); ++i) {
            if (strangers.get(i) == thread) {
                return false;
            }
        }
        for (int waited = 0; waited < WAIT_MILLISECONDS && !isOver; ++waited) {
            if (top == null || top.thread.getState() == Thread.State.WAITING) {
                return true;
            }
            pause();
        }
        strangers.add(thread);
        return false;
    }

    /** Whether it is the innermost call, perhaps after another thread has returned. */
    private boolean isInnermost(final TraceFrame frame) {
        for (int waited = 0; top != frame && top != null && top.thread != frame.thread
                && waited < WAIT_MILLISECONDS; ++waited) {
            pause();
        }
        if (top != frame && top != null && top.thread != frame.thread) {
            strangers.add(top.thread);
        }
        while (top != frame && top != null && frame.isFollowed && !isOver) {
            close();
        }
        return top == frame && !isOver;
    }

    synchronized void enter(final TraceFrame frame) {
        if (isLooking) {
            throw new Intrusion();
        }
        if (isOver) {
            return;
        }
        if ((top == null || top.thread != frame.thread) && !takesTurn(frame.thread)) {
            return;
        }
        if ((steps >= nextCheck || calls.size() >= MOST_DEPTH) && check()) {
            recorder.tellStep(frame.site, frame.name);
        }
        if (top == null) {
            recorder.streams.startCopying();
        }
        ++steps;
        count(frame.site, 0);
        calls.add(frame);
        top = frame;
        frame.isFollowed = true;
    }

    synchronized void line(final TraceFrame frame, final int site) {
        if (isInnermost(frame)) {
            if (steps >= nextCheck && check()) {
                recorder.tellStep(site, null);
            }
            ++steps;
            count(site, 0);
            frame.site = site;
        }
    }

    synchronized void test(final TraceFrame frame, final int site, final boolean outcome) {
        if (isInnermost(frame)) {
            count(site, outcome ? 1 : 2);
            if (isOn) {
                recorder.tellTest(outcome);
            }
        }
    }

    synchronized void assigned(final TraceFrame frame, final String field) {
        if (isOn && top == frame) {
            recorder.assigned(frame, field);
        }
    }

    synchronized void leave(final TraceFrame frame) {
        if (isInnermost(frame)) {
            close();
        }
    }

    private void close() {
        if (isOn) {
            isLooking = true;
            try {
                recorder.tellReturn(top);
            } finally {
                isLooking = false;
            }
        }
        calls.remove(calls.size() - 1).isFollowed = false;
        top = calls.isEmpty() ? null : calls.get(calls.size() - 1);
        if (top == null) {
            recorder.streams.stopCopying();
        }
    }

    private void count(final int site, final int kind) {
        final int file = site >> LINE_BITS;
        final int place = 3 * (site - (file << LINE_BITS)) + kind;
        if (file >= counts.length) {
            counts = Arrays.copyOf(counts, file + 1);
        }
        if (counts[file] == null || place >= counts[file].length) {
            counts[file] = Arrays.copyOf(counts[file] == null ? new long[0] : counts[file], 3 * (place + 1));
        }
        ++counts[file][place];
    }

    /** Before a step. Says whether it is recorded. */
    private boolean check() {
        if (steps >= mostSteps || calls.size() >= MOST_DEPTH || steps % STEPS_PER_CHECK == 0
                && !recorder.streams.isOutputClosed() && recorder.streams.bytesWritten() > mostOutput) {
            stop();
        }
        if (isOn || steps == recorder.tail) {
            isLooking = true;
            try {
                isOn = recorder.wants(steps, isOn);
            } finally {
                isLooking = false; // The program may catch an OutOfMemoryError, and go on.
            }
        }
        nextCheck = isOn ? steps + 1 : Math.min(steps - steps % STEPS_PER_CHECK + STEPS_PER_CHECK,
                Math.min(mostSteps, recorder.tail > steps ? recorder.tail : mostSteps));
        return isOn;
    }

    synchronized void stop() {
        if (!isOver) {
            finish(true);
            Runtime.getRuntime().halt(0);
        }
    }

    synchronized void finish(final boolean isStopped) {
        if (!isOver) {
            isOver = true;
            isLooking = true;
            recorder.tellEnd(isOn && steps != 0, counts, steps, isStopped);
            isLooking = false;
        }
    }
}
