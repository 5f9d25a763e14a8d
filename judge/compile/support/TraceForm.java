package judgetrace;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.Stack;
import java.util.concurrent.atomic.AtomicBoolean;

/** How the objects of one class are read. Only the library's methods are called, and never one of the program's. */
final class TraceForm {
    static final int MOST_ITEMS = 256;

    private static final int MOST_CHARACTERS = 1000;
    private static final int MOST_BITS = 3300;
    private static final int MOST_COPIED = 1024;

    final Class<?> type;
    /** Null if it is told only by its `opaque` word. */
    final String kind;
    /** These three are JSON. */
    final String name;
    final String opaque;
    final String names;
    private final List<Field> fields = new ArrayList<>();

    TraceForm(final Object thing) {
        type = thing.getClass();
        name = quoted(nameOf(type));
        opaque = textWord('x', "<" + nameOf(type) + ">");
        kind = kindOf(thing);
        final StringBuilder list = new StringBuilder();
        if ("record".equals(kind)) {
            for (Class<?> part = type; part != null && hasFields(part); part = part.getSuperclass()) {
                fields.addAll(0, fieldsOf(part, false));
            }
            for (final Field field : fields) {
                list.append(list.length() == 0 ? "" : ",").append(quoted(field.getName()));
            }
        }
        names = list.toString();
    }

