import java.io.IOException;
import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/**
 * Loads a lab so that the student's code cannot change what judges it. JUnit and the adapter become one module, which
 * the JVM closes to reflection. No class comes from a folder, since the student's code can write to those.
 */
final class JunitStart {
    static final String INDEX = "META-INF/lab.properties";
    static final String MODULE = "judgejunit";
    /** The system property that a helper method sets, if it is called though it did not compile. */
    static final String UNBUILT = "judge.unbuilt";

    private JunitStart() {
    }

    public static void main(final String[] args) throws IOException, ReflectiveOperationException {
        final Properties index = new Properties();
        try (InputStream in = ClassLoader.getSystemResourceAsStream(INDEX)) {
            index.load(in);
        }
        final ClassLoader folders = new URLClassLoader(urlsOf(index, "folders"), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(final String name) throws ClassNotFoundException {
                throw new ClassNotFoundException(name);
            }
        };
        final ClassLoader loader = new URLClassLoader(urlsOf(index, "jars"), folders);
        defineModule(index.getProperty("packages").split("\n"), loader);
        // Now, before program.jar can be overwritten. None of their code runs yet.
        for (final String name : index.getProperty("classes").split("\n")) {
            Class.forName(name, false, loader);
        }
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass(MODULE + ".JunitAdapter").getMethod("run", Properties.class).invoke(null, index);
    }

    private static URL[] urlsOf(final Properties index, final String key) throws IOException {
        final List<URL> urls = new ArrayList<>();
        for (final String path : index.getProperty(key).split("\n")) {
            urls.add(Path.of(path).toAbsolutePath().normalize().toUri().toURL());
        }
        return urls.toArray(new URL[0]);
    }

    private static void defineModule(final String[] packages, final ClassLoader loader) {
        final ModuleDescriptor.Builder builder =
                ModuleDescriptor.newModule(MODULE).uses("org.junit.jupiter.api.extension.Extension");
        List.of(packages).forEach(builder::exports);
        final ModuleReference reference = new ModuleReference(builder.build(), null) {
            @Override
            public ModuleReader open() {
                throw new UnsupportedOperationException("the class loader reads the jars itself");
            }
        };
        final ModuleFinder finder = new ModuleFinder() {
            @Override
            public Optional<ModuleReference> find(final String name) {
                return MODULE.equals(name) ? Optional.of(reference) : Optional.empty();
            }

            @Override
            public Set<ModuleReference> findAll() {
                return Set.of(reference);
            }
        };
        final ModuleLayer boot = ModuleLayer.boot();
        final Configuration graph = boot.configuration().resolve(finder, ModuleFinder.of(), Set.of(MODULE));
        final ModuleLayer.Controller controller = ModuleLayer.defineModules(graph, List.of(boot), name -> loader);
        final Module module = controller.layer().findModule(MODULE).orElseThrow();
        controller.addReads(module, loader.getUnnamedModule());
        boot.modules().forEach(other -> controller.addReads(module, other));
    }
}
