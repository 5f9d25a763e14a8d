import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** Puts the tracer's hooks into the student's files, and then has the class that the first argument names build. */
final class TraceBuild {
    private static final Path OWN = Path.of("support/files");
    private static final Path TRACER = Path.of("support/judgetrace");
    private static final Path JAR = Path.of("out/program.jar");

    private TraceBuild() {
    }

    public static void main(final String[] args) throws IOException, ReflectiveOperationException {
        if (Files.exists(OWN)) {
            addHooks(Files.readAllLines(OWN));
        }
        // For the boot class path. Every class loader sees that, and takes no identity hash to load from it.
        final Path folder = Files.createDirectories(Path.of("out/tracer/judgetrace"));
        for (final Path file : Build.filesUnder(TRACER)) {
            Files.copy(TRACER.resolve(file), folder.resolve(file));
        }
        Class.forName(args[0]).getMethod("main", String[].class)
                .invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
        storeManifest();
    }

    /** The JVM reads it twice, and uses up an identity hash each time that it must inflate it. See TraceStart. */
    private static void storeManifest() throws IOException {
        final byte[] packed = Files.readAllBytes(JAR);
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(packed));
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(JAR))) {
            for (ZipEntry old = in.getNextEntry(); old != null; old = in.getNextEntry()) {
                final byte[] content = in.readAllBytes();
                final ZipEntry entry = new ZipEntry(old.getName());
                if (JarFile.MANIFEST_NAME.equals(old.getName())) {
                    entry.setMethod(ZipEntry.STORED);
                    entry.setSize(content.length);
                    entry.setCrc(old.getCrc());
                }
                out.putNextEntry(entry);
                out.write(content);
            }
        }
    }

    private static void addHooks(final List<String> paths) throws IOException {
        final List<Build.AnyName> sources = new ArrayList<>();
        paths.forEach(path -> sources.add(new Build.AnyName(path)));
        final JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, null, List.of("-proc:none"), null, sources);
        final Iterable<? extends CompilationUnitTree> units = task.parse();
        final TraceNames names = new TraceNames(units);
        for (final CompilationUnitTree unit : units) {
            final String path = unit.getSourceFile().getName();
            final TraceText text = new TraceText(unit, Trees.instance(task).getSourcePositions());
            new TraceHooks(text, paths.indexOf(path), names).scan(unit, null);
            Files.delete(Path.of(path));
            Files.writeString(Path.of(path), text.edited());
        }
    }
}
