import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.FileObject;

/** Reads one file of a lab as javac sees it: where its classes and methods are, and whose code its names lead to. */
final class JunitScanner extends TreePathScanner<Void, Void> {
    /** With one of these, a test's tear-down can fail after JUnit has said that the test passed. */
    private static final Set<String> LATE_TEAR_DOWN = Set.of("AfterAll", "AfterClass", "AfterParam", "ClassRule",
            "ExtendWith", "RegisterExtension", "TestFactory", "TestSetup");

    private final JunitBuild build;
    private final JavacTask task;
    private final Trees trees;
    private final Elements elements;
    private final CompilationUnitTree unit;
    private final List<String> errors;
    private final String file;
    private final String packageFolder;
    private final boolean isOwn;
    private final Map<String, ImportTree> failedImports = new HashMap<>();
    /** Code to put in place of parts that do not compile, from the file's end to its start. */
    private final Map<Tree, String> edits = new TreeMap<>(Comparator.comparing(tree -> -startOf(tree)));

    JunitScanner(final JunitBuild build, final JavacTask task, final CompilationUnitTree unit,
            final List<String> errors) {
        this.build = build;
        this.task = task;
        this.unit = unit;
        this.errors = errors;
        trees = Trees.instance(task);
        elements = task.getElements();
        file = unit.getSourceFile().getName();
        packageFolder = unit.getPackageName() == null ? "" : unit.getPackageName().toString().replace('.', '/') + "/";
        isOwn = build.own.contains(file);
    }

    /**
     * What the student lacks should cost only the tests that use it. So an import's error is said where the name is
     * used, and a helper method's when it is called. False for any other error.
     */
    boolean takeError(final Diagnostic<?> error) {
        if (isOwn || !(error.getSource() instanceof FileObject)
                || !file.equals(((FileObject) error.getSource()).getName())) {
            return false;
        }
        for (final ImportTree line : unit.getImports()) {
            if (holds(line, error)) {
                failedImports.put(imported(line).getIdentifier().toString(), line);
                edits.put(line, "");
                return true;
            }
        }
        final String words = file + ":" + error.getLineNumber() + ": error: " + error.getMessage(Locale.ROOT);
        final String thrown = "{ java.lang.System.setProperty(\"" + JunitStart.UNBUILT + "\", "
                + elements.getConstantExpression(words) + "); throw new java.lang.LinkageError(); }";
        return unit.getTypeDecls().stream().flatMap(JunitScanner::helpersIn).filter(body -> holds(body, error))
                .peek(body -> edits.putIfAbsent(body, thrown)).findAny().isPresent();
    }

    private static Stream<Tree> helpersIn(final Tree tree) {
        if (tree instanceof ClassTree) {
            return ((ClassTree) tree).getMembers().stream().flatMap(JunitScanner::helpersIn);
        }
        final MethodTree method = tree instanceof MethodTree ? (MethodTree) tree : null;
        return method == null || method.getReturnType() == null || method.getName().toString().startsWith("test")
                || method.getModifiers().getAnnotations().stream().anyMatch(each -> each.getAnnotationType().toString()
                        .contains("Test")) ? Stream.empty() : Stream.ofNullable(method.getBody());
    }

    /** True if the file has changed. Its lines keep their numbers. */
    boolean applyEdits() throws IOException {
        final String old = unit.getSourceFile().getCharContent(true).toString();
        final StringBuilder text = new StringBuilder(old);
        edits.forEach((tree, code) -> text.replace(startOf(tree), endOf(tree),
                code + old.substring(startOf(tree), endOf(tree)).replaceAll("[^\n]", "")));
        Files.writeString(Path.of(file), text);
        return !old.contentEquals(text);
    }

    void scanClasses() {
        unit.getTypeDecls().forEach(type -> scan(new TreePath(new TreePath(unit), type), null));
        final String folder = "./" + file.substring(0, file.lastIndexOf('/') + 1);
        if (folder.endsWith("/" + packageFolder)) {
            final Path root = Path.of(folder.substring(0, folder.length() - packageFolder.length()));
            build.resourceFolders.add(root);
            build.resourceFolders.add(root.getParent() == null ? root : root.resolveSibling("resources"));
        }
    }

    @Override
    public Void visitClass(final ClassTree tree, final Void unused) {
        final TypeElement type = (TypeElement) trees.getElement(getCurrentPath());
        if (type != null) {
            final String name = elements.getBinaryName(type).toString();
            build.index.put((isOwn ? "own " : "class ") + name, file);
            final boolean replaces = !packageFolder.isEmpty() && build.libraryClasses.contains(name) && !isAsked(type);
            if (isOwn && (replaces || name.matches("JunitStart(\\$.*)?")
                    || build.closedPackages.contains(elements.getPackageOf(type).toString()))) {
                fail(getCurrentPath(), "the name " + name + " belongs to a library of the tests");
            }
        }
        return super.visitClass(tree, unused);
    }

