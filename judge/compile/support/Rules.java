import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Reports what a Java program uses, calls and repeats, as javac resolves its names. The arguments are its files, the
 * student's first, after the number of those. The report's form is in engine/rules/reported_facts.cpp.
 */
final class Rules extends TreePathScanner<Void, Void> {
    private final JavacTask task;
    private final Trees trees;
    private final Set<String> lines = new LinkedHashSet<>();
    private final Set<Element> programsClasses = new HashSet<>();
    /** Of methods; and of fields, whose values may be lambdas. */
    private final Map<Element, Integer> numbers = new HashMap<>();
    private final Map<String, List<ExecutableElement>> methodsByName = new HashMap<>();
    private final List<Runnable> calls = new ArrayList<>();
    private int file;
    private Element caller;

    private Rules(final JavacTask javac) {
        task = javac;
        trees = Trees.instance(javac);
    }

    public static void main(final String[] arguments) throws IOException {
        final int ownCount = Integer.parseInt(arguments[0]);
        final List<Text> sources = new ArrayList<>();
        final Map<URI, Integer> files = new HashMap<>();
        for (int i = 1; i < arguments.length; i++) {
            sources.add(new Text(Path.of(arguments[i])));
            files.put(sources.get(i - 1).toUri(), i - 1);
        }
        final DiagnosticCollector<JavaFileObject> complaints = new DiagnosticCollector<>();
        final List<String> options = List.of("-proc:none", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW",
                "-cp", System.getProperty("jars", ""));
        final JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, complaints, options, null, sources);
        final Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        // The instructor's files may need a framework, but a name of the student's must not stay unresolved.
        for (final Diagnostic<? extends JavaFileObject> complaint : complaints.getDiagnostics()) {
            if (complaint.getKind() == Diagnostic.Kind.ERROR
                    && (complaint.getSource() == null || files.get(complaint.getSource().toUri()) < ownCount)) {
                System.err.println(complaint);
                System.exit(1);
            }
        }
        final Rules rules = new Rules(task);
        for (final CompilationUnitTree unit : units) {
            for (final Tree type : unit.getTypeDecls()) {
                rules.programsClasses.add(rules.trees.getElement(new TreePath(new TreePath(unit), type)));
            }
        }
        for (final CompilationUnitTree unit : units) {
            rules.file = files.get(unit.getSourceFile().toUri());
            if (rules.file < ownCount) {
                rules.scan(unit, null);
            }
        }
        rules.calls.forEach(Runnable::run);
        rules.write("done");
        Files.write(Path.of("out/facts"), rules.lines);
    }

    @Override
    public Void scan(final Tree tree, final Void unused) {
        if (tree == null) {
            return null;
        }
        final TreePath path = new TreePath(getCurrentPath(), tree);
        final Element outer = caller;
        if (tree instanceof MethodTree
                || tree instanceof VariableTree && getCurrentPath().getLeaf() instanceof ClassTree) {
            define(path);
        } else if (tree instanceof ForLoopTree || tree instanceof EnhancedForLoopTree || tree instanceof WhileLoopTree
                || tree instanceof DoWhileLoopTree
                && !"(false)".equals(((DoWhileLoopTree) tree).getCondition().toString())) {
            if (caller != null) {
                write("loop", numbers.get(caller), file, lineOf(path));
            }
        } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree
                || tree instanceof MemberReferenceTree || tree instanceof NewClassTree) {
            refer(path);
        }
        super.scan(tree, unused);
        caller = outer;
        return null;
    }

    @Override
    public Void visitImport(final ImportTree tree, final Void unused) {
        final String name = tree.getQualifiedIdentifier().toString();
        final TreePath imported = new TreePath(getCurrentPath(), tree.getQualifiedIdentifier());
        final Element owner = trees.getElement(
                new TreePath(imported, ((MemberSelectTree) tree.getQualifiedIdentifier()).getExpression()));
        if (tree.isStatic() ? isLibrarys(owner) : owner instanceof PackageElement && name.endsWith("*")) {
            write("use", name, file, lineOf(imported));
        }
        return super.visitImport(tree, unused);
    }

    private void define(final TreePath path) {
        final Element element = trees.getElement(path);
        final Element outer = caller;
        final boolean isMethod = element instanceof ExecutableElement;
        caller = element;
        numbers.put(element, numbers.size());
        write("function", element.getEnclosingElement() + "." + (isMethod ? element.getSimpleName() : "<field>"), file,
                lineOf(path), numbers.get(element));
        if (isMethod) {
            methodsByName.computeIfAbsent(element.getSimpleName().toString(), name -> new ArrayList<>())
                    .add((ExecutableElement) element);
        }
        // Like a lambda, an anonymous class is made to be called.
        if (outer != null && element.getEnclosingElement().getSimpleName().length() == 0) {
            write("call", numbers.get(outer), numbers.get(element));
        }
    }

    private void refer(final TreePath path) {
        final Element element = trees.getElement(path);
        if (element == null) {
            return;
        }
        final Element from = caller;
        final Tree receiver = path.getLeaf() instanceof MemberSelectTree
                ? ((MemberSelectTree) path.getLeaf()).getExpression() : null;
        final String receiverText = receiver instanceof IdentifierTree ? receiver.toString() : "";
        if (from != null && (element instanceof ExecutableElement || holdsFunction(element))) {
            calls.add(() -> call(from, element, "super".equals(receiverText)));
        }
        // What javac adds, such as the type for `var`, has no end.
        if (isLibrarys(element)
                && trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), path.getLeaf()) >= 0) {
            final Element stream = receiver == null ? null : trees.getElement(new TreePath(path, receiver));
            use(element, lineOf(path), stream != null && stream.getKind() == ElementKind.FIELD
                    && "java.lang.System".equals(stream.getEnclosingElement().toString()));
        }
    }

    private boolean holdsFunction(final Element element) {
        final Element type =
                element.getKind() == ElementKind.FIELD ? task.getTypes().asElement(element.asType()) : null;
        return type instanceof TypeElement && task.getElements().isFunctionalInterface((TypeElement) type);
    }

    private void call(final Element from, final Element target, final boolean isExact) {
        if (numbers.containsKey(target)) {
            write("call", numbers.get(from), numbers.get(target));
        }
        if (isExact || !(target instanceof ExecutableElement)) {
            return;
        }
        final String name = target.getSimpleName().toString();
        for (final ExecutableElement method : methodsByName.getOrDefault(name, List.of())) {
            if (task.getElements().overrides(method, (ExecutableElement) target,
                    (TypeElement) method.getEnclosingElement())) {
                write(isLibrarys(target) ? "maybe" : "call", numbers.get(from), numbers.get(method));
            }
        }
    }

    /** Printing to System.out is no use of java.io. */
    private void use(final Element element, final long line, final boolean isStandardStream) {
        final boolean isType = element instanceof TypeElement;
        final TypeElement type = (TypeElement) (isType ? element : element.getEnclosingElement());
        if (!isType) {
            write("use", type + "." + element.getSimpleName(), file, line);
            if (!element.getModifiers().contains(Modifier.STATIC)) {
                useInherited(type.asType(), element, line);
            }
        }
        if (!isStandardStream) {
            for (Element outer = type; outer instanceof TypeElement; outer = outer.getEnclosingElement()) {
                write("use", outer, file, line);
            }
            write("use", task.getElements().getPackageOf(type).getQualifiedName() + ".*", file, line);
        }
    }

    /** ArrayList.sort is List.sort too. */
    private void useInherited(final TypeMirror type, final Element member, final long line) {
        for (final TypeMirror parent : task.getTypes().directSupertypes(type)) {
            final Element owner = task.getTypes().asElement(parent);
            if (ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
                    .anyMatch(method -> method.getSimpleName().equals(member.getSimpleName()))) {
                write("use", owner + "." + member.getSimpleName(), file, line);
            }
            useInherited(parent, member, line);
        }
    }

    /** Whether it is a class, or a member of one, that was not compiled with the program. */
    private boolean isLibrarys(final Element element) {
        if (!(element instanceof TypeElement || element instanceof ExecutableElement
                || element != null && element.getKind().isField())) {
            return false;
        }
        Element top = element;
        while (top.getEnclosingElement() != null && !(top.getEnclosingElement() instanceof PackageElement)) {
            top = top.getEnclosingElement();
        }
        // An array's members and `int.class` lie in no package.
        return top.getEnclosingElement() != null && top.asType().getKind() == TypeKind.DECLARED
                && !programsClasses.contains(top);
    }

    private long lineOf(final TreePath path) {
        final CompilationUnitTree unit = path.getCompilationUnit();
        Tree tree = path.getLeaf();
        if (tree instanceof MethodTree && ((MethodTree) tree).getReturnType() != null) {
            tree = ((MethodTree) tree).getReturnType();
        }
        // In a chain of calls, the name is at the end.
        final long end = tree instanceof MemberSelectTree ? trees.getSourcePositions().getEndPosition(unit, tree) : -1;
        final long position = end > 0 ? end - 1 : trees.getSourcePositions().getStartPosition(unit, tree);
        return position < 0 ? 0 : unit.getLineMap().getLineNumber(position);
    }

    private void write(final Object... fields) {
        final StringJoiner line = new StringJoiner("\t");
        for (final Object field : fields) {
            line.add(field.toString().replace(' ', '_'));
        }
        lines.add(line.toString());
    }

    /** A source file as Build.java reads it: under any name, and with any bytes. */
    private static final class Text extends SimpleJavaFileObject {
        private final Path path;

        Text(final Path file) {
            super(file.toUri(), Kind.SOURCE);
            path = file;
        }

        @Override
        public boolean isNameCompatible(final String name, final Kind kind) {
            return !"module-info".equals(name) && !"package-info".equals(name);
        }

        @Override
        public CharSequence getCharContent(final boolean ignoreErrors) throws IOException {
            return new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
        }
    }
}
