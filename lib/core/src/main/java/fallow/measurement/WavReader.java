package fallow.measurement;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.Datatype.Component;
import fallow.measurement.IqRecording.Capture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/**
 * WAV and RF64 headers. Two channels are I and Q, as SDR programs write them. javax.sound reads no RF64 and does not
 * tell where the samples lie, which reading a range needs.
 */
final class WavReader {
    private static final int PCM = 1;
    private static final int FLOAT = 3;
    private static final int EXTENSIBLE = 0xfffe;
    private static final int MAX_CHUNKS = 1000;
    private static final long MAX_DATA_BYTES = 1L << 44;
    private static final long UNKNOWN_SIZE = 0xffffffffL;

    private record Chunk(long position, long size) {}

    private final FileChannel bytes;
    private final Map<String, Chunk> chunks = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    private WavReader(FileChannel bytes) {
        this.bytes = bytes;
    }

    static IqRecording open(Path file, Optional<Datatype> given) {
        return Source.open(file, bytes -> new WavReader(bytes).read(file, given));
    }

    private IqRecording read(Path file, Optional<Datatype> given) throws IOException {
        findChunks();
        ByteBuffer header = content("fmt ", 16);
        int columns = Require.between("the number of channels", header.getChar(2), 1, SampleFile.MAX_CHANNELS);
        int encoding = header.getChar(0) == EXTENSIBLE ? content("fmt ", 26).getChar(24) : header.getChar(0);
        Component component = component(encoding, (header.getChar(14) + 7) / 8);
        Datatype datatype = given.orElse(new Datatype(columns == 2, component, false));
        if (datatype.component() != component || datatype.bigEndian() || (datatype.complex() && columns % 2 != 0)) {
            throw new BadInputException("its header has " + columns + " channels of "
                    + new Datatype(false, component, false) + ", which cannot be read as " + datatype);
        } else if (given.isEmpty() && datatype.complex()) {
            notes.add("The two channels are read as I and Q. The datatype " + new Datatype(false, component, false)
                    + " reads them apart.");
        }
        int channels = datatype.complex() ? columns / 2 : columns;
        long frames = SampleFile.framesIn(dataBytes(), datatype, channels, notes::add);
        var runs = new TreeMap<>(Map.of(0L, chunk("data").position()));
        return new IqRecording(
                Format.WAV,
                new SampleFile(file, datatype, channels, frames, runs),
                Optional.empty(),
                OptionalDouble.of((double) Integer.toUnsignedLong(header.getInt(4))),
                List.of(new Capture(0, OptionalDouble.empty(), Optional.empty())),
                List.of(),
                notes);
    }

    private void findChunks() throws IOException {
        long position = 12;
        for (int count = 0; count < MAX_CHUNKS && position + 8 <= bytes.size(); count++) {
            long size = Integer.toUnsignedLong(at(position, 8).getInt(4));
            chunks.putIfAbsent(Source.text(bytes, position, 4), new Chunk(position + 8, size));
            if (chunks.containsKey("data") && chunks.containsKey("fmt ")) {
                return;
            }
            position += 8 + size + size % 2;
        }
    }

    private long dataBytes() throws IOException {
        Chunk data = chunk("data");
        long present = bytes.size() - data.position();
        long claimed = data.size() == UNKNOWN_SIZE && chunks.containsKey("ds64")
                ? content("ds64", 16).getLong(8)
                : data.size();
        if (claimed < 0 || claimed > MAX_DATA_BYTES) {
            throw new BadInputException("its header claims " + Long.toUnsignedString(claimed)
                    + " bytes of samples, and the file has " + present);
        }
        // A recorder that was stopped or wrote to a pipe leaves a placeholder, and past 4 GB the size wraps round.
        boolean wrapped = present > claimed && (present - claimed) % (1L << 32) == 0;
        if (claimed > present || wrapped || (claimed == 0 && present > 0)) {
            notes.add("The header claims " + claimed + " bytes of samples; the " + present + " in the file were read.");
            return present;
        }
        return claimed;
    }

    private static Component component(int encoding, int width) {
        if (encoding == PCM && width >= 1 && width <= 4) {
            return List.of(Component.U8, Component.I16, Component.I24, Component.I32)
                    .get(width - 1);
        } else if (encoding == FLOAT && (width == 4 || width == 8)) {
            return width == 4 ? Component.F32 : Component.F64;
        }
        throw Require.refusal(
                "the WAV encoding",
                "number " + encoding + " with " + width + " bytes a sample",
                "PCM of 8 to 32 bits, or floating point");
    }

    private Chunk chunk(String name) {
        Chunk chunk = chunks.get(name);
        if (chunk == null) {
            throw new BadInputException("its WAV header is cut or damaged: it has no \"" + name + "\" chunk");
        }
        return chunk;
    }

    private ByteBuffer content(String name, int length) throws IOException {
        if (chunk(name).size() < length) {
            throw new BadInputException("its WAV header is damaged: the \"" + name + "\" chunk is too short");
        }
        return at(chunk(name).position(), length);
    }

    private ByteBuffer at(long position, int length) throws IOException {
        return Source.fill(bytes, position, ByteBuffer.allocate(length)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
