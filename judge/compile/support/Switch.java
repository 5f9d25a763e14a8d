package judgeswitch;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;

/** Profiles a switched program, or tries its edits. explain/switched_build.hpp gives the protocol. */
public final class Switch {
    /** The number of the edit that is on, or 0. */
    public static int edit;

    private static final int STOPPED_STATUS = 124;
    private static final Path TRIALS = Path.of("support/trials");
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final boolean[] IS_CHANGED = new boolean[(int) setting("JUDGE_SITES")];

    private static String mainClass;
    private static long stepsLeft;
    private static volatile boolean hasFailed;
    private static volatile boolean hasExited;
    private static long[] profile;
    private static int current;
    private static long since;
    private static long end;

    private Switch() {
    }

    /** Counts a step, and tells whether the edit changes this site. */
    public static boolean at(final int site) {
        if (profile != null) {
            chargeCurrentSite();
            current = 2 * site;
            ++profile[current];
            if (since - end > 0) {
                saveProfile();
                Runtime.getRuntime().halt(STOPPED_STATUS);
            }
        }
        if (--stepsLeft < 0 || hasExited) {
            throw new Ended();
        }
        return IS_CHANGED[site];
    }

    /** Makes a statement of any expression. */
    public static void use(final Object value) {
    }

    /** Stands in for System.exit. */
    public static void exit(final int status) {
        hasFailed |= status != 0;
        hasExited = true;
        throw new Ended();
    }

    public static void main(final String[] arguments) throws IOException, InterruptedException {
        try (JarInputStream jar = new JarInputStream(Files.newInputStream(Path.of("program.jar")))) {
            mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            for (JarEntry entry = jar.getNextJarEntry(); entry != null; entry = jar.getNextJarEntry()) {
                CLASSES.put(entry.getName().replaceAll("\\.class$", "").replace('/', '.'), jar.readAllBytes());
            }
        }
        if (Files.exists(TRIALS)) {
            runTrials();
            return;
        }
        profile = new long[2 * IS_CHANGED.length];
        since = System.nanoTime();
        end = since + setting("JUDGE_MILLISECONDS") * 1_000_000;
        runProgram(Long.MAX_VALUE);
        if (profile.length > 0) {
            chargeCurrentSite();
            saveProfile();
        }
        System.out.flush();
        System.exit(hasFailed ? 1 : 0);
    }

    private static long setting(final String name) {
        return Long.parseLong(System.getenv().getOrDefault(name, "0"));
    }

    private static void chargeCurrentSite() {
        final long time = System.nanoTime();
        profile[current + 1] += time - since;
        since = time;
    }

    private static void saveProfile() {
        final ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * profile.length).order(ByteOrder.nativeOrder());
        bytes.asLongBuffer().put(profile);
        try {
            Files.write(Path.of("out/profile"), bytes.array());
        } catch (IOException error) {
            hasFailed = true;
        }
    }

    private static void runTrials() throws IOException, InterruptedException {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        try (OutputStream outcomes = new FileOutputStream("out/outcomes")) {
            for (final String trial : Files.readAllLines(TRIALS)) {
                final String[] words = trial.split(" ");
                edit = Integer.parseInt(words[1]);
                Arrays.fill(IS_CHANGED, false);
                for (int i = 2; i < words.length; ++i) {
                    IS_CHANGED[Integer.parseInt(words[i])] = true;
                }
                final ByteArrayOutputStream output = new ByteArrayOutputStream();
                System.setIn(new ByteArrayInputStream(Files.readAllBytes(Path.of("support/input" + words[0]))));
                System.setOut(new PrintStream(output, false, StandardCharsets.UTF_8));
                runProgram(setting("JUDGE_STEPS"));
                if (stepsLeft < 0 || hasFailed || output.size() > setting("JUDGE_OUTPUT")) {
                    outcomes.write((stepsLeft < 0 ? "stopped\n" : "failed\n").getBytes(StandardCharsets.UTF_8));
                } else {
                    outcomes.write(Integer.toString(output.size()).concat("\n").getBytes(StandardCharsets.UTF_8));
                    output.writeTo(outcomes);
                }
            }
        }
    }

    /** With its classes loaded anew, so that no static field is left from the last trial. */
    private static void runProgram(final long steps) throws InterruptedException {
        stepsLeft = steps;
        hasFailed = false;
        hasExited = false;
        final ThreadGroup group = new ThreadGroup("trial") {
            @Override
            public void uncaughtException(final Thread thread, final Throwable error) {
                hasFailed |= !hasExited;
            }
        };
        final Thread[] threads = {new Thread(group, Switch::callMain, "main")};
        threads[0].start();
        do {
            threads[0].join();
        } while (group.enumerate(threads) > 0 && !threads[0].isDaemon());
    }

    private static void callMain() {
        try {
            final Method main = new ProgramLoader().loadClass(mainClass).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException error) {
            hasFailed |= !hasExited;
        } catch (ReflectiveOperationException error) {
            hasFailed = true;
        }
    }

    private static final class ProgramLoader extends ClassLoader {
        @Override
        protected Class<?> loadClass(final String name, final boolean resolve) throws ClassNotFoundException {
            final byte[] bytes = CLASSES.get(name);
            if (bytes == null) {
                return super.loadClass(name, resolve);
            }
            final Class<?> known = findLoadedClass(name);
            return known != null ? known : defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static final class Ended extends Error {
        private static final long serialVersionUID = 1;

        Ended() {
            super(null, null, false, false);
        }
    }
}
