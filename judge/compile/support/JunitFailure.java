package judgejunit;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.MultipleFailuresError;

/** What a test threw, as the fields of a "fail" record. */
final class JunitFailure {
    /** See JunitStart.UNBUILT. */
    static final String UNBUILT = "judge.unbuilt";
    private static final int MAX_MESSAGE = 2048;
    private static final int MAX_FRAMES = 12;
    private static final int MAX_CAUSES = 4;
    /** The words of JUnit 4, of Jupiter and of Hamcrest: a note, the expected, the actual. */
    private static final List<Pattern> COMPARISONS = List.of(
            Pattern.compile("(?s)(.*?)expected(?: same)?: ?<(.*?)> (?:but was|was not): ?<(.*)>"),
            Pattern.compile("(?s)(.*?)\nExpected: (?:is )?<(.*?)>\n +but: was <(.*)>"),
            Pattern.compile("(?s)(.*?)\nExpected: (?:is )?(.*?)\n +but: (?:was )?(.*)"));

    private final Properties index;
    private final List<String> fields = new ArrayList<>();

    private JunitFailure(final Properties index) {
        this.index = index;
    }

    static List<String> fields(final Throwable thrown, final Properties index) {
        final JunitFailure failure = new JunitFailure(index);
        if (System.getProperty(UNBUILT) == null) {
            failure.describe(thrown);
        } else {
            failure.fields.addAll(List.of("kind=unbuilt", "message=" + System.getProperty(UNBUILT)));
        }
        return failure.fields;
    }

    private void describe(final Throwable thrown) {
        if (thrown instanceof MultipleFailuresError && ((MultipleFailuresError) thrown).hasFailures()) {
            describe(((MultipleFailuresError) thrown).getFailures().get(0));
            return;
        }
        final List<StackTraceElement> frames = framesOf(thrown);
        frames.stream().filter(frame -> fileOf("class ", frame) != null).findFirst().ifPresent(frame -> {
            fields.add("file=" + fileOf("class ", frame));
            fields.add("line=" + frame.getLineNumber());
        });
        // An `assert` in the student's own code is no finding of the test's.
        if (thrown instanceof AssertionError && (frames.isEmpty() || fileOf("own ", frames.get(0)) == null)) {
            final String message = thrown.getMessage() == null ? "" : thrown.getMessage();
            fields.addAll(List.of("kind=assertion", "message=" + JunitReport.cut(message, MAX_MESSAGE)));
            addValues(thrown, message);
            return;
        }
        fields.add(thrown instanceof StackOverflowError ? "kind=stack"
                : thrown instanceof OutOfMemoryError ? "kind=memory" : "kind=error");
        fields.add("message=" + JunitReport.cut(thrown.toString(), MAX_MESSAGE));
        final StringBuilder trace = new StringBuilder();
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            trace.append(depth == 0 ? "" : "Caused by: ").append(JunitReport.cut(cause.toString(), MAX_MESSAGE));
            framesOf(cause).stream().limit(MAX_FRAMES).forEach(frame -> trace.append("\n\tat ").append(frame));
            trace.append('\n');
        }
        fields.add("trace=" + trace);
    }

    private void addValues(final Throwable thrown, final String message) {
        if (thrown instanceof AssertionFailedError && ((AssertionFailedError) thrown).isExpectedDefined()) {
            final AssertionFailedError error = (AssertionFailedError) thrown;
            addValues(message.substring(0, Math.max(0, message.indexOf("expected: "))),
                    error.getExpected().getStringRepresentation(), error.getActual().getStringRepresentation());
            return;
        }
        for (final Pattern pattern : COMPARISONS) {
            final Matcher words = pattern.matcher(JunitReport.cut(message, JunitReport.MAX_VALUE));
            if (words.matches()) {
                // The message of these two abridges the values.
                if (thrown instanceof org.junit.ComparisonFailure) {
                    final org.junit.ComparisonFailure error = (org.junit.ComparisonFailure) thrown;
                    addValues(words.group(1), error.getExpected(), error.getActual());
                } else if (thrown instanceof junit.framework.ComparisonFailure) {
                    final junit.framework.ComparisonFailure error = (junit.framework.ComparisonFailure) thrown;
                    addValues(words.group(1), error.getExpected(), error.getActual());
                } else {
                    addValues(words.group(1), words.group(2), words.group(3));
                }
                return;
            }
        }
    }

    private void addValues(final String note, final String expected, final String actual) {
        fields.addAll(List.of("expected=" + expected, "actual=" + actual));
        if (!note.isBlank()) {
            fields.add("note=" + note.replaceFirst("( ==>|[,;])? $", ""));
        }
    }

    private List<StackTraceElement> framesOf(final Throwable thrown) {
        final List<StackTraceElement> frames = new ArrayList<>(List.of(thrown.getStackTrace()));
        frames.removeIf(frame -> fileOf("class ", frame) == null && fileOf("own ", frame) == null);
        return frames;
    }

    private String fileOf(final String whose, final StackTraceElement frame) {
        return index.getProperty(whose + frame.getClassName());
    }
}
