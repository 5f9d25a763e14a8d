import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Builds out/program.jar, whatever the files, the package and the main class are called. */
final class Build {
    static final Path CLASSES = Path.of(".classes");

    private Build() {
    }

    public static void main(final String[] files) throws IOException, ClassNotFoundException {
        final List<AnyName> sources = Stream.of(files).map(AnyName::new).collect(Collectors.toList());
        Files.createDirectory(CLASSES);
        final List<String> options = List.of("-proc:none", "-d", CLASSES.toString(),
                "-Xmaxerrs", System.getProperty("max.errors", "100"));
        final JavacTask task =
                (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, sources);
        final List<String> inFirstFile = new ArrayList<>();
        task.addTaskListener(new TaskListener() {
            @Override
            public void started(final TaskEvent event) {
                if (event.getKind() == TaskEvent.Kind.GENERATE && files[0].equals(event.getSourceFile().getName())) {
                    inFirstFile.add(event.getTypeElement().getQualifiedName().toString());
                }
            }
        });
        if (!task.call()) {
            System.exit(1);
        }
        final List<Path> classes = filesUnder(CLASSES);
        final List<Class<?>> entries = classesWithMain(classes);
        if (entries.isEmpty()) {
            System.err.println(files[0] + ": error: no class has public static void main(String[] args)");
            System.exit(1);
        }
        final List<String> preferred = List.of("Main", new File(files[0]).getName().replace(".java", ""));
        // A library's class may have a main() that tests it. The second sort decides first.
        entries.sort(Comparator.comparing(entry -> !inFirstFile.contains(entry.getName())));
        entries.sort(Comparator.comparing(entry -> -preferred.indexOf(entry.getSimpleName())));
        pack(classes, entries.get(0).getName());
    }

    static List<Path> filesUnder(final Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile).map(folder::relativize).sorted().collect(Collectors.toList());
        }
    }

    private static List<Class<?>> classesWithMain(final List<Path> classes)
            throws IOException, ClassNotFoundException {
        final ClassLoader loader = new URLClassLoader(new URL[] {CLASSES.toUri().toURL()}, null);
        final List<Class<?>> entries = new ArrayList<>();
        for (final Path file : classes) {
            final String name = file.toString().replaceAll("\\.class$", "").replace('/', '.');
            // Not initialised, so none of its code runs.
            final Class<?> type = Class.forName(name, false, loader);
            if (Stream.of(type.getDeclaredMethods()).anyMatch(method -> "main".equals(method.getName()))) {
                entries.add(type);
            }
        }
        return entries;
    }

    static void pack(final List<Path> classes, final String mainClass) throws IOException {
        pack(classes, mainClass, new Manifest());
    }

    static void pack(final List<Path> classes, final String mainClass, final Manifest manifest) throws IOException {
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass);
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(Path.of("out/program.jar")), manifest)) {
            for (final Path file : classes) {
                jar.putNextEntry(new JarEntry(file.toString()));
                Files.copy(CLASSES.resolve(file), jar);
            }
        }
    }

    /** A source file that need not be named after its public class, nor be valid UTF-8. */
    static final class AnyName extends SimpleJavaFileObject {
        private final String path;

        AnyName(final String file) {
            super(uriOf(file), Kind.SOURCE);
            path = file;
        }

        private static URI uriOf(final String file) {
            return Path.of(file).toUri();
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public boolean isNameCompatible(final String name, final Kind kind) {
            return !"module-info".equals(name) && !"package-info".equals(name);
        }

        @Override
        public CharSequence getCharContent(final boolean ignoreErrors) throws IOException {
            return new String(Files.readAllBytes(Path.of(path)), StandardCharsets.UTF_8);
        }
    }
}
