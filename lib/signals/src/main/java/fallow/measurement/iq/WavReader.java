package fallow.measurement.iq;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.file.Words;
import fallow.measurement.iq.Datatype.Component;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * WAV and RF64 headers. Pairs of channels are I and Q, as SDR programs write them. javax.sound reads no RF64 and does not
 * tell where the samples lie, which reading a range needs.
 */
public final class WavReader {
    private static final int PCM = 1;
    private static final int FLOAT = 3;
    private static final int EXTENSIBLE = 0xfffe;
    private static final int MAX_CHUNKS = 1000;
    private static final long MAX_DATA_BYTES = 1L << 44;
    private static final long UNKNOWN_SIZE = 0xffffffffL;

    /** After two Windows SYSTEMTIMEs, the start and the stop. */
    private static final int AUXI_CENTRE_AT = 32;

    private static final Pattern XML_CENTRE = Pattern.compile("RadioCenterFreq=\"(\\d{1,12})\"");

    /** As SDR#, SDR++, HDSDR, SDRuno and SDRconnect name I/Q files. Their audio has _AF, or audio_ in front. */
    private static final Pattern NAME_CENTRE =
            RawReader.pattern("(?:SDRSharp|baseband|HDSDR|SDRuno|SDRconnect_IQ)(?:_.*)?_(\\d{1,12}k?)Hz(?!_AF)");

    private record Chunk(long position, long size) {}

    private final FileChannel bytes;
    private final Map<String, Chunk> chunks = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    private WavReader(FileChannel bytes) {
        this.bytes = bytes;
    }

    public static Samples open(Path file, Optional<Datatype> given) {
        return Source.open(file, bytes -> new WavReader(bytes).read(file, given));
    }

    private Samples read(Path file, Optional<Datatype> given) throws IOException {
        findChunks();
        ByteBuffer header = content("fmt ", 16);
        int columns = Require.between("the number of channels", header.getChar(2), 1, SampleFile.MAX_CHANNELS);
        int encoding = header.getChar(0) == EXTENSIBLE ? content("fmt ", 26).getChar(24) : header.getChar(0);
        // A sample may fill only the top of its place in the block, as 24 bits do in 32.
        Component component = component(encoding, Math.max((header.getChar(14) + 7) / 8, header.getChar(12) / columns));
        var real = new Datatype(false, component, false, false);
        boolean complex = given.map(Datatype::complex).orElse(columns % 2 == 0);
        if (given.filter(type -> type.component() != component || type.bigEndian())
                        .isPresent()
                || (complex && columns % 2 != 0)) {
            throw new BadInputException("its header has " + columns + " channels of " + real
                    + ", which cannot be read as " + given.orElseThrow());
        } else if (given.isEmpty() && complex) {
            notes.add("The " + columns + " channels are read as " + (columns == 2 ? "" : columns / 2 + " streams of ")
                    + "I and Q. The datatype " + real + " reads them apart.");
        }
        var datatype = new Datatype(complex, component, false, false);
        int channels = complex ? columns / 2 : columns;
        long frames = SampleFile.framesIn(dataBytes(), datatype, channels, notes::add);
        var runs = new TreeMap<>(Map.of(0L, chunk("data").position()));
        return new Samples(
                new SampleFile(file, datatype, channels, frames, runs),
                OptionalDouble.of((double) Integer.toUnsignedLong(header.getInt(4))),
                complex ? centreHz(file) : OptionalDouble.empty(),
                notes);
    }

    private void findChunks() throws IOException {
        long position = 12;
        for (int count = 0; count < MAX_CHUNKS && position + 8 <= bytes.size(); count++) {
            if (chunks.containsKey("data") && !isChunk(position)) {
                return;
            }
            long size = Integer.toUnsignedLong(at(position, 8).getInt(4));
            chunks.putIfAbsent(Source.text(bytes, position, 4), new Chunk(position + 8, size));
            position += 8 + size + size % 2;
        }
    }

    private boolean isChunk(long position) throws IOException {
        return position + 8 <= bytes.size()
                && Source.text(bytes, position, 4).matches("\\w[\\w ]{3}")
                && position + 8 + Integer.toUnsignedLong(at(position, 8).getInt(4)) <= bytes.size();
    }

    /** From the "auxi" chunk, which is XML from SDR Console and binary from SpectraVue and its followers, or else the name. */
    private OptionalDouble centreHz(Path file) throws IOException {
        Chunk auxi = chunks.get("auxi");
        if (auxi != null && auxi.size() >= AUXI_CENTRE_AT + Integer.BYTES) {
            String text = Source.text(bytes, auxi.position(), (int) Math.min(auxi.size(), 1 << 16))
                    .replace("\0", "");
            Matcher xml = XML_CENTRE.matcher(text);
            double hz = xml.find()
                    ? Double.parseDouble(xml.group(1))
                    : text.contains("<?xml")
                            ? 0
                            : (double) Integer.toUnsignedLong(
                                    at(auxi.position() + AUXI_CENTRE_AT, 4).getInt());
            if (hz > 0) {
                return OptionalDouble.of(hz);
            }
        }
        Matcher name = NAME_CENTRE.matcher(String.valueOf(file.getFileName()));
        if (!name.lookingAt()) {
            return OptionalDouble.empty();
        }
        double hz = RawReader.hertz(name.group(1));
        notes.add("The file's name says that it is centred on " + Words.frequency(hz) + ".");
        return OptionalDouble.of(hz);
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
        // A recorder that was stopped or wrote to a pipe leaves a placeholder or an old size, and past 4 GB the size
        // wraps round. What follows the samples of a whole file is a chunk or a music player's tag.
        long after = data.position() + claimed + claimed % 2;
        if (claimed > present
                || (after + 8 <= bytes.size()
                        && !isChunk(after)
                        && !Source.text(bytes, after, 3).matches("TAG|ID3"))) {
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
