package judgetrace;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;

/** Tells how much of its input a program has consumed, and how much it has printed. */
final class TraceStreams {
    static final TraceStreams STREAMS = new TraceStreams();

    /** More than any output. The judge cuts it down to the whole. */
    private static final long ALL = Integer.MAX_VALUE;

    final boolean isLab = System.getProperty("judge.lab") != null;
    private final InputStream usual = System.in;
    private final FileOutputStream output = new FileOutputStream(FileDescriptor.out);
    private FileChannel outputFile;
    private long size;
    private long read;
    private ByLine last;
    private PrintStream taker;
    private PrintStream copier;

    private TraceStreams() {
    }

    boolean isInput(final InputStream source) {
        return source == usual;
    }

    /**
     * Fetches as much as its reader asks for, and so leaves a second Scanner as little as a plain run does. But it
     * hands on one line at a time.
     */
    static final class ByLine extends InputStream {
        private final InputStream source;
        private byte[] block = {};
        private int start;
        private int end;
        private boolean hasJustRead;

        ByLine(final InputStream source) {
            this.source = source;
        }

        @Override
        public int read() throws IOException {
            STREAMS.last = this;
            return start < end ? block[start++] & 0xFF : source.read();
        }

        @Override
        public int read(final byte[] bytes, final int offset, final int length) throws IOException {
            STREAMS.last = this;
            if (start == end) {
                block = block.length < length ? new byte[length] : block;
                start = 0;
                end = Math.max(source.read(block, 0, length), 0);
            }
            int count = 0;
            while (start < end && count < length && (count == 0 || bytes[offset + count - 1] != '\n')) {
                bytes[offset + count++] = block[start++];
            }
            hasJustRead = count != 0 && bytes[offset + count - 1] == '\n';
            return count == 0 && length != 0 ? -1 : count;
        }

        /** A decoder asks after each read, and would go on. Any other question gets the truth. */
        @Override
        public int available() throws IOException {
            final boolean isDecoder = hasJustRead;
            hasJustRead = false;
            return isDecoder ? 0 : unread();
        }

        int unread() throws IOException {
            return end - start + source.available();
        }

        @Override
        public void close() throws IOException {
            STREAMS.bytesRead();
            start = end;
            source.close();
        }
    }

    void open() {
        outputFile = output.getChannel();
        try {
            size = new FileInputStream(FileDescriptor.in).getChannel().size();
            outputFile.size();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    long bytesRead() {
        try {
            read = Math.max(read, size - (last != null ? last.unread() : usual.available()));
        } catch (IOException closed) {
            return read;
        }
        return read;
    }

    long bytesWritten() {
        // An interrupted thread would close the channel.
        final boolean isInterrupted = Thread.interrupted();
        try {
            return outputFile.size();
        } catch (IOException closed) {
            return ALL;
        } finally {
            if (isInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    boolean isOutputClosed() {
        return !FileDescriptor.out.valid();
    }

    /** While a lab's test calls the student, since JUnit's adapter or the test takes the output. */
    void startCopying() {
        if (!isLab) {
            return;
        }
        final PrintStream stream = System.out;
        if (stream != taker) {
            taker = stream;
            copier = new PrintStream(new OutputStream() {
                @Override
                public void write(final int value) throws IOException {
                    write(new byte[] {(byte) value}, 0, 1);
                }

                @Override
                public void write(final byte[] bytes, final int offset, final int length) throws IOException {
                    stream.write(bytes, offset, length);
                    output.write(bytes, offset, length);
                }

                @Override
                public void flush() {
                    stream.flush();
                }
            }, false, StandardCharsets.UTF_8);
        }
        System.setOut(copier);
    }

    void stopCopying() {
        if (isLab && System.out == copier) {
            System.setOut(taker);
        }
    }
}