    private static boolean isLibrary(final Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    private static boolean hasFields(final Class<?> type) {
        return !isLibrary(type) || "java.awt.Point".equals(type.getName());
    }

    /** Whether a class of the program's only adds to the library's collection, as `new ArrayList<>() {{ }}` does. */
    private static boolean isLibraryCollection(final Class<?> type) {
        Class<?> part = type;
        for (; !isLibrary(part); part = part.getSuperclass()) {
            for (final Method method : part.getDeclaredMethods()) {
                if (List.of("size", "iterator", "listIterator", "entrySet", "toArray", "get", "comparator")
                        .contains(method.getName())) {
                    return false;
                }
            }
        }
        return !Modifier.isAbstract(part.getModifiers()) && part != Object.class;
    }

    private String kindOf(final Object thing) {
        if (type.isArray()) {
            return "list";
        } else if (thing instanceof Map && isLibraryCollection(type)) {
            return "map";
        } else if (thing instanceof Collection && isLibraryCollection(type)) {
            return thing instanceof Set ? "set" : thing instanceof Stack ? "stack"
                    : thing instanceof Queue ? "queue" : "list";
        } else if (thing instanceof Map.Entry && isLibrary(type)) {
            return "tuple";
        }
        return !hasFields(type) || type.isSynthetic() || thing instanceof Throwable ? null : "record";
    }

    static String nameOf(final Class<?> type) {
        if (type.isArray()) {
            return nameOf(type.getComponentType()) + "[]";
        }
        final String whole = type.getName();
        int start = Math.max(whole.lastIndexOf('.'), whole.lastIndexOf('$')) + 1;
        while (start < whole.length() && Character.isDigit(whole.charAt(start))) {
            ++start;
        }
        if (type.isSynthetic() || start == whole.length()) {
            return type.isSynthetic() ? "lambda" : nameOf(type.getInterfaces().length == 0 ? type.getSuperclass()
                    : type.getInterfaces()[0]);
        }
        return whole.substring(start);
    }

    static List<Field> fieldsOf(final Class<?> type, final boolean isStatic) {
        final List<Field> found = new ArrayList<>();
        for (final Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) == isStatic && !field.isSynthetic() && !field.isEnumConstant()
                    && !field.getName().startsWith("$") && field.trySetAccessible()) {
                found.add(field);
            }
        }
        return found;
    }

    boolean hasField(final String wanted) {
        for (final Field field : fields) {
            if (field.getName().equals(wanted)) {
                return true;
            }
        }
        return false;
    }

    static Object read(final Field field, final Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException | LinkageError failure) {
            return TraceFrame.UNSET; // Its class could not be initialized.
        }
    }

    /** Of an array of arrays. */
    static long cellsOf(final Object thing) {
        final Object row = thing instanceof Object[] && ((Object[]) thing).length > 1 ? ((Object[]) thing)[0] : null;
        return row != null && row.getClass().isArray() ? (long) Array.getLength(thing) * Array.getLength(row) : 0;
    }

    int sizeOf(final Object thing) {
        if (type.isArray()) {
            return Array.getLength(thing);
        }
        return "record".equals(kind) ? fields.size() : "tuple".equals(kind) ? 2
                : "map".equals(kind) ? ((Map<?, ?>) thing).size() : ((Collection<?>) thing).size();
    }

    Object[] itemsOf(final Object thing, final int count) {
        if ("tuple".equals(kind)) {
            return new Object[] {((Map.Entry<?, ?>) thing).getKey(), ((Map.Entry<?, ?>) thing).getValue()};
        }
        final Object[] items =
                new Object["record".equals(kind) ? fields.size() : "map".equals(kind) ? 2 * count : count];
        if (type.isArray()) {
            for (int i = 0; i < count; ++i) {
                items[i] = itemOf(thing, i);
            }
        } else if ("record".equals(kind)) {
            for (int i = 0; i < items.length; ++i) {
                items[i] = read(fields.get(i), thing);
            }
        } else if ("map".equals(kind)) {
            final Iterator<? extends Map.Entry<?, ?>> entries = ((Map<?, ?>) thing).entrySet().iterator();
            for (int i = 0; i < items.length; i += 2) {
                final Map.Entry<?, ?> entry = entries.next();
                items[i] = entry.getKey();
                items[i + 1] = entry.getValue();
            }
        } else {
            final Collection<?> all = (Collection<?>) thing;
            // An iterator is one more class to link.
            if (all.size() <= MOST_COPIED) {
                return Arrays.copyOf(inOrder(all), count, Object[].class);
            }
            final Iterator<?> rest = all.iterator();
            for (int i = 0; i < count; ++i) {
                items[i] = rest.next();
            }
        }
        return items;
    }

    /** Array.get() is a native call, which is far slower. */
    private static Object itemOf(final Object array, final int index) {
        if (array instanceof Object[]) {
            return ((Object[]) array)[index];
        } else if (array instanceof int[]) {
            return ((int[]) array)[index];
        } else if (array instanceof long[]) {
            return ((long[]) array)[index];
        } else if (array instanceof char[]) {
            return ((char[]) array)[index];
        } else if (array instanceof boolean[]) {
            return ((boolean[]) array)[index];
        }
        return Array.get(array, index);
    }

    /** Where only the program can compare the items, a priority queue stays a heap, which has its front first. */
    private static Object[] inOrder(final Collection<?> all) {
        final Object[] items = all.toArray();
        if (all instanceof PriorityQueue && items.length > 1 && (isBoxed(items[0]) || items[0] instanceof String)) {
            final Object order = ((PriorityQueue<?>) all).comparator();
            if (order == null || "java.util.Collections$ReverseComparator".equals(order.getClass().getName())) {
                sort(items, order == null ? null : Collections.reverseOrder());
            }
        }
        return items;
    }

    /** Arrays.sort() would link a class. */
    private static void sort(final Object[] items, final Comparator<Object> order) {
        for (int i = 1; i < items.length; ++i) {
            final Object item = items[i];
            final int found = Arrays.binarySearch(items, 0, i, item, order);
            final int place = found < 0 ? -found - 1 : found;
            System.arraycopy(items, place, items, place + 1, i - place);
            items[place] = item;
        }
    }

    private static boolean isBoxed(final Object thing) {
        return thing instanceof Integer || thing instanceof Character || thing instanceof Boolean
                || thing instanceof Long || thing instanceof Double || thing instanceof Float || thing instanceof Short
                || thing instanceof Byte;
    }

    /** Whether they are sure to be told alike. A StringBuilder may have changed. */
    static boolean isSame(final Object one, final Object other) {
        if (isBoxed(one)) {
            return one.equals(other);
        }
        return one == other && !(one instanceof StringBuilder || one instanceof StringBuffer || one instanceof Number
                || one instanceof AtomicBoolean);
    }

    static boolean isVariable(final Object thing) {
        return thing == null || !(thing instanceof Class || thing.getClass().isSynthetic());
    }

    /** As JSON. Null for what is no plain value. */
    static String wordOf(final Object thing) {
        if (thing == null || thing == TraceFrame.UNSET) {
            return thing == null ? "\"z\"" : "\"u\"";
        } else if (thing instanceof String || thing instanceof StringBuilder || thing instanceof StringBuffer) {
            return textWord('s', (CharSequence) thing);
        } else if (thing instanceof Character) {
            return textWord('c', thing.toString());
        } else if (thing instanceof Boolean || thing instanceof AtomicBoolean && isLibrary(thing.getClass())) {
            return "\"b" + thing + "\"";
        } else if (thing instanceof Enum) {
            return textWord('x', ((Enum<?>) thing).name());
        } else if (!(thing instanceof Number) || !isLibrary(thing.getClass())) {
            return null;
        } else if (thing instanceof BigInteger && ((BigInteger) thing).bitLength() > MOST_BITS
                || thing instanceof BigDecimal && ((BigDecimal) thing).unscaledValue().bitLength() > MOST_BITS) {
            return textWord('x', "<" + nameOf(thing.getClass()) + ">");
        }
        final String text = thing.toString();
        return (Character.isDigit(text.charAt(text.length() - 1)) ? "\"n" : "\"x") + text + "\"";
    }

    private static String textWord(final char letter, final CharSequence text) {
        return quoted(letter + (text.length() > MOST_CHARACTERS ? text.subSequence(0, MOST_CHARACTERS) + "\u2026"
                : text.toString()));
    }

    static String quoted(final String text) {
        final StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); ++i) {
            final char letter = text.charAt(i);
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append("\\u00").append(Character.forDigit(letter >> 4, 16))
                        .append(Character.forDigit(letter & 15, 16));
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }
}
