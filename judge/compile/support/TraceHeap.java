package judgetrace;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The objects that have been told, and what has changed in them since. */
final class TraceHeap {
    private static final int MOST_OBJECTS = 2000;
    private static final int MOST_CELLS = 4096;
    /** What is told of a larger table. */
    private static final int TABLE_SIDE = 40;
    private static final int WORK_OF_OBJECT = 12;
    private static final int WORK_OF_WORD = 10;

    /** About ten nanoseconds each. */
    long work;
    private final StringBuilder records;
    private final Map<String, TraceForm> forms = new HashMap<>();
    private final Map<String, List<Known>> byClass = new HashMap<>();
    private int lastNumber;
    private int looks;
    /** Where the last search among an object's former parts ended. */
    private int hint;

    /** An object, as it was last told. */
    static final class Known extends WeakReference<Object> {
        final TraceForm form;
        final int number;
        Object[] items = {};
        int size = -1;
        List<Known> parts = new ArrayList<>();
        String record = "";
        /** The last that came to it, and how many of its items that is to tell. */
        int look;
        int most;

        Known(final Object thing, final TraceForm form, final int number) {
            super(thing);
            this.form = form;
            this.number = number;
        }
    }

    TraceHeap(final StringBuilder records) {
        this.records = records;
    }

    TraceHeap anew() {
        final TraceHeap next = new TraceHeap(records);
        next.lastNumber = lastNumber;
        return next;
    }

    TraceForm formOf(final Object thing) {
        final Class<?> type = thing.getClass();
        TraceForm form = forms.get(type.getName());
        if (form == null || form.type != type) {
            form = new TraceForm(thing);
            forms.put(type.getName(), form);
        }
        return form;
    }

    /** As JSON. An object joins `parts`, and is first looked for among the `former` ones. */
    String word(final Object thing, final List<Known> parts, final List<Known> former) {
        work += WORK_OF_WORD;
        final String word = TraceForm.wordOf(thing);
        if (word != null) {
            return word;
        }
        final TraceForm form = formOf(thing);
        if (form.kind == null) {
            return form.opaque;
        }
        final Known known = find(thing, form, former);
        parts.add(known);
        return "\"o" + known.number + "\"";
    }

    /** A search, since to hash the object would change the hashes that the program sees. */
    private Known find(final Object thing, final TraceForm form, final List<Known> former) {
        for (int i = 0; i < former.size(); ++i) {
            hint = (hint + 1) % former.size();
            if (former.get(hint).get() == thing) {
                return former.get(hint);
            }
        }
        byClass.putIfAbsent(form.type.getName(), new ArrayList<>());
        final List<Known> all = byClass.get(form.type.getName());
        for (int i = all.size() - 1; i >= 0; --i) {
            if (all.get(i).get() == thing) {
                work += (all.size() - i) / 4;
                return all.get(i);
            }
        }
        work += all.size() / 4;
        all.add(new Known(thing, form, ++lastNumber));
        return all.get(all.size() - 1);
    }

    /** Tells what is new in all that they lead to, the nearest first. */
    void look(final List<Known> roots) {
        ++looks;
        final List<Known> queue = new ArrayList<>();
        add(roots, TraceForm.MOST_ITEMS, queue);
        for (int i = 0; i < queue.size(); ++i) {
            final Known known = queue.get(i);
            final Object thing = known.get();
            if (thing != null) {
                final boolean isTable = known.most == TraceForm.MOST_ITEMS && TraceForm.cellsOf(thing) > MOST_CELLS;
                update(known, thing, isTable ? TABLE_SIDE : known.most);
                add(known.parts, isTable ? TABLE_SIDE : TraceForm.MOST_ITEMS, queue);
            }
        }
    }

    private void add(final List<Known> found, final int most, final List<Known> queue) {
        for (int i = 0; i < found.size() && queue.size() < MOST_OBJECTS; ++i) {
            final Known known = found.get(i);
            if (known.look != looks) {
                known.look = looks;
                known.most = most;
                queue.add(known);
            }
        }
    }

    private void update(final Known known, final Object thing, final int most) {
        final Object[] items;
        final int size;
        try {
            size = known.form.sizeOf(thing);
            items = known.form.itemsOf(thing, Math.min(size, most));
        } catch (TraceRun.Intrusion | RuntimeException refused) {
            return; // It is a view of a list that has changed, or a wrapper of the student's own.
        }
        work += WORK_OF_OBJECT + items.length;
        boolean isSame = size == known.size && items.length == known.items.length;
        for (int i = 0; i < items.length && isSame; ++i) {
            isSame = TraceForm.isSame(items[i], known.items[i]);
        }
        if (isSame) {
            return;
        }
        final List<Known> parts = new ArrayList<>();
        final StringBuilder record = new StringBuilder("[\"object\",").append(known.number).append(",\"")
                .append(known.form.kind).append("\",").append(known.form.name).append(',').append(size).append(",[");
        for (int i = 0; i < items.length; ++i) {
            record.append(i == 0 ? "" : ",").append(word(items[i], parts, known.parts));
        }
        final String text = record.append("],[").append(known.form.names).append("]]\n").toString();
        if (!text.equals(known.record)) {
            records.append(text);
        }
        known.record = text;
        known.size = size;
        known.items = items;
        known.parts = parts;
    }
}
