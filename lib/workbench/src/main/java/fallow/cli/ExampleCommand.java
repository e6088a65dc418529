package fallow.cli;

import fallow.measurement.SyntheticBand;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "example", description = "Writes synthetic sweeps in rtl_power's format.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ExampleCommand implements Runnable {
    @Parameters(paramLabel = "FILE.csv", description = "A new file.")
    Path file;

    @Option(names = "--sweeps", paramLabel = "N", description = "How many (default: ${DEFAULT-VALUE}).")
    int sweeps = SyntheticBand.EXAMPLE.sweeps();

    @Option(names = "--bins", paramLabel = "N", description = "In each of 8 channels (default: ${DEFAULT-VALUE}).")
    int binsPerChannel = SyntheticBand.EXAMPLE.binsPerChannel();

    @Override
    public void run() {
        new SyntheticBand(sweeps, binsPerChannel, SyntheticBand.EXAMPLE.seed()).write(file);
    }
}
