import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Builds a JUnit lab into out/program.jar, with the adapter and an index of what only the sources can tell. */
final class JunitBuild {
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-parameters", "-Xmaxerrs", "10000", "-d", Build.CLASSES.toString());

    final Set<String> own = pathsIn("support/own");
    final Set<String> asked = pathsIn("support/asked");
    final Set<String> libraryClasses = new TreeSet<>();
    final Set<String> closedPackages = new TreeSet<>(Set.of(JunitStart.MODULE));
    final Set<Path> resourceFolders = new TreeSet<>(List.of(Path.of("."), Path.of("./resources")));
    final Properties index = new Properties();
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager manager = javac.getStandardFileManager(null, null, null);

    private JunitBuild() throws IOException {
    }

    public static void main(final String[] files) throws IOException {
        final JunitBuild build = new JunitBuild();
        build.findJars();
        Files.createDirectory(Build.CLASSES);
        // Of two classes with one name, javac blames the later.
        final List<String> errors = build.compile(Stream.of(files).map(file -> Path.of(file).normalize().toString())
                .sorted(Comparator.comparing(build.own::contains)).collect(Collectors.toList()));
        if (!errors.isEmpty()) {
            errors.forEach(System.err::println);
            System.exit(1);
        }
        build.pack();
    }

    private static Set<String> pathsIn(final String list) throws IOException {
        return Files.exists(Path.of(list)) ? Set.copyOf(Files.readAllLines(Path.of(list))) : Set.of();
    }

    private void findJars() throws IOException {
        final List<String> jars = Files.readAllLines(Path.of("support/junit_jars.txt"));
        useLibraries(jars);
        libraryClasses.stream().filter(name -> name.matches("(junit|org\\.(junit|hamcrest|opentest4j))\\..*"))
                .forEach(name -> closedPackages.add(name.substring(0, name.lastIndexOf('.'))));
        final List<String> given = Build.filesUnder(Path.of(".")).stream().map(Path::toString)
                .filter(file -> file.matches("(?i).*\\.jar") && !own.contains(file)).collect(Collectors.toList());
        index.put("packages", String.join("\n", closedPackages));
        index.put("given jars", String.join("\n", given));
        // The instructor's jars come last, so a copy of JUnit among them is not used.
        index.put("jars", String.join("\n", jars) + "\nprogram.jar\n" + String.join("\n", given));
        if (jars.addAll(given)) {
            useLibraries(jars);
        }
    }

    private void useLibraries(final List<String> jars) throws IOException {
        final StandardLocation path = StandardLocation.CLASS_PATH;
        // Only a traced build has that folder.
        manager.setLocationFromPaths(path, Stream.concat(jars.stream().map(Path::of),
                Stream.of(Path.of("out/tracer")).filter(Files::isDirectory)).collect(Collectors.toList()));
        manager.setLocation(StandardLocation.SOURCE_PATH, List.of());
        for (final JavaFileObject file : manager.list(path, "", Set.of(JavaFileObject.Kind.CLASS), true)) {
            libraryClasses.add(manager.inferBinaryName(path, file));
        }
    }

    /** Returns the errors. */
    private List<String> compile(final List<String> files) throws IOException {
        final DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        final JavacTask task = (JavacTask) javac.getTask(null, manager, said, OPTIONS, null,
                files.stream().map(Build.AnyName::new).collect(Collectors.toList()));
        final Iterable<? extends CompilationUnitTree> units = task.parse();
        final List<String> errors = new ArrayList<>();
        final List<Diagnostic<?>> moved = new ArrayList<>();
        if (errorsIn(said).isEmpty()) {
            task.analyze();
            boolean isEdited = false;
            for (final CompilationUnitTree unit : units) {
                final JunitScanner scanner = new JunitScanner(this, task, unit, errors);
                errorsIn(said).stream().filter(scanner::takeError).forEach(moved::add);
                scanner.scanClasses();
                isEdited |= scanner.applyEdits();
            }
            if (isEdited) {
                return compile(files);
            }
        }
        if (errors.isEmpty() && errorsIn(said).isEmpty()) {
            task.generate();
        }
        errorsIn(said).stream().filter(error -> !moved.contains(error)).forEach(error -> errors.add(error.toString()));
        return (errors.isEmpty() ? moved : errors).stream().map(Object::toString).distinct()
                .collect(Collectors.toList());
    }

    private static List<Diagnostic<?>> errorsIn(final DiagnosticCollector<JavaFileObject> said) {
        return said.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .collect(Collectors.toList());
    }

    private void pack() throws IOException {
        for (final Path file : Build.filesUnder(Path.of("support"))) {
            if (file.toString().matches("(JunitStart|" + JunitStart.MODULE + "/).*\\.class")) {
                Files.copy(Path.of("support").resolve(file), toPack(file.toString()));
            }
        }
        index.put("classes", Build.filesUnder(Build.CLASSES).stream()
                .map(file -> file.toString().replaceAll("\\.class$", "").replace('/', '.'))
                .filter(name -> !name.startsWith("JunitStart")).collect(Collectors.joining("\n")));
        index.put("folders", resourceFolders.stream().map(Path::toString).collect(Collectors.joining("\n")));
        try (OutputStream out = Files.newOutputStream(toPack(JunitStart.INDEX))) {
            index.store(out, null);
        }
        Build.pack(Build.filesUnder(Build.CLASSES), "JunitStart");
    }

    private static Path toPack(final String name) throws IOException {
        Files.createDirectories(Build.CLASSES.resolve(name).getParent());
        return Build.CLASSES.resolve(name);
    }
}