    @Override
    public Void visitMethod(final MethodTree tree, final Void unused) {
        final ExecutableElement method = (ExecutableElement) trees.getElement(getCurrentPath());
        if (!isOwn && method != null && endOf(tree) > 0) {
            final String parameters = method.getParameters().stream()
                    .map(each -> task.getTypes().erasure(each.asType()).toString().replace("...", "[]"))
                    .map(type -> type.replaceAll("@\\S+ |\\s", "").replaceAll(".*\\.", ""))
                    .collect(Collectors.joining(",", "(", ")"));
            build.index.put(elements.getBinaryName((TypeElement) method.getEnclosingElement()) + "."
                    + tree.getName() + parameters, lineOf(startOf(tree)) + " " + lineOf(endOf(tree) - 1));
        }
        return super.visitMethod(tree, unused);
    }

    @Override
    public Void visitMemberSelect(final MemberSelectTree tree, final Void unused) {
        noteTearDown(tree.getIdentifier().toString());
        return super.visitMemberSelect(tree, unused);
    }

    @Override
    public Void visitIdentifier(final IdentifierTree tree, final Void unused) {
        final String name = tree.getName().toString();
        noteTearDown(name);
        if (failedImports.containsKey(name)) {
            edits.remove(failedImports.get(name));
        }
        final Element meant = isOwn ? null : trees.getElement(getCurrentPath());
        if (meant == null || meant.asType().getKind() == TypeKind.ERROR) {
            return null;
        }
        if (isStudents(meant)) {
            final String hidden = isAsked(meant) ? null : hiddenBy(meant, name);
            if (hidden != null) {
                fail(trees.getPath(meant), "this " + name + " hides " + hidden + " from the tests; rename it");
            }
        } else if (meant instanceof TypeElement && trees.getPath(meant) == null && isWantedFromStudent(name)) {
            // The tests would run on java.util.ArrayDeque, say, and pass.
            fail(getCurrentPath(), "cannot find symbol\n  symbol:   class " + name);
        }
        return null;
    }

    private void noteTearDown(final String name) {
        if (!isOwn && LATE_TEAR_DOWN.contains(name)) {
            build.index.put("late tear-down", name);
        }
    }

    private boolean isWantedFromStudent(final String name) {
        final String path = "/" + packageFolder + name + ".java";
        return failedImports.containsKey(name)
                || build.asked.stream().anyMatch(each -> ("/" + each).endsWith(path) || each.equals(name + ".java"))
                && unit.getImports().stream().noneMatch(line -> imported(line).getIdentifier().contentEquals(name));
    }

    /** What the name would mean here, were it not for the student's. Null if nothing. */
    private String hiddenBy(final Element meant, final String name) {
        final List<String> scopes = new ArrayList<>(List.of("java.lang"));
        for (final ImportTree line : unit.getImports()) {
            final String last = imported(line).getIdentifier().toString();
            if (last.equals(name) && !line.isStatic()) {
                return null;
            } else if (last.equals(name) || "*".equals(last)) {
                scopes.add(imported(line).getExpression().toString());
            }
        }
        for (final String scope : scopes) {
            final TypeElement owner = elements.getTypeElement(name.startsWith("assert") ? scope : scope + "." + name);
            if (owner != null && !isStudents(owner) && (!name.startsWith("assert") || elements.getAllMembers(owner)
                    .stream().anyMatch(member -> member.getSimpleName().contentEquals(name)))) {
                return scope + "." + name;
            }
        }
        if (meant instanceof TypeElement && build.libraryClasses.contains(meant.toString())) {
            return "a library's " + meant;
        }
        final boolean isPackage = getCurrentPath().getParentPath().getLeaf() instanceof MemberSelectTree
                && elements.getPackageElement(getCurrentPath().getParentPath().getLeaf().toString()) != null;
        return isPackage ? "the package " + getCurrentPath().getParentPath().getLeaf() : null;
    }

    private boolean isStudents(final Element element) {
        final Element outer = element.getEnclosingElement();
        if (outer != null && outer != elements.getPackageOf(element) && element != elements.getPackageOf(element)) {
            return isStudents(outer);
        }
        final TreePath path = element instanceof TypeElement ? trees.getPath(element) : null;
        return path != null && build.own.contains(path.getCompilationUnit().getSourceFile().getName());
    }

    /** Whether the problem asks for a file of this class's name. */
    private boolean isAsked(final Element type) {
        return build.asked.stream().anyMatch(path -> ("/" + path).endsWith("/" + type.getSimpleName() + ".java"));
    }

    private void fail(final TreePath at, final String message) {
        final CompilationUnitTree where = at.getCompilationUnit();
        final long start = trees.getSourcePositions().getStartPosition(where, at.getLeaf());
        errors.add(where.getSourceFile().getName() + ":" + where.getLineMap().getLineNumber(start) + ": error: "
                + message);
    }

    private boolean holds(final Tree tree, final Diagnostic<?> error) {
        return startOf(tree) <= error.getPosition() && error.getPosition() < endOf(tree);
    }

    private static MemberSelectTree imported(final ImportTree line) {
        return (MemberSelectTree) line.getQualifiedIdentifier();
    }

    private int startOf(final Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int endOf(final Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private long lineOf(final int position) {
        return unit.getLineMap().getLineNumber(position);
    }
}
