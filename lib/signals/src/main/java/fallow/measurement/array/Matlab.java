package fallow.measurement.array;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.measurement.array.StoredArray.Items;
import fallow.measurement.array.StoredArray.Kind;
import fallow.measurement.array.StoredArray.Numbers;
import fallow.measurement.array.StoredArray.Texts;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5File;
import us.hebi.matlab.mat.format.Mat5Reader.EntryFilter;
import us.hebi.matlab.mat.format.Mat5Reader.EntryHeader;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/** The variables of a .mat file up to version 7, which MATLAB and SciPy write unless told otherwise. */
final class Matlab {
    static final String NO_PLAIN_ARRAY = "is no plain array. In MATLAB, save names as cellstr(y), a cell of signals as"
            + " cat(2, X{:}), and a struct's fields with save('set.mat', '-struct', 's')";

    private static final int HEADER_BYTES = 128;
    private static final int COMPRESSED = 15;

    /** Large variables are unpacked into temporary files, so that they may be larger than the heap. */
    private static final BufferAllocator OFF_HEAP = new BufferAllocator() {
        @Override
        public ByteBuffer allocate(int bytes) {
            return bytes < 1 << 20
                    ? ByteBuffer.allocate(bytes)
                    : Uncheck.get(() -> {
                        try (FileChannel file = MappedBytes.nameless(bytes)) {
                            return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
                        }
                    });
        }

        @Override
        public void release(ByteBuffer buffer) {
            // The garbage collector does it.
        }
    };

    private Matlab() {}

    static List<StoredArray> arrays(Path file) {
        requireWhole(file);
        List<StoredArray> arrays = new ArrayList<>();
        read(file, header -> !arrays.add(array(file, header)));
        // The variable without a name holds the contents of MATLAB's objects.
        return arrays.stream().filter(array -> !array.name().isEmpty()).toList();
    }

    /** The library stops before a compressed variable's checksum, and does not mind a file that ends early. */
    private static void requireWhole(Path file) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.skipNBytes(HEADER_BYTES - 2);
            ByteOrder order = Arrays.equals(in.readNBytes(2), new byte[] {'I', 'M'})
                    ? ByteOrder.LITTLE_ENDIAN
                    : ByteOrder.BIG_ENDIAN;
            for (byte[] bytes = in.readNBytes(Long.BYTES); bytes.length > 0; bytes = in.readNBytes(Long.BYTES)) {
                Progress.stopIfInterrupted();
                ByteBuffer tag = ByteBuffer.wrap(bytes).order(order);
                long size = bytes.length < Long.BYTES ? Long.MAX_VALUE : Integer.toUnsignedLong(tag.getInt(4));
                BoundedInputStream variable = BoundedInputStream.builder()
                        .setInputStream(in)
                        .setMaxCount(size)
                        .get();
                if (size < Long.MAX_VALUE && tag.getInt(0) == COMPRESSED) {
                    new InflaterInputStream(variable).transferTo(OutputStream.nullOutputStream());
                }
                variable.skipNBytes(size - variable.getCount());
            }
        } catch (IOException fault) {
            throw new BadInputException("it is cut short or damaged", fault);
        }
    }

    private static Mat5File read(Path file, EntryFilter wanted) {
        try (Source source = Sources.openStreamingFile(file.toFile())) {
            return Mat5.newReader(source)
                    .setEntryFilter(wanted)
                    .setBufferAllocator(OFF_HEAP)
                    .disableSubsystemProcessing()
                    .readMat();
        } catch (IOException fault) {
            throw ExceptionUtils.getRootCause(fault) instanceof BadInputException own
                    ? own
                    : new BadInputException("it is damaged; if MATLAB loads it, save it again with '-v7.3'", fault);
        }
    }

    private static StoredArray array(Path file, EntryHeader header) {
        String name = header.getName();
        return switch (header.getType()) {
            case Double -> numbers(file, header, Kind.FLOAT, 8);
            case Single -> numbers(file, header, Kind.FLOAT, 4);
            case Int8 -> numbers(file, header, Kind.SIGNED, 1);
            case Int16 -> numbers(file, header, Kind.SIGNED, 2);
            case Int32 -> numbers(file, header, Kind.SIGNED, 4);
            case Int64 -> numbers(file, header, Kind.SIGNED, 8);
            case UInt8 -> numbers(file, header, Kind.UNSIGNED, 1);
            case UInt16 -> numbers(file, header, Kind.UNSIGNED, 2);
            case UInt32 -> numbers(file, header, Kind.UNSIGNED, 4);
            case UInt64 -> numbers(file, header, Kind.UNSIGNED, 8);
            case Character ->
                StoredArray.texts(name, header.getDimensions()[0], () -> {
                    Char rows = (Char) variable(file, name);
                    return (Texts) row -> rows.getRow((int) row);
                });
            case Cell ->
                StoredArray.texts(name, header.getNumElements(), () -> cells(name, (Cell) variable(file, name)));
            default -> StoredArray.unread(name, NO_PLAIN_ARRAY);
        };
    }

    private static Array variable(Path file, String name) {
        return read(file, header -> header.getName().equals(name)).getArray(name);
    }

    private static StoredArray numbers(Path file, EntryHeader header, Kind kind, int partBytes) {
        List<Integer> shape = IntStream.of(header.getDimensions()).boxed().toList();
        return new StoredArray(header.getName(), shape, kind, partBytes, header.isComplex(), true, () -> {
            Matrix matrix = (Matrix) variable(file, header.getName());
            return (Numbers) (index, part) -> part == 1 && matrix.isComplex()
                    ? matrix.getImaginaryDouble((int) index)
                    : matrix.getDouble((int) index);
        });
    }

    private static Items cells(String name, Cell cells) {
        return (Texts) index -> {
            if (cells.<Array>get((int) index) instanceof Char text) {
                return text.getNumElements() == 0 ? "" : text.getRow(0);
            }
            throw new BadInputException(name + " " + NO_PLAIN_ARRAY);
        };
    }
}
