package judgeswitch;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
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
    private static String[] programArguments;
    private static volatile int exitStatus;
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
        exitStatus = hasExited ? exitStatus : status & 0xff;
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
        programArguments = arguments;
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
        System.exit(hasFailed ? 1 : exitStatus);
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
            Files.write(Path.of("support/out/profile"), bytes.array());
        } catch (IOException error) {
            hasFailed = true;
        }
    }

    private static void runTrials() throws IOException, InterruptedException {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        final boolean usesFiles = System.getenv("JUDGE_NAME") != null;
        final Map<File, byte[]> files = new HashMap<>();
        for (final File file : usesFiles ? filesIn(new File(".")) : List.<File>of()) {
            files.put(file, Files.readAllBytes(file.toPath()));
        }
        final String wanted = Files.readString(Path.of("support/wanted"));
        try (OutputStream outcomes = new FileOutputStream("support/out/outcomes")) {
            for (final String trial : Files.readAllLines(TRIALS)) {
                final String[] words = trial.split(" ");
                edit = Integer.parseInt(words[1]);
                Arrays.fill(IS_CHANGED, false);
                for (int i = 2; i < words.length; ++i) {
                    IS_CHANGED[Integer.parseInt(words[i])] = true;
                }
                final ByteArrayOutputStream output = new ByteArrayOutputStream();
                final byte[] input = Files.readAllBytes(Path.of("support/input".concat(words[0])));
                final TypedInput typed = new TypedInput(input, output);
                System.setIn(System.getenv("JUDGE_PROMPTS") != null ? typed : new ByteArrayInputStream(input));
                System.setOut(new PrintStream(output, false, StandardCharsets.UTF_8));
                runProgram(setting("JUDGE_STEPS"));
                outcomes.write(outcome(output, wanted.isEmpty() ? new String[0] : wanted.split("\0"), typed.pauses));
                if (usesFiles) {
                    restore(files);
                }
            }
        }
    }

    private static byte[] outcome(final ByteArrayOutputStream output, final String[] wanted, final CharSequence pauses)
            throws IOException {
        final long most = setting("JUDGE_OUTPUT");
        final StringBuilder head = new StringBuilder().append(exitStatus).append(' ').append(output.size());
        hasFailed |= output.size() > most;
        for (final String name : wanted) {
            final File file = new File(name);
            hasFailed |= file.length() > most;
            head.append(' ').append(file.isFile() ? file.length() : -1);
            if (file.isFile() && !hasFailed) {
                output.write(Files.readAllBytes(file.toPath()));
            }
        }
        if (stepsLeft < 0 || hasFailed) {
            return (stepsLeft < 0 ? "stopped\n" : "failed\n").getBytes(StandardCharsets.UTF_8);
        }
        final ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(head.append(pauses).append('\n').toString().getBytes(StandardCharsets.UTF_8));
        output.writeTo(whole);
        return whole.toByteArray();
    }

    private static List<File> filesIn(final File folder) {
        final List<File> found = new ArrayList<>();
        for (final File file : folder.listFiles()) {
            if (!file.isDirectory()) {
                found.add(file);
            } else if (!"./support".equals(file.getPath())) {
                found.addAll(filesIn(file));
            }
        }
        return found;
    }

    private static void restore(final Map<File, byte[]> files) throws IOException {
        for (final File file : filesIn(new File("."))) {
            if (!files.containsKey(file) || !Arrays.equals(files.get(file), Files.readAllBytes(file.toPath()))) {
                Files.delete(file.toPath());
            }
        }
        for (final Map.Entry<File, byte[]> file : files.entrySet()) {
            if (!file.getKey().exists()) {
                Files.write(file.getKey().toPath(), file.getValue());
            }
        }
    }

    /** With its classes loaded anew, so that no static field is left from the last trial. */
    private static void runProgram(final long steps) throws InterruptedException {
        stepsLeft = steps;
        hasFailed = false;
        hasExited = false;
        exitStatus = 0;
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
            final ClassLoader loader = new ProgramLoader();
            Thread.currentThread().setContextClassLoader(loader);
            start(loader.loadClass(mainClass));
        } catch (InvocationTargetException error) {
            hasFailed |= !hasExited;
        } catch (ReflectiveOperationException error) {
            hasFailed = true;
        }
    }

    /** Since Java 25, main need not be static, nor take arguments. One that takes them comes first. */
    private static void start(final Class<?> type) throws ReflectiveOperationException {
        Method main;
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException error) {
            main = type.getDeclaredMethod("main");
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            final Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {programArguments.clone()});
    }

    /** Hands out a line at a time, as the judge does, and notes how much was printed by then. */
    private static final class TypedInput extends InputStream {
        private final StringBuilder pauses = new StringBuilder();
        private final byte[] text;
        private final ByteArrayOutputStream output;
        private int at;
        private boolean isAtLineStart = true;

        TypedInput(final byte[] input, final ByteArrayOutputStream printed) {
            text = input;
            output = printed;
        }

        @Override
        public int read() {
            if (isAtLineStart) {
                pauses.append(' ').append(output.size());
            }
            final int next = at < text.length ? text[at++] & 0xff : -1;
            isAtLineStart = next == '\n';
            return next;
        }

        @Override
        public int read(final byte[] buffer, final int offset, final int size) {
            int count = 0;
            while (count < size && (count == 0 || !isAtLineStart)) {
                final int next = read();
                if (next < 0) {
                    return count == 0 ? -1 : count;
                }
                buffer[offset + count++] = (byte) next;
            }
            return count;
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
