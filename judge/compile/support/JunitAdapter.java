package judgejunit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import judgejunit.JunitTests.Entry;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.vintage.engine.VintageTestEngine;

/** Lists or runs a lab's tests of JUnit 3, 4 and 5. Some are known only by running, so a list runs them too. */
public final class JunitAdapter implements TestExecutionListener {
    /** What JUnit itself may take between tests. */
    private static final double SPARE_SECONDS = 3;

    private final Properties index;
    private final JunitReport report = new JunitReport();
    private final JunitWatch watch = new JunitWatch();
    private final boolean isListing = report.wanted.isEmpty();
    private final JunitTests tests;
    private final Map<String, String> settings = new HashMap<>();
    private final Map<String, Object> jarStates = new HashMap<>();
    private final Set<String> pending = new LinkedHashSet<>(report.wanted.keySet());
    private final Set<String> failed = new HashSet<>();
    private final Set<String> listed = new HashSet<>();
    /** Passes that a tear-down may yet undo, with their times. A token that is written cannot be taken back. */
    private final Map<String, Long> held = new LinkedHashMap<>();
    private final ByteArrayOutputStream output = new ByteArrayOutputStream() {
        @Override
        public synchronized void write(final int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public synchronized void write(final byte[] bytes, final int start, final int length) {
            super.write(bytes, start, Math.min(length, JunitReport.MAX_VALUE - count));
        }
    };
    private TestPlan plan;
    private String current;
    private Set<Thread> threads;

    private JunitAdapter(final Properties index) throws IOException {
        this.index = index;
        tests = new JunitTests(index, report.wanted.keySet());
        index.getProperty("given jars").lines().forEach(jar -> jarStates.put(jar, stateOf(jar)));
        // Read once, now. Later the student's code could have written the file, or set a system property.
        try (InputStream in = getClass().getClassLoader().getResourceAsStream("junit-platform.properties")) {
            final Properties given = new Properties();
            given.load(in == null ? InputStream.nullInputStream() : in);
            given.forEach((key, value) -> settings.put(key.toString(), value.toString()));
        }
        settings.put("junit.jupiter.execution.parallel.enabled", "false");
    }

    public static void run(final Properties index) throws IOException, ClassNotFoundException {
        if (!Files.exists(JunitReport.REQUEST)) {
            launcherOf(new JupiterTestEngine(), new VintageTestEngine());
            System.out.println("hello");
            return;
        }
        final JunitAdapter adapter = new JunitAdapter(index);
        try {
            adapter.runAll();
        } catch (RuntimeException | Error thrown) {
            // Such as an OutOfMemoryError, at which Jupiter gives up.
            adapter.fail(Stream.ofNullable(adapter.current).collect(Collectors.toList()), thrown, false);
        } finally {
            finishTrace();
            // Neither a thread that is left nor a shutdown hook gets to run.
            Runtime.getRuntime().halt(0);
        }
    }

    /** Says whether the run is traced. Only then is the class on the boot class path. */
    private static boolean finishTrace() {
        try {
            Class.forName("judgetrace.TraceFrame", true, null).getMethod("finish").invoke(null);
            return true;
        } catch (ReflectiveOperationException absent) {
            return false;
        }
    }

    private void runAll() throws ClassNotFoundException {
        System.setOut(new PrintStream(output, true, UTF_8));
        System.setErr(new PrintStream(output, true, UTF_8));
        new Thread(watch, "watch").start();
        final List<Class<?>> classes = tests.classes();
        final Launcher vintage = launcherOf(new VintageTestEngine());
        runJupiter(classes);
        // One at a time, since finding JUnit 4's parameters can run the student's code.
        for (final Class<?> type : classes) {
            if (expect(JunitTests.rank(type) == 0 ? type.getName().replace('$', '.') + "." : "")) {
                plan = discover(vintage, List.of(DiscoverySelectors.selectClass(type)), true);
                vintage.execute(plan, this);
            }
        }
        if (isListing) {
            report.write("done", List.of());
        }
        List.copyOf(pending).forEach(id -> fail(id, List.of("kind=absent"), 0));
    }

    private void runJupiter(final List<Class<?>> classes) {
        final Launcher jupiter = launcherOf(new JupiterTestEngine());
        plan = discover(jupiter, classes.stream().map(DiscoverySelectors::selectClass).collect(Collectors.toList()),
                true);
        if (!isListing) {
            // Only by its id can one of a method's parameters be chosen.
            final List<DiscoverySelector> chosen = new ArrayList<>();
            for (final TestIdentifier node : plan.getDescendants(plan.getRoots().iterator().next())) {
                final Entry entry = tests.of(node.getUniqueIdObject());
                if (entry != null && node.isTest() && pending.contains(entry.id)) {
                    chosen.add(DiscoverySelectors.selectUniqueId(node.getUniqueIdObject()));
                } else if (entry != null && !node.isTest()) {
                    pending.stream().filter(id -> id.startsWith(entry.id + "["))
                            .map(id -> JunitTests.dynamic(node.getUniqueIdObject(), id.substring(entry.id.length())))
                            .forEach(id -> chosen.add(DiscoverySelectors.selectUniqueId(id)));
                }
            }
            plan = discover(jupiter, chosen, false);
        }
        jupiter.execute(plan, this);
    }

    private static Launcher launcherOf(final TestEngine... engines) {
        return LauncherFactory.create(LauncherConfig.builder().addTestEngines(engines)
                .enableTestEngineAutoRegistration(false).enableTestExecutionListenerAutoRegistration(false)
                .enablePostDiscoveryFilterAutoRegistration(false).enableLauncherSessionListenerAutoRegistration(false)
                .enableLauncherDiscoveryListenerAutoRegistration(false).build());
    }

    private TestPlan discover(final Launcher launcher, final List<DiscoverySelector> selectors, final boolean isNew) {
        final PostDiscoveryFilter filter = node -> {
            if (node.isRoot() && isNew) {
                tests.add(node);
            }
            final Entry entry = tests.of(node.getUniqueId());
            return FilterResult.includedIf(!node.isTest()
                    || entry != null && (isListing || pending.contains(entry.id) || isFaultOfClass(entry)));
        };
        return launcher.discover(LauncherDiscoveryRequestBuilder.request().selectors(selectors).filters(filter)
                .enableImplicitConfigurationParameters(false).configurationParameters(settings).build());
    }

    /** JUnit 4 makes a test of a class that it cannot start. */
    private static boolean isFaultOfClass(final Entry entry) {
        return entry.id.endsWith(".initializationError");
    }

    @Override
    public void dynamicTestRegistered(final TestIdentifier node) {
        tests.addDynamic(node);
    }

    @Override
    public void executionStarted(final TestIdentifier node) {
        final Entry entry = tests.of(node.getUniqueIdObject());
        if (!node.isTest()) {
            pendingUnder(node).stream().findFirst().ifPresent(this::expect);
        } else if (entry != null && pending.contains(entry.id)) {
            threads = Thread.getAllStackTraces().keySet();
            start(entry.id, 0);
        }
    }

    @Override
    public void executionSkipped(final TestIdentifier node, final String reason) {
        skip(node, reason);
    }

    @Override
    public void executionFinished(final TestIdentifier node, final TestExecutionResult result) {
        final Entry entry = tests.of(node.getUniqueIdObject());
        final Throwable thrown = result.getThrowable().orElse(new AssertionError());
        final boolean isGood = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL
                && !(node.isTest() && System.getProperty(JunitFailure.UNBUILT) != null);
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            skip(node, thrown.getMessage());
        } else if (!node.isTest() && !isGood) {
            // Each of a template's tests has had its own tear-down.
            fail(node.getUniqueIdObject().getLastSegment().getType().equals("test-template") ? pendingUnder(node)
                    : under(node, report.wanted.keySet()), thrown, false);
        } else if (node.isTest() && entry != null) {
            finish(entry, isGood ? null : thrown);
        }
        if (!index.containsKey("late tear-down") || node.getUniqueIdObject().getSegments().size() <= 2) {
            release();
        }
        output.reset();
        System.clearProperty(JunitFailure.UNBUILT);
        if (node.isTest() && entry != null) {
            expect(entry.suite + ".");
        }
    }

