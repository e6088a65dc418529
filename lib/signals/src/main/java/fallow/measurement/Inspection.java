package fallow.measurement;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.input.FileAccess;
import fallow.input.Json;
import fallow.input.Require;
import fallow.measurement.Occupancy.State;
import fallow.measurement.file.Words;
import fallow.measurement.iq.Capture;
import fallow.radio.Decibels;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a measurement file holds, as named facts. A number that does not exist is NaN, and null in JSON. */
public final class Inspection {
    private static final int FORMAT_VERSION = 1;
    private static final int LISTED = 16;

    private final Path file;
    private final Format format;
    private final Map<String, Object> facts = new LinkedHashMap<>();
    private final List<String> notes;

    private Inspection(Path file, Format format, List<String> notes) {
        this.file = file;
        this.format = format;
        this.notes = new ArrayList<>(notes);
    }

    /** Reads the whole file. */
    public static Inspection of(Path typed) {
        Path file = FileAccess.expanded(typed);
        return switch (Format.of(file)) {
            case TRACE -> ofTrace(file);
            case SWEEP_TEXT, SWEEP_BINARY -> of(Spectrogram.read(file));
            case SIGMF, WAV, ARRAY, RAW -> of(IqRecording.open(file));
        };
    }

    public static Inspection of(Spectrogram levels) {
        Format format = levels.format();
        return new Inspection(levels.file(), format, levels.notes())
                .with(format == Format.SWEEP_TEXT || format == Format.SWEEP_BINARY ? "sweeps" : "slots", levels.slots())
                .with("bins", levels.bins())
                .with("lowHz", levels.lowHz())
                .with("highHz", levels.highHz())
                .with("binHz", levels.binHz())
                .with("missing", levels.missing())
                .with("maxDb", levels.maxDb())
                .with("start", levels.start())
                .with("slotSeconds", levels.slotSeconds().orElse(Double.NaN));
    }

    public static Inspection of(IqRecording recording) {
        IqRecording.Power power = recording.power();
        double rate = recording.sampleRateHz().orElse(Double.NaN);
        return new Inspection(recording.file(), recording.format(), recording.notes())
                .with("datatype", recording.datatype())
                .with("channels", recording.channels())
                .with("samples", recording.samples())
                .with("sampleRate", rate)
                .with("seconds", recording.samples() / rate)
                .with("centreHz", recording.centreHz().orElse(Double.NaN))
                .with("meanPower", power.mean())
                .with("meanPowerDb", Decibels.fromLinear(power.mean()))
                .with("missing", power.missing())
                .with("captures", recording.captures().size())
                .with(
                        "captureStarts",
                        recording.captures().stream().map(Capture::firstSample).toList())
                .with(
                        "captureCentresHz",
                        recording.captures().stream()
                                .map(each -> each.centreHz().orElse(Double.NaN))
                                .toList())
                .with(
                        "gaps",
                        recording.captures().stream().filter(Capture::afterGap).count())
                .with("annotations", recording.annotations().size());
    }

    /** Adds the occupancy that a threshold gave. */
    public Inspection with(Occupancy occupancy, double thresholdDb) {
        return with(occupancy).with("thresholdDb", thresholdDb);
    }

    /** Adds the occupancy that a noise floor gave. */
    public Inspection with(Occupancy occupancy, ChannelLevels levels) {
        return with(occupancy)
                .with("noiseFloorsDb", each(occupancy.channels(), levels::noiseFloorDb))
                .with("thresholdsDb", each(occupancy.channels(), levels::thresholdDb));
    }

    public Map<String, Object> facts() {
        return Collections.unmodifiableMap(facts);
    }

    public String json() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.put("version", FORMAT_VERSION).put("file", file.toString()).set("format", Json.tree(format));
        facts.forEach((name, value) -> json.set(name, node(value)));
        return json.set("notes", Json.tree(notes)).toPrettyString();
    }

    @Override
    public String toString() {
        var text = new StringBuilder(Words.printable(file.getFileName() + ": " + format.description()));
        facts.forEach((name, value) -> text.append("\n  %-18s%s".formatted(name, shown(value))));
        notes.forEach(note -> text.append('\n').append(note));
        return text.toString();
    }

    private static Inspection ofTrace(Path file) {
        Occupancy ones = Occupancy.read(file, Occupancy.One.IDLE);
        return new Inspection(file, Format.TRACE, ones.notes())
                .with("slots", ones.slots())
                .with("channels", ones.channels())
                .with("missing", ones.missingCells())
                .with("channelNames", ones.channelNames())
                .with("shareOfOnes", each(ones.channels(), channel -> ones.share(channel, State.IDLE)));
    }

    private Inspection with(Occupancy occupancy) {
        var wider = new Inspection(
                file,
                format,
                Stream.concat(notes.stream(), occupancy.notes().stream())
                        .distinct()
                        .toList());
        wider.facts.putAll(facts);
        return wider.with("channelNames", occupancy.channelNames())
                .with("dutyCycles", each(occupancy.channels(), occupancy::dutyCycle))
                .with("missingShares", each(occupancy.channels(), channel -> occupancy.share(channel, State.MISSING)));
    }

    private static List<Double> each(int channels, IntToDoubleFunction value) {
        return IntStream.range(0, channels).mapToDouble(value).boxed().toList();
    }

    private Inspection with(String name, Object value) {
        facts.put(name, value);
        return this;
    }

    private static JsonNode node(Object value) {
        var nodes = JsonNodeFactory.instance;
        if (value instanceof List<?> list) {
            return nodes.arrayNode().addAll(list.stream().map(Inspection::node).toList());
        } else if (value instanceof Number boxed) {
            double number = boxed.doubleValue();
            return !Double.isFinite(number)
                    ? nodes.nullNode()
                    : number == (long) number ? nodes.numberNode((long) number) : nodes.numberNode(number);
        }
        return nodes.textNode(value.toString());
    }

    private static String shown(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().limit(LISTED).map(Inspection::shown).collect(Collectors.joining(", "))
                    + (list.size() > LISTED ? ", ..." : "");
        } else if (value instanceof Double number && Double.isFinite(number)) {
            var digits = new MathContext(Math.abs(number) < 1000 ? 5 : 12);
            return Require.plain(BigDecimal.valueOf(number).round(digits).doubleValue());
        }
        return value instanceof Double || value.equals("") ? "-" : value.toString();
    }
}
