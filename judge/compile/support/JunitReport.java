package judgejunit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/** The adapter's side of its protocol with the judge. Nothing static may lead to one of these: it has the tokens. */
final class JunitReport {
    static final Path REQUEST = Path.of("support/request");
    static final int MAX_VALUE = 16384;

    /** The fields of each test to run, by its id. Empty if a list is asked for. */
    final Map<String, Map<String, String>> wanted = new LinkedHashMap<>();
    private final long seed = new Random().nextLong();
    private final OutputStream out = new FileOutputStream("out/report", true);

    JunitReport() throws IOException {
        for (final String line : readMasked().split("\n")) {
            if (line.startsWith("run\t")) {
                final Map<String, String> fields = new HashMap<>();
                for (final String field : line.substring("run\t".length()).split("\t")) {
                    // No id has a character that is written with an escape.
                    fields.put(field.substring(0, field.indexOf('=')), field.substring(field.indexOf('=') + 1));
                }
                fields.put("number", Integer.toString(wanted.size()));
                wanted.put(fields.get("id"), fields);
            }
        }
        Files.delete(REQUEST);
    }

    /** A program can read its own memory as a file, so no token stays there as it is, not even in a buffer. */
    private String readMasked() throws IOException {
        try (FileChannel file = FileChannel.open(REQUEST)) {
            final ByteBuffer bytes = ByteBuffer.allocateDirect((int) file.size());
            file.read(bytes);
            bytes.flip();
            final ByteBuffer key = UTF_8.encode("\ttoken=");
            int number = 0;
            for (int at = 0; at + key.limit() < bytes.limit(); at++) {
                if (bytes.get(at) == '\t' && bytes.duplicate().position(at).limit(at + key.limit()).equals(key)) {
                    flip(bytes.duplicate().position(at + key.limit()), number++);
                }
            }
            return UTF_8.decode(bytes).toString();
        }
    }

    /** Masks the token that starts at the buffer's position, or unmasks it. */
    private void flip(final ByteBuffer bytes, final int number) {
        final SplittableRandom mask = new SplittableRandom(seed + number);
        for (int at = bytes.position(); at < bytes.limit() && bytes.get(at) >= ' '; at++) {
            bytes.put(at, (byte) (bytes.get(at) ^ mask.nextInt(16)));
        }
    }

    void pass(final String id, final long cpu) {
        final ByteBuffer token = UTF_8.encode(wanted.get(id).get("token"));
        flip(token, Integer.parseInt(wanted.get(id).get("number")));
        write("pass", List.of("id=" + id, "token=" + UTF_8.decode(token), "cpu_us=" + cpu));
    }

    void write(final String word, final List<String> fields) {
        final StringBuilder line = new StringBuilder(word);
        for (final String field : fields) {
            line.append('\t')
                    .append(cut(field, MAX_VALUE).replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n"));
        }
        try {
            out.write(line.append('\n').toString().getBytes(UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static String cut(final String text, final int bytes) {
        final byte[] start = text.substring(0, Math.min(text.length(), bytes)).getBytes(UTF_8);
        return new String(start, 0, Math.min(start.length, bytes), UTF_8);
    }
}