    private void finish(final Entry entry, final Throwable thrown) {
        if (isFaultOfClass(entry) && thrown != null) {
            fail(pending.stream().filter(id -> id.startsWith(entry.suite + ".")).collect(Collectors.toList()), thrown,
                    false);
        } else if (isListing) {
            list(entry, false);
        } else if (pending.contains(entry.id) && thrown != null) {
            fail(List.of(entry.id), thrown, true);
        } else if (pending.remove(entry.id)) {
            held.put(entry.id, watch.check());
        }
    }

    private void skip(final TestIdentifier node, final String reason) {
        if (isListing) {
            entriesUnder(node).forEach(entry -> list(entry, true));
        }
        for (final String id : under(node, report.wanted.keySet())) {
            fail(id, List.of("kind=skipped", "message=" + JunitReport.cut(Objects.toString(reason, ""), 2048)), 0);
        }
    }

    private void list(final Entry entry, final boolean isSkipped) {
        if (listed.add(entry.id)) {
            report.write(isSkipped ? "test\tskipped=1" : "test", List.of("id=" + entry.id, "suite=" + entry.suite,
                    "name=" + entry.name, "file=" + entry.file, "line=" + entry.lines[0],
                    "last_line=" + entry.lines[1]));
        }
    }

    private void fail(final List<String> ids, final Throwable thrown, final boolean isInTest) {
        final long cpu = isInTest ? watch.check() : 0;
        final List<String> fields = JunitFailure.fields(thrown, index);
        if (isListing) {
            report.write("broken", List.of("message=" + thrown));
        }
        fields.add("output=" + output.toString(UTF_8));
        ids.forEach(id -> fail(id, fields, cpu));
        // What a time-out leaves running, or a full heap, would cost later tests. The judge starts those afresh.
        if (isInTest && (thrown instanceof OutOfMemoryError || Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> !threads.contains(thread) && isBusy(thread)))) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void fail(final String id, final List<String> fields, final long cpu) {
        pending.remove(id);
        held.remove(id);
        if (failed.add(id)) {
            report.write("fail\tid=" + id + "\tcpu_us=" + cpu, fields);
        }
    }

