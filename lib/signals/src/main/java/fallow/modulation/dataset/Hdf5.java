package fallow.modulation.dataset;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The arrays at the top of an HDF5 file, as RadioML 2018 and h5py have them. */
final class Hdf5 {
    private static final int UNPACKED_AT_A_TIME = 1 << 22;

    private Hdf5() {}

    static BlockFile open(Path file) throws IOException {
        try (var hdf = new HdfFile(file)) {
            Map<String, Dataset> arrays = new LinkedHashMap<>();
            hdf.getChildren().forEach((name, node) -> {
                if (node instanceof Dataset array) {
                    arrays.put(name, array);
                }
            });
            return ArrayBlocks.of(arrays, (name, array) -> array(file, hdf.getUserBlockSize(), name, array));
        } catch (BadInputException | CancellationException own) {
            throw own;
        } catch (RuntimeException fault) {
            // jHDF meets damage with exceptions of many kinds.
            throw new BadInputException("it is damaged, or uses a part of HDF5 that cannot be read", fault);
        }
    }

    private static StoredArray array(Path file, long base, String name, Dataset array) throws IOException {
        List<Integer> shape = IntStream.of(array.getDimensions()).boxed().toList();
        if (array.isEmpty() || array.isScalar()) {
            throw new BadInputException(name + " is empty");
        } else if (array.getJavaType() == String.class && !(array.getDataType() instanceof EnumDataType)) {
            return texts(name, shape, (String[]) array.getDataFlat());
        }
        // h5py writes a complex number as a pair of floats, and true or false as an enumeration.
        DataType type = array.getDataType();
        DataType part =
                type instanceof CompoundDataType pair && pair.getMembers().size() == 2
                        ? pair.getMembers().get(0).getDataType()
                        : type;
        char kind = part instanceof FloatingPoint
                ? type instanceof CompoundDataType ? 'c' : 'f'
                : type instanceof FixedPoint whole
                        ? whole.isSigned() ? 'i' : 'u'
                        : type instanceof EnumDataType ? 'u' : '?';
        ByteOrder order = part instanceof OrderedDataType ordered ? ordered.getByteOrder() : ByteOrder.LITTLE_ENDIAN;
        MappedBytes bytes = array instanceof ContiguousDataset plain
                ? MappedBytes.of(file, base + plain.getDataAddress(), array.getSizeInBytes(), order)
                : MappedBytes.unpacked(array.getSizeInBytes(), order, out -> unpack((DatasetBase) array, out));
        return new StoredArray(name, shape, kind, type.getSize(), false, bytes);
    }

    private static void unpack(DatasetBase array, OutputStream out) throws IOException {
        if (!(array instanceof ChunkedDataset chunked)) {
            Channels.newChannel(out).write(array.getDataBuffer());
            return;
        }
        int[] slice = array.getDimensions().clone();
        int rows = slice[0];
        int chunkRows = chunked.getChunkDimensions()[0];
        long step = chunkRows * Math.max(1, UNPACKED_AT_A_TIME / (array.getSizeInBytes() / rows * chunkRows));
        var corner = new long[slice.length];
        for (; corner[0] < rows; corner[0] += step) {
            Progress.stopIfInterrupted();
            slice[0] = (int) Math.min(step, rows - corner[0]);
            Channels.newChannel(out).write(array.getSliceDataBuffer(corner, slice));
        }
    }

    private static StoredArray texts(String name, List<Integer> shape, String[] texts) throws IOException {
        int width = Stream.of(texts)
                .mapToInt(text -> text.getBytes(StandardCharsets.UTF_8).length)
                .max()
                .orElse(0);
        MappedBytes bytes = MappedBytes.unpacked((long) width * texts.length, ByteOrder.LITTLE_ENDIAN, out -> {
            var buffered = new BufferedOutputStream(out);
            for (String text : texts) {
                buffered.write(Arrays.copyOf(text.getBytes(StandardCharsets.UTF_8), width));
            }
            buffered.flush();
        });
        return new StoredArray(name, shape, 'S', width, false, bytes);
    }
}
