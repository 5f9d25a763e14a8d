import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** A source file and what is to be put into it. That has no line break, so lines keep their numbers. */
final class TraceText {
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final StringBuilder text;
    private final Map<Integer, String> insertions = new TreeMap<>();

    TraceText(final CompilationUnitTree unit, final SourcePositions positions) throws IOException {
        this.unit = unit;
        this.positions = positions;
        text = new StringBuilder(unit.getSourceFile().getCharContent(true));
    }

    int start(final Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    int end(final Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    int lineAt(final int place) {
        return (int) unit.getLineMap().getLineNumber(place);
    }

    char at(final int place) {
        return text.charAt(place);
    }

    /** The next such character that is in no comment. No literal may lie between. */
    int find(final char wanted, final int from) {
        int place = from;
        while (place < text.length() && at(place) != wanted) {
            if (at(place) == '/' && at(place + 1) == '*') {
                place = text.indexOf("*/", place + 2) + 1;
            } else if (at(place) == '/' && at(place + 1) == '/') {
                while (at(place) != '\n' && at(place) != '\r') {
                    ++place;
                }
            }
            ++place;
        }
        return place;
    }

    /** After all that has been put there so far. */
    void insert(final int place, final String words) {
        insertions.merge(place, words, String::concat);
    }

    void before(final Tree tree, final String words) {
        insert(start(tree), words);
    }

    void after(final Tree tree, final String words) {
        insert(end(tree), words);
    }

    void blank(final int place, final int length) {
        text.replace(place, place + length, " ".repeat(length));
    }

    String edited() {
        final StringBuilder result = new StringBuilder();
        int done = 0;
        for (final Map.Entry<Integer, String> insertion : insertions.entrySet()) {
            result.append(text, done, insertion.getKey()).append(insertion.getValue());
            done = insertion.getKey();
        }
        return result.append(text, done, text.length()).toString();
    }
}