    private static boolean isBusy(final Thread thread) {
        try {
            thread.join(50);
        } catch (InterruptedException interrupted) {
            return true;
        }
        return thread.getState() == Thread.State.RUNNABLE;
    }

    private void release() {
        // Their classes are loaded as they are needed, and the student's code can write to them.
        jarStates.forEach((jar, state) -> {
            if (!state.equals(stateOf(jar))) {
                List.copyOf(held.keySet()).forEach(id -> fail(id, List.of("kind=tampered", "name=" + jar), 0));
            }
        });
        held.forEach(report::pass);
        held.clear();
    }

    private static Object stateOf(final String file) {
        try {
            return Files.readAttributes(Path.of(file), "unix:ino,ctime,size");
        } catch (IOException error) {
            return "gone";
        }
    }

    /**
     * Starts the next test whose id begins so, if there is one. The student's code runs in constructors and in set-up
     * before JUnit says that a test has started, and if the process ends there the judge must know which test to try.
     */
    private boolean expect(final String prefix) {
        pending.stream().filter(id -> id.startsWith(prefix)).findFirst().ifPresent(id -> start(id, SPARE_SECONDS));
        return isListing || pending.stream().anyMatch(id -> id.startsWith(prefix));
    }

    private void start(final String id, final double spare) {
        if (!id.equals(current)) {
            report.write("start", List.of("id=" + id));
        }
        current = id;
        watch.restart(Double.parseDouble(report.wanted.get(id).getOrDefault("seconds", "Infinity")) + spare);
    }

    private List<Entry> entriesUnder(final TestIdentifier node) {
        return Stream.concat(Stream.of(node), plan.getDescendants(node).stream())
                .map(each -> tests.of(each.getUniqueIdObject())).filter(Objects::nonNull).collect(Collectors.toList());
    }

    private List<String> pendingUnder(final TestIdentifier node) {
        return under(node, pending);
    }

    /** Those of the ids that the node holds, or would if it had made its tests. */
    private List<String> under(final TestIdentifier node, final Set<String> ids) {
        final Set<String> own = entriesUnder(node).stream().map(entry -> entry.id).collect(Collectors.toSet());
        return ids.stream().filter(id -> {
            int end = id.length();
            while (end > 0 && !own.contains(id.substring(0, end))) {
                end = id.lastIndexOf('[', end - 1);
            }
            return end > 0;
        }).collect(Collectors.toList());
    }
}
