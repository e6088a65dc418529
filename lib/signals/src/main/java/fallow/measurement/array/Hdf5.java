package fallow.measurement.array;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.measurement.array.StoredArray.Items;
import fallow.measurement.array.StoredArray.Kind;
import fallow.measurement.array.StoredArray.Texts;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.filter.FilterManager;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.ArrayUtils;

/** The arrays at the top of an HDF5 file, as h5py writes them, and MATLAB from its version 7.3 of .mat files. */
final class Hdf5 {
    private static final String SAVE_AGAIN = """
            it is damaged, or uses a part of HDF5 that cannot be read. If Python reads it, save it again:
            import h5py, numpy as np; f = h5py.File(%s)
            np.savez("again.npz", **{name: f[name][()] for name in f})""";

    static {
        FilterManager.addFilter(new Fletcher());
    }

    private Hdf5() {}

    static List<StoredArray> arrays(Path file) throws IOException {
        return read(file, hdf -> {
            long claimed = hdf.getHdfBackingStorage().getSuperblock().getEndOfFileAddress();
            if (claimed > Files.size(file)) {
                throw new BadInputException(
                        "it is cut short: its last " + (claimed - Files.size(file)) + " bytes are missing");
            }
            // MATLAB keeps the contents of cells and objects under names such as #refs#.
            return hdf.getChildren().values().stream()
                    .filter(node -> !node.getName().startsWith("#"))
                    .map(node -> array(file, node))
                    .toList();
        });
    }

    private static <T> T read(Path file, IOFunction<HdfFile, T> reading) throws IOException {
        try (var hdf = new HdfFile(file)) {
            return reading.apply(hdf);
        } catch (BadInputException | CancellationException own) {
            throw own;
        } catch (RuntimeException fault) {
            // jHDF meets damage with exceptions of many kinds.
            throw new BadInputException(SAVE_AGAIN.formatted(Json.tree(file.toString())), fault);
        }
    }

    private static StoredArray array(Path file, Node node) {
        String name = node.getName();
        Attribute matlab = node.getAttribute("MATLAB_class");
        if (!(node instanceof Dataset array) || node.getAttribute("MATLAB_object_decode") != null) {
            return StoredArray.unread(name, matlab == null ? "is a group, not an array" : Matlab.NO_PLAIN_ARRAY);
        } else if (array.isEmpty() || node.getAttribute("MATLAB_empty") != null) {
            return StoredArray.unread(name, "is empty");
        }
        int[] lengths = array.getDimensions().clone();
        if (matlab != null) {
            // MATLAB's first index runs fastest, so it stores the axes in reverse.
            ArrayUtils.reverse(lengths);
        }
        String matlabClass = matlab == null ? "" : String.valueOf(matlab.getData());
        DataType type = array.getDataType();
        if (matlabClass.equals("char")) {
            return StoredArray.texts(name, lengths[0], texts(file, name, own -> rows(own, lengths[0])));
        } else if (matlabClass.equals("cell")) {
            return StoredArray.texts(name, Math.toIntExact(array.getSize()), texts(file, name, Hdf5::cells));
        } else if (array.getJavaType() == String.class && !(type instanceof EnumDataType)) {
            return StoredArray.texts(
                    name, Math.toIntExact(array.getSize()), texts(file, name, own -> (String[]) own.getDataFlat()));
        }
        // A complex number is written as a pair, and h5py's true or false as an enumeration.
        DataType part =
                type instanceof CompoundDataType pair && pair.getMembers().size() == 2
                        ? pair.getMembers().get(0).getDataType()
                        : type;
        boolean complex = type.getSize() == 2 * part.getSize();
        Kind kind = part instanceof FloatingPoint
                ? Kind.FLOAT
                : part instanceof FixedPoint whole && whole.isSigned() ? Kind.SIGNED : Kind.UNSIGNED;
        if (!(part instanceof FloatingPoint || part instanceof FixedPoint || part instanceof EnumDataType)
                || (type instanceof CompoundDataType && !complex)) {
            return StoredArray.unread(name, "holds neither numbers nor text");
        }
        ByteOrder order = part instanceof OrderedDataType ordered ? ordered.getByteOrder() : ByteOrder.LITTLE_ENDIAN;
        return new StoredArray(
                name,
                IntStream.of(lengths).boxed().toList(),
                kind,
                part.getSize(),
                complex,
                matlab != null,
                () -> read(
                        file,
                        hdf -> bytes(file, (Dataset) hdf.getChild(name))
                                .numbers(kind, part.getSize(), complex, order)));
    }

