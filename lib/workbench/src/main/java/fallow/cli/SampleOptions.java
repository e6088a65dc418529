package fallow.cli;

import fallow.measurement.IqRecording;
import fallow.measurement.iq.RawReader;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say what a file of samples does not, for any command that reads one. */
final class SampleOptions {
    @Option(names = "--datatype", paramLabel = "TYPE", description = "Of raw samples: cf32, cs16, cs8, cu8 and so on.")
    Optional<String> datatype = Optional.empty();

    @Option(
            names = "--rate",
            paramLabel = "HZ",
            converter = Hertz.class,
            description = "The sample rate, such as 2.4M.")
    Optional<Double> rateHz = Optional.empty();

    @Option(
            names = {"--centre", "--center"},
            paramLabel = "HZ",
            converter = Hertz.class,
            description = "The frequency that the receiver was tuned to, such as 868M.")
    Optional<Double> centreHz = Optional.empty();

    @Option(names = "--capture", paramLabel = "N", description = "Reads only this capture of a SigMF file, from 0.")
    Optional<Integer> capture = Optional.empty();

    boolean given() {
        return datatype.isPresent() || rateHz.isPresent() || centreHz.isPresent() || capture.isPresent();
    }

    IqRecording open(Path file) {
        IqRecording whole = IqRecording.open(file, datatype);
        IqRecording chosen = capture.map(whole::capture).orElse(whole);
        IqRecording timed = rateHz.map(chosen::sampleRateHz).orElse(chosen);
        return centreHz.map(timed::centreHz).orElse(timed);
    }

    static final class Hertz implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (!text.matches("-?\\d+(\\.\\d*)?([eE][-+]?\\d+|[kKMG])?")) {
                throw new TypeConversionException("'" + text + "' is not a number such as 2400000, 2.4e6 or 2.4M");
            }
            return RawReader.hertz(text);
        }
    }
}
