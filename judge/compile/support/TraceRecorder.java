package judgetrace;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the records of the steps that are asked for. */
final class TraceRecorder {
    private static final int INNER_FRAMES = 32;
    private static final int OUTER_FRAMES = 4;
    /** For each end of a run. It is counted and not timed, so that every run records the same steps. */
    private static final long MOST_WORK = 40_000_000;

    final long tail;
    final TraceStreams streams = TraceStreams.STREAMS;
    private final long head;
    private final long mostBytes;
    private final List<TraceFrame> calls;
    private final FileOutputStream file;
    private final StringBuilder records = new StringBuilder();
    private final List<Field> globalFields = new ArrayList<>();
    private final List<String> globalNames = new ArrayList<>();
    private final Set<String> assigned = new HashSet<>();
    private TraceHeap heap = new TraceHeap(records);
    private Variables globals = new Variables();
    private boolean hasMainClass;
    private long toldSteps;
    private long toldRead;
    private long toldWritten;
    private long bytes;

    /** Those of one call, or the globals, as they were last told. */
    static final class Variables {
        String[] names = {};
        Object[] values = {};
        Map<String, String> words = new HashMap<>();
        List<TraceHeap.Known> objects = new ArrayList<>();
    }

    TraceRecorder(final List<TraceFrame> calls, final String window) {
        final String[] numbers = window.split(" ");
        head = Long.parseLong(numbers[0]);
        tail = Long.parseLong(numbers[1]);
        mostBytes = Long.parseLong(numbers[2]);
        this.calls = calls;
        streams.open();
        try {
            file = new FileOutputStream("support/out/trace");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Those of the first class go by their own names, and the others as "Node.count". */
    void addGlobals(final boolean isTopLevel, final Class<?> type) {
        final String prefix = isTopLevel && !hasMainClass ? "" : TraceForm.nameOf(type) + ".";
        hasMainClass |= isTopLevel;
        for (final Field field : TraceForm.fieldsOf(type, true)) {
            globalFields.add(field);
            globalNames.add(prefix + field.getName());
        }
    }

    /** The name is "count" or "Node.count", and may be that of a field of `this`. */
    void assigned(final TraceFrame frame, final String name) {
        if (frame.count != 0 && "this".equals(frame.names[0]) && heap.formOf(frame.values[0]).hasField(name)) {
            return;
        }
        int found = -1;
        for (int i = 0; i < globalNames.size(); ++i) {
            final Field field = globalFields.get(i);
            if (name.endsWith(field.getName()) && (name.equals(field.getName())
                    || name.equals(TraceForm.nameOf(field.getDeclaringClass()) + "." + field.getName()))) {
                if (found >= 0) {
                    return; // Two classes have one, and only a change can tell which.
                }
                found = i;
            }
        }
        if (found >= 0) {
            assigned.add(globalNames.get(found));
        }
    }

    private void save() {
        final byte[] text = records.toString().getBytes(StandardCharsets.UTF_8);
        records.setLength(0);
        bytes += text.length;
        try {
            file.write(text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void tellPlace(final String kind, final int site, final String name) {
        records.append("[\"").append(kind).append("\",").append(site >> TraceRun.LINE_BITS).append(',')
                .append(site % (1 << TraceRun.LINE_BITS)).append(name == null ? "" : "," + TraceForm.quoted(name))
                .append("]\n");
    }

    /** With a name, it is a call. */
    void tellStep(final int site, final String name) {
        tellPlace(name == null ? "line" : "call", site, name);
        save();
    }

    void tellTest(final boolean outcome) {
        records.append("[\"test\",").append(outcome).append("]\n");
    }

    void tellReturn(final TraceFrame frame) {
        final List<TraceHeap.Known> roots = new ArrayList<>();
        final String value = frame.result == TraceFrame.UNSET ? "" : "," + heap.word(frame.result, roots, roots);
        look(roots);
        records.append("[\"return\",\"").append(frame.ending).append('"').append(value).append("]\n");
    }

    private void tellStreams(final long read) {
        final long written = streams.bytesWritten();
        if (read != toldRead || written != toldWritten) {
            records.append("[\"io\",").append(read).append(',').append(written).append("]\n");
            toldRead = read;
            toldWritten = written;
        }
    }

    private void update(final int frame, final Variables told, final int count, final String[] names,
            final Object[] values, final boolean[] isAssigned) {
        boolean isSame = count == told.names.length;
        for (int i = 0; i < count && isSame; ++i) {
            isSame = !isAssigned[i] && TraceForm.isSame(names[i], told.names[i])
                    && TraceForm.isSame(values[i], told.values[i]);
        }
        heap.work += count;
        if (isSame) {
            return;
        }
        final Map<String, String> words = new HashMap<>();
        final List<TraceHeap.Known> objects = new ArrayList<>();
        final StringBuilder sets = new StringBuilder();
        for (int i = 0; i < count; ++i) {
            if (names[i] != null && TraceForm.isVariable(values[i])) {
                final String word = heap.word(values[i], objects, told.objects);
                words.put(names[i], word);
                if (isAssigned[i] || !word.equals(told.words.get(names[i]))) {
                    sets.append("[\"set\",").append(frame).append(',').append(TraceForm.quoted(names[i])).append(',')
                            .append(word).append("]\n");
                }
            }
            isAssigned[i] = false;
        }
        for (final String name : told.words.keySet()) {
            if (!words.containsKey(name)) {
                records.append("[\"drop\",").append(frame).append(',').append(TraceForm.quoted(name)).append("]\n");
            }
        }
        records.append(sets);
        told.names = new String[count];
        told.values = new Object[count];
        System.arraycopy(names, 0, told.names, 0, count);
        System.arraycopy(values, 0, told.values, 0, count);
        told.words = words;
        told.objects = objects;
    }

    /** Tells what has changed since the last look. */
    private void look(final List<TraceHeap.Known> roots) {
        for (int i = calls.size() - 1; i >= 0; i = i == calls.size() - INNER_FRAMES ? Math.min(i, OUTER_FRAMES) - 1
                : i - 1) {
            final TraceFrame call = calls.get(i);
            call.told = call.told == null ? new Variables() : call.told;
            update(i + 1, call.told, call.count, call.names, call.values, call.isAssigned);
            roots.addAll(call.told.objects);
        }
        final Object[] values = new Object[globalFields.size()];
        final boolean[] isAssigned = new boolean[values.length];
        for (int i = 0; i < values.length; ++i) {
            values[i] = TraceForm.read(globalFields.get(i), null);
            isAssigned[i] = assigned.remove(globalNames.get(i));
        }
        update(0, globals, values.length, globalNames.toArray(new String[0]), values, isAssigned);
        roots.addAll(globals.objects);
        heap.look(roots);
        tellStreams(streams.bytesRead());
    }

    /** Ends the record of the last step, and says whether this one gets any. */
    boolean wants(final long step, final boolean isOn) {
        if (isOn && !calls.isEmpty()) {
            look(new ArrayList<>());
        } else if (isOn && step != 0) {
            tellStreams(toldRead); // A driver has printed the result.
        }
        if (step == tail) {
            bytes = 0;
            heap.work = 0;
            if (step != toldSteps) {
                tellGap(step - toldSteps);
            }
        } else if (step >= head && step < tail || bytes > mostBytes || heap.work > MOST_WORK) {
            save();
            return false;
        }
        toldSteps = step + 1;
        return true;
    }

    private void tellGap(final long skipped) {
        records.append("[\"skip\",").append(skipped).append("]\n");
        heap = heap.anew();
        globals = new Variables();
        toldRead = -1;
        for (final TraceFrame call : calls) {
            tellPlace("frame", call.site, call.name);
            call.told = null;
        }
        if (!calls.isEmpty()) {
            look(new ArrayList<>());
        }
    }

    void tellEnd(final boolean isOn, final long[][] counts, final long steps, final boolean isStopped) {
        if (isOn) {
            look(new ArrayList<>());
        }
        for (int number = 0; number < counts.length; ++number) {
            final long[] own = counts[number];
            for (int at = 0; own != null && at < own.length; at += 3) {
                if (own[at] != 0) {
                    records.append("[\"runs\"," + number + "," + at / 3 + "," + own[at] + "]\n");
                }
                if (own[at + 1] + own[at + 2] != 0) {
                    records.append("[\"tests\"," + number + "," + at / 3 + "," + own[at + 1] + "," + own[at + 2]
                            + "]\n");
                }
            }
        }
        records.append("[\"end\"," + steps + "," + isStopped + "]\n");
        save();
    }
}