    private static IOSupplier<Items> texts(Path file, String name, Function<Dataset, String[]> reading) {
        return () -> {
            String[] texts = read(file, hdf -> reading.apply((Dataset) hdf.getChild(name)));
            return (Texts) index -> texts[(int) index];
        };
    }

    /** Of one of MATLAB's matrices of characters. */
    private static String[] rows(Dataset matrix, int count) {
        int[] codes = (int[]) matrix.getDataFlat();
        return IntStream.range(0, count)
                .mapToObj(row -> IntStream.range(0, codes.length / count)
                        .map(column -> codes[row + count * column])
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                        .toString())
                .toArray(String[]::new);
    }

    /** MATLAB's cells are the addresses of arrays. */
    private static String[] cells(Dataset cells) {
        return Arrays.stream((long[]) cells.getDataFlat())
                .mapToObj(address -> {
                    Progress.stopIfInterrupted();
                    Node cell = cells.getHdfFile().getNodeByAddress(address);
                    if (!"char".equals(cell.getAttribute("MATLAB_class").getData())) {
                        throw new BadInputException(cells.getName() + " " + Matlab.NO_PLAIN_ARRAY);
                    }
                    return cell.getAttribute("MATLAB_empty") == null ? rows((Dataset) cell, 1)[0] : "";
                })
                .toArray(String[]::new);
    }

    private static MappedBytes bytes(Path file, Dataset array) throws IOException {
        long size = array.getSizeInBytes();
        if (array instanceof ContiguousDataset plain) {
            return MappedBytes.of(file, array.getHdfFile().getUserBlockSize() + plain.getDataAddress(), size);
        }
        MappedBytes bytes = MappedBytes.blank(size);
        if (array instanceof ChunkedDataset chunked) {
            unpack(chunked, new int[array.getDimensions().length], 0, bytes);
        } else {
            var whole = new byte[Math.toIntExact(size)];
            ((DatasetBase) array).getDataBuffer().get(whole);
            bytes.put(0, whole, 0, whole.length);
        }
        return bytes;
    }

    /** One chunk at a time, since a slice along the first axis may be most of a MATLAB array. */
    private static void unpack(ChunkedDataset array, int[] corner, int axis, MappedBytes into) {
        if (axis == corner.length) {
            Progress.stopIfInterrupted();
            new Chunk(array.getDecompressedChunk(corner), corner, array.getChunkDimensions(), array.getDimensions())
                    .copy(0, 0, 0, array.getDataType().getSize(), into);
            return;
        }
        int step = Math.max(1, array.getChunkDimensions()[axis]);
        for (corner[axis] = 0; corner[axis] < array.getDimensions()[axis]; corner[axis] += step) {
            unpack(array, corner, axis + 1, into);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // it is neither compared nor changed
    private record Chunk(byte[] bytes, int[] corner, int[] lengths, int[] wholeLengths) {
        /** Row by row. {@code from} and {@code to} count the rows before this one, in the chunk and in the whole. */
        void copy(int axis, int from, long to, int itemBytes, MappedBytes into) {
            int count = Math.min(lengths[axis], wholeLengths[axis] - corner[axis]);
            int first = from * lengths[axis];
            long place = to * wholeLengths[axis] + corner[axis];
            if (axis + 1 == corner.length) {
                into.put(place * itemBytes, bytes, first * itemBytes, count * itemBytes);
                return;
            }
            for (int step = 0; step < count; step++) {
                copy(axis + 1, first + step, place + step, itemBytes, into);
            }
        }
    }
}
