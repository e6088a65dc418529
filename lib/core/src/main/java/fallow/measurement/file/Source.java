package fallow.measurement.file;

import fallow.experiment.Host;
import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** A file's bytes from start to end, unpacked if gzipped and as UTF-8 if they are marked as UTF-16, behind a progress bar. */
public final class Source extends InputStream {
    private static final int LOOK_BYTES = 1024;
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0e-\\x19]");
    private static final int BLOCK_BYTES = 1 << 18;
    private static final long BAR_FROM_BYTES = 1 << 24;
    public static final String GZIP_MAGIC = "\u001f\u008b\b";

    private final FileChannel channel;
    private final InputStream bytes;
    private final Progress progress;
    private final long size;
    private long unreported;

    @FunctionalInterface
    public interface Reading<F, T> {
        T from(F file) throws IOException;
    }

    private Source(FileChannel channel, Progress progress) throws IOException {
        this.channel = channel;
        this.progress = progress;
        this.size = channel.size();
        InputStream plain = Channels.newInputStream(channel);
        this.bytes = text(channel, 0, 3).equals(GZIP_MAGIC) ? new GZIPInputStream(plain, BLOCK_BYTES) : plain;
    }

    /** Reads with random access. Every fault comes out as a {@link BadInputException} that names the file. */
    public static <T> T open(Path file, Reading<FileChannel, T> reading) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadInputException("it is a folder, pipe or device; name a file").within(file);
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return reading.from(channel);
        } catch (BadInputException fault) {
            throw fault.within(file);
        } catch (IOException fault) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("interrupted");
            }
            throw fault instanceof EOFException
                    ? new BadInputException("the file ends too early", fault).within(file)
                    : FileAccess.failure(file, fault);
        }
    }

    public static <T> T stream(Path file, Reading<InputStream, T> reading) {
        return open(file, channel -> {
            try (Progress progress = bar("Reading", file, channel.size());
                    var source = new Source(channel, progress)) {
                return reading.from(source.withoutMark());
            }
        });
    }

    /** Like {@link #stream}, for a look at the start that needs no bar. */
    public static <T> T peek(Path file, Reading<InputStream, T> reading) {
        return open(file, channel -> {
            try (var source = new Source(channel, Progress.NONE)) {
                return reading.from(source.withoutMark());
            }
        });
    }

    /** The first bytes that {@link #stream} would give, one character each. */
    public static String start(Path file, int most) {
        return peek(file, bytes -> new String(bytes.readNBytes(most), StandardCharsets.ISO_8859_1));
    }

    /** Refuses a workbook as such, and any other file that is not text with {@code refusal}. */
    public static void requireText(Path file, String refusal) {
        String start = start(file, LOOK_BYTES);
        if (start.startsWith("PK\3\4")) {
            throw new BadInputException("it is a workbook or a zip archive; save the sheet as CSV, or unpack it")
                    .within(file);
        } else if (CONTROL.matcher(start).find()
                || start.chars().filter(c -> c > '~').count() > LOOK_BYTES / 2) {
            throw new BadInputException(refusal).within(file);
        }
    }

    /** A progress bar, unless the work is over before it could be seen. */
    public static Progress bar(String verb, Path file, long bytes) {
        return bytes < BAR_FROM_BYTES ? Progress.NONE : Host.current().progress(verb + " " + file.getFileName());
    }

    /** Fills {@code buffer} from a position in a file, and makes it ready to be read. */
    public static ByteBuffer fill(FileChannel channel, long position, ByteBuffer buffer) throws IOException {
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, position + buffer.position()) < 0) {
                throw new EOFException();
            }
        }
        return buffer.flip();
    }

    /** Up to so many bytes from a position, one character each. */
    public static String text(FileChannel channel, long position, int most) throws IOException {
        var bytes = ByteBuffer.allocate((int) Math.min(most, channel.size() - position));
        return StandardCharsets.ISO_8859_1
                .decode(fill(channel, position, bytes))
                .toString();
    }

    private InputStream withoutMark() throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(this)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return !marked.hasBOM() || marked.hasBOM(ByteOrderMark.UTF_8)
                ? marked
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(marked, marked.getBOMCharsetName()))
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        unreported += length;
        if (unreported >= BLOCK_BYTES / 4) {
            unreported = 0;
            progress.report(Math.min(1, channel.position() / (size + 1.0)));
        }
        try {
            return bytes.read(into, offset, Math.min(length, BLOCK_BYTES));
        } catch (EOFException cutShort) {
            // Ctrl-C leaves a gzip stream without its end. What came before is good, and ends in a cut line.
            return -1;
        }
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 1 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
