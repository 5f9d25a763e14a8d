package judgejunit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.runners.Suite;

/** Names the tests that JUnit finds. An id is made of declarations and positions, never of a parameter's text. */
final class JunitTests {
    /** A test, or a method that makes tests as it runs. */
    static final class Entry {
        String id;
        String suite;
        String name;
        String file = "";
        String[] lines = {"0", "0"};
    }

    private final Properties index;
    private final Set<String> wanted;
    private final Map<UniqueId, Entry> entries = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** The wanted ids tell which methods were overloaded when they were listed, since this build may lack some. */
    JunitTests(final Properties index, final Set<String> wanted) {
        this.index = index;
        this.wanted = wanted.stream().map(id -> id.replaceAll("(\\[\\d+])+$", "")).collect(Collectors.toSet());
    }

    /** The instructor's. A Suite is first, so that its tests run within its set-up, and are then not run again. */
    List<Class<?>> classes() throws ClassNotFoundException {
        final List<Class<?>> classes = new ArrayList<>();
        for (final String name : index.getProperty("classes").split("\n")) {
            final Class<?> type = Class.forName(name, false, getClass().getClassLoader());
            final boolean isInner = type.getEnclosingClass() != null && !(type.isMemberClass()
                    && Modifier.isStatic(type.getModifiers()));
            if (index.containsKey("class " + name) && !isInner) {
                classes.add(type);
            }
        }
        classes.sort(Comparator.comparing(JunitTests::rank).thenComparing(Class::getName));
        return classes;
    }

    /** 0 for a class of tests, and otherwise a suite of others. JUnit 3's cannot always be run in part. */
    static int rank(final Class<?> type) {
        if (type.isAnnotationPresent(Suite.SuiteClasses.class)) {
            return -1;
        }
        return ReflectionSupport.findMethod(type, "suite").isPresent() ? 1 : 0;
    }

    /** Null for what is no test, and for a test that was met before. */
    Entry of(final UniqueId id) {
        return entries.get(id);
    }

    /** Names all below an engine's root. */
    void add(final TestDescriptor root) {
        final Map<String, Integer> counts = new HashMap<>();
        final List<TestDescriptor> leaves = new ArrayList<>();
        root.accept(node -> {
            if (node.getChildren().isEmpty() && (node.isTest() || node.mayRegisterTests())) {
                leaves.add(node);
            }
        });
        final boolean isJupiter = root.getUniqueId().toString().contains("jupiter");
        for (final TestDescriptor leaf : leaves) {
            final Entry entry = isJupiter ? jupiter(leaf) : vintage(leaf, counts);
            if (isJupiter || taken.add(entry.id)) {
                entries.put(leaf.getUniqueId(), entry);
            }
        }
    }

    void addDynamic(final TestIdentifier node) {
        final UniqueId id = node.getUniqueIdObject();
        final Entry parent = entries.get(id.removeLastSegment());
        if (parent != null) {
            final Entry entry = new Entry();
            entry.id = parent.id + "[" + id.getLastSegment().getValue().substring(1) + "]";
            entry.suite = parent.suite;
            entry.name = parent.name + " " + node.getDisplayName();
            entry.file = parent.file;
            entry.lines = parent.lines;
            entries.put(id, entry);
        }
    }

    /** JUnit's id for one of the tests that a method makes, such as its "[2][1]". */
    static UniqueId dynamic(final UniqueId method, final String positions) {
        final boolean isFactory = "test-factory".equals(method.getLastSegment().getType());
        final String[] steps = positions.substring(1).split("\\D+");
        UniqueId id = method;
        for (int i = 0; i < steps.length; i++) {
            final String dynamic = i + 1 < steps.length ? "dynamic-container" : "dynamic-test";
            id = id.append(isFactory ? dynamic : "test-template-invocation", "#" + steps[i]);
        }
        return id;
    }

    private Entry jupiter(final TestDescriptor leaf) {
        final List<UniqueId.Segment> path = leaf.getUniqueId().getSegments();
        final Method method = methodOf(leaf);
        final Entry entry = entry(path.subList(1, path.size() - 1).stream().map(UniqueId.Segment::getValue)
                .collect(Collectors.joining(".")), method.getName(), method);
        final String full = entry.suite + "." + signature(method);
        if (wanted.contains(full) || leaf.getParent().orElseThrow().getChildren().stream().map(JunitTests::methodOf)
                .anyMatch(other -> other != null && other.getName().equals(entry.name) && !other.equals(method))) {
            entry.id = full;
        }
        if (!leaf.getDisplayName().startsWith(method.getName() + "(")) {
            entry.name = leaf.getDisplayName();
        }
        return entry;
    }

    private static Method methodOf(final TestDescriptor node) {
        return node.getSource().filter(MethodSource.class::isInstance)
                .map(source -> ((MethodSource) source).getJavaMethod()).orElse(null);
    }

    private Entry vintage(final TestDescriptor leaf, final Map<String, Integer> counts) {
        // JUnit 4 calls it "method[parameters](class)". A runner of another make may leave out the class.
        final String text = leaf.getUniqueId().getLastSegment().getValue();
        final String name = text.split("[^\\p{javaJavaIdentifierPart}]", 2)[0];
        final Class<?> type = classOf(leaf);
        final Entry entry = entry(type.getName(), name, ReflectionSupport.findMethods(type,
                each -> each.getName().equals(name), HierarchyTraversalMode.BOTTOM_UP).stream()
                .min(Comparator.comparing(Method::getParameterCount)).orElse(null));
        if (!name.equals(leaf.getDisplayName())) {
            entry.id += "[" + (counts.merge(entry.id, 1, Integer::sum) - 1) + "]";
            entry.name = leaf.getDisplayName();
        }
        return entry;
    }

    private Class<?> classOf(final TestDescriptor node) {
        final Object source = node.getSource().orElse(null);
        final Class<?> type = source instanceof MethodSource ? ((MethodSource) source).getJavaClass()
                : source instanceof ClassSource ? ((ClassSource) source).getJavaClass() : Object.class;
        return index.containsKey("class " + type.getName()) || node.isRoot() ? type
                : classOf(node.getParent().orElseThrow());
    }

    private Entry entry(final String type, final String name, final Method method) {
        final Entry entry = new Entry();
        entry.suite = type.replace('$', '.');
        entry.id = entry.suite + "." + name;
        entry.name = name;
        final String owner = method == null ? type : method.getDeclaringClass().getName();
        entry.file = index.getProperty("class " + owner, index.getProperty("class " + type, ""));
        if (method != null) {
            entry.lines = index.getProperty(owner + "." + signature(method), "0 0").split(" ");
        }
        return entry;
    }

    private static String signature(final Method method) {
        return Stream.of(method.getParameterTypes()).map(Class::getSimpleName)
                .collect(Collectors.joining(",", method.getName() + "(", ")"));
    }
}
