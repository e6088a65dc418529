package fallow.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.IqRecording;
import fallow.modulation.Burst;
import fallow.modulation.Recogniser;
import fallow.modulation.TrainedNetwork;
import fallow.modulation.Verdict;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "classify",
        sortOptions = false,
        description = "Finds the bursts in a recording, and names each: BPSK, QPSK, 8PSK, 16QAM, ASK, FSK or unknown.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ClassifyCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "SigMF, WAV, .npy, .mat or raw I/Q.")
    Path file;

    @Option(names = "--json", description = "Prints one JSON object.")
    boolean json;

    @Option(
            names = {"--samples-per-symbol", "--sps"},
            paramLabel = "N",
            description = "Samples per symbol, whole or not (default: estimated).")
    Optional<Double> samplesPerSymbol = Optional.empty();

    @Option(
            names = "--carrier-offset",
            paramLabel = "CYCLES",
            description = "The carrier offset as a share of the sample rate, from -0.5 to 0.5 (default: estimated).")
    Optional<Double> carrierOffset = Optional.empty();

    @Option(
            names = "--carrier-offset-hz",
            paramLabel = "HZ",
            description = "The same in Hz, where the sample rate is known.")
    Optional<Double> carrierOffsetHz = Optional.empty();

    @Option(names = "--weights", paramLabel = "FILE", description = "Names the bursts by a network that train wrote.")
    Optional<Path> weights = Optional.empty();

    @Mixin
    SampleOptions samples = new SampleOptions();

    @Option(names = "--channel", paramLabel = "N", description = "Of a file that has several (default: 0).")
    int channel;

    @Option(names = "--skip", paramLabel = "N", description = "Samples to pass over at the start (default: 0).")
    long skip;

    @Override
    public void run() {
        IqRecording recording = samples.open(file);
        Optional<Double> cycles =
                carrierOffsetHz.map(hz -> cycles(hz, recording)).or(() -> carrierOffset);
        Verdict verdict = new Recogniser(samplesPerSymbol, cycles, channel, skip, weights.map(TrainedNetwork::load))
                .classify(recording);
        recording.notes().forEach(spec.commandLine().getErr()::println);
        spec.commandLine().getOut().println(json ? toJson(verdict).toPrettyString() : verdict);
    }

    private double cycles(double hz, IqRecording recording) {
        if (carrierOffset.isPresent()) {
            throw new BadInputException("give --carrier-offset or --carrier-offset-hz, not both");
        }
        double rateHz = recording
                .sampleRateHz()
                .orElseThrow(() -> new BadInputException(
                        file + ": it states no sample rate; give --rate, or --carrier-offset as a share of the rate"));
        return Require.between("--carrier-offset-hz", hz, -rateHz / 2, rateHz / 2) / rateHz;
    }

    /** The file's own figures are those of its typical burst. */
    private static ObjectNode toJson(Verdict verdict) {
        ObjectNode fields = describe(verdict.typical(), JsonNodeFactory.instance.objectNode());
        ArrayNode bursts = fields.putArray("bursts");
        for (Burst burst : verdict.bursts()) {
            ObjectNode own =
                    bursts.addObject().put("firstSample", burst.firstSample()).put("samples", burst.samples());
            burst.startSeconds().ifPresent(start -> own.put("startSeconds", start));
            burst.seconds().ifPresent(length -> own.put("seconds", length));
            describe(burst, own);
        }
        return fields;
    }

    private static ObjectNode describe(Burst burst, ObjectNode fields) {
        fields.put("modulation", burst.modulation());
        burst.probabilities().forEach(fields.putObject("probabilities")::put);
        burst.doubt().ifPresent(why -> fields.put("reason", why));
        burst.snrDb().ifPresent(db -> fields.put("snrDb", db));
        fields.put("symbols", burst.symbols());
        burst.samplesPerSymbol().ifPresent(rate -> fields.put("samplesPerSymbol", rate));
        burst.carrierOffset().ifPresent(cycles -> fields.put("carrierOffset", cycles));
        burst.baud().ifPresent(rate -> fields.put("baud", rate));
        burst.carrierHz().ifPresent(hz -> fields.put("carrierHz", hz));
        return fields;
    }
}
