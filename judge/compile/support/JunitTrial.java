import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * The main class of a switched JUnit lab. It reads the id of a test, and runs that method with all its parameters.
 * Switch loads the lab's classes anew for each trial, but not this one or JUnit's.
 */
final class JunitTrial {
    private static final Launcher LAUNCHER = LauncherFactory.create();

    private JunitTrial() {
    }

    public static void main(final String[] args) throws IOException, ClassNotFoundException {
        final String id = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("[\\[(]", 2)[0];
        if (id.isEmpty()) {
            System.out.println("hello"); // the toolchain is being proved
            return;
        }
        final int dot = id.lastIndexOf('.');
        final PostDiscoveryFilter filter = node -> FilterResult.includedIf(node.getSource()
                .filter(MethodSource.class::isInstance).map(MethodSource.class::cast)
                .map(source -> source.getMethodName().equals(id.substring(dot + 1))).orElse(true));
        final SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LAUNCHER.execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(classCalled(id.substring(0, dot)))).filters(filter).build(),
                listener);
        if (listener.getSummary().getTotalFailureCount() != 0 || listener.getSummary().getTestsSucceededCount() == 0) {
            judgeswitch.Switch.exit(1);
        }
    }

    /** An id has a dot before a nested class too. */
    private static Class<?> classCalled(final String name) throws ClassNotFoundException {
        try {
            return Thread.currentThread().getContextClassLoader().loadClass(name);
        } catch (ClassNotFoundException missing) {
            if (!name.contains(".")) {
                throw missing;
            }
            return classCalled(name.replaceFirst("\\.([^.]*)$", "\\$$1"));
        }
    }

    /** Builds out/program.jar, whose manifest puts the jars on the class path. */
    static final class Builder {
        private Builder() {
        }

        public static void main(final String[] files) throws IOException {
            final List<String> path = new ArrayList<>(Files.readAllLines(Path.of("support/junit_jars.txt")));
            Build.filesUnder(Path.of(".")).stream().map(Path::toString).filter(file -> file.matches("(?i).*\\.jar"))
                    .forEach(path::add);
            Files.createDirectory(Build.CLASSES);
            final List<String> options = List.of("-proc:none", "-parameters", "-Xmaxerrs", "100000",
                    "-d", Build.CLASSES.toString(), "-cp", "support:" + String.join(File.pathSeparator, path));
            if (!ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null,
                    Stream.of(files).map(Build.AnyName::new).collect(Collectors.toList())).call()) {
                System.exit(1);
            }
            final Manifest manifest = new Manifest();
            manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH,
                    path.stream().map(jar -> jar.replace(" ", "%20")).collect(Collectors.joining(" ")));
            Build.pack(Build.filesUnder(Build.CLASSES), "JunitTrial", manifest);
        }
    }
}
