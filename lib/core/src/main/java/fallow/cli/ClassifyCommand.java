package fallow.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.IqRecording;
import fallow.modulation.Recogniser;
import fallow.modulation.Verdict;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "classify",
        sortOptions = false,
        description = "Names the modulation of an I/Q recording: BPSK, QPSK, 8PSK, 16QAM or unknown.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ClassifyCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "SigMF, WAV or raw I/Q.")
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
            description = "The same in Hz, for a file that states its sample rate.")
    Optional<Double> carrierOffsetHz = Optional.empty();

    @Option(names = "--datatype", paramLabel = "TYPE", description = "Of a raw file: cf32, cs16, cs8, cu8 and so on.")
    Optional<String> datatype = Optional.empty();

    @Option(names = "--channel", paramLabel = "N", description = "Of a file that has several (default: 0).")
    int channel;

    @Option(names = "--skip", paramLabel = "N", description = "Samples to pass over at the start (default: 0).")
    long skip;

    @Override
    public void run() {
        IqRecording recording = IqRecording.open(file, datatype);
        Optional<Double> cycles =
                carrierOffsetHz.map(hz -> cycles(hz, recording)).or(() -> carrierOffset);
        Verdict verdict = new Recogniser(samplesPerSymbol, cycles, channel, skip).classify(recording);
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
                        file + ": it states no sample rate; give --carrier-offset as a share of the rate"));
        return Require.between("--carrier-offset-hz", hz, -rateHz / 2, rateHz / 2) / rateHz;
    }

    private static ObjectNode toJson(Verdict verdict) {
        ObjectNode fields = JsonNodeFactory.instance.objectNode().put("modulation", verdict.answer());
        ObjectNode probabilities = fields.putObject("probabilities");
        verdict.probabilities().forEach((each, share) -> probabilities.put(each.toString(), share));
        verdict.doubt().ifPresent(why -> fields.put("reason", why));
        verdict.snrDb().ifPresent(db -> fields.put("snrDb", db));
        return fields.put("symbols", verdict.symbols())
                .put("samplesPerSymbol", verdict.samplesPerSymbol())
                .put("carrierOffset", verdict.carrierOffset());
    }
}
