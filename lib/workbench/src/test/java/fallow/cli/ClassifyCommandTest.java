package fallow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.Json;
import fallow.modulation.Modulation;
import fallow.modulation.Samples;
import fallow.modulation.SyntheticSignals;
import fallow.modulation.Transmission;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassifyCommandTest {
    private static final Path HOME = Path.of(System.getProperty("fallow.home"));

    @TempDir
    Path folder;

    private static String run(int status, Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(Main.execute(new PrintWriter(out), new PrintWriter(err), words))
                .as(err.toString())
                .isEqualTo(status);
        return (status == 0 ? out : err).toString();
    }

    @Test
    void anEightBitFileIsNamedInTextAndJson() throws IOException {
        Samples samples = Transmission.singleAntenna()
                .symbols(400)
                .snrDb(18)
                .block(1, Modulation.QAM16.index())
                .received();
        var bytes = new byte[800];
        for (int n = 0; n < 400; n++) {
            bytes[2 * n] = (byte) Math.round(127.5 + 40 * samples.i(n, 0));
            bytes[2 * n + 1] = (byte) Math.round(127.5 + 40 * samples.q(n, 0));
        }
        Path file = Files.write(folder.resolve("symbols.cu8"), bytes);
        assertThat(run(0, "classify", file)).startsWith("16QAM\n");
        JsonNode report = Json.literal(run(0, "classify", file, "--json"));
        assertThat(report.get("modulation").asText()).isEqualTo("16QAM");
        assertThat(report.get("probabilities").fieldNames())
                .toIterable()
                .containsExactly("BPSK", "QPSK", "8PSK", "16QAM", "ASK", "FSK");
        assertThat(report.at("/probabilities/16QAM").asDouble()).isGreaterThan(0.99);
        assertThat(run(2, "classify", file, "--carrier-offset-hz", "100")).contains("no sample rate");
        assertThat(run(2, "classify", file, "--sps", "100")).contains("symbols.cu8", "400 samples");
    }

    @Test
    void aFileOfNanIsUnknown() throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(800).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            bytes.putFloat(Float.NaN);
        }
        Path file = Files.write(folder.resolve("nan.cf32"), bytes.array());
        assertThat(run(0, "classify", file, "--json")).contains("\"unknown\"").doesNotContain("NaN");
    }

    @ParameterizedTest
    @CsvSource({
        "voyager1_symbols_0011.c64, --skip=0, 1",
        "voyager1_sideband.c64, --skip=0, 5.2316",
        "cs534_bpsk_symbols.cf32, --skip=0, 1",
        "cs534_bpsk_noisy.cf32, --skip=0, 64",
        "cs534_bpsk_noisy.cf32, --samples-per-symbol=64, 64",
        "cs534_bpsk_noisy.cf32, --carrier-offset=0.25, 64"
    })
    void publicRecordingsAreBpsk(String name, String option, double samplesPerSymbol) {
        Path file = HOME.resolve("../shared/data/iq").resolve(name);
        assumeTrue(Files.exists(file));
        JsonNode report = Json.literal(run(0, "classify", file, option, "--json"));
        assertThat(report.get("modulation").asText()).isEqualTo("BPSK");
        assertThat(report.get("samplesPerSymbol").asDouble() / samplesPerSymbol).isBetween(0.998, 1.002);
    }

    @Test
    void burstsAreListedAsFoundOrAsAnnotated() throws IOException {
        Path file = SyntheticSignals.capture(folder.resolve("c.cu8"), 1);
        JsonNode bursts = Json.literal(run(0, "classify", file, "--json")).get("bursts");
        assertThat(bursts.findValuesAsText("modulation")).containsExactly("QPSK", "ASK", "FSK", "unknown", "16QAM");
        Files.move(file, folder.resolve("c.sigmf-data"));
        Path meta = Files.writeString(folder.resolve("c.sigmf-meta"), """
                {"global": {"core:datatype": "cu8", "core:sample_rate": 60000},
                 "captures": [{"core:sample_start": 0, "core:frequency": 1e6}], "annotations": [
                  {"core:sample_start": 0, "core:sample_count": 2000},
                  {"core:sample_start": 25000, "core:sample_count": 12000, "core:label": "BPSK"}]}""");
        JsonNode report = Json.literal(run(0, "classify", meta, "--json"));
        assertThat(report.get("bursts").findValuesAsText("modulation"))
                .containsExactly("unknown", "QPSK", "ASK", "FSK", "unknown", "16QAM");
        assertThat(report.get("bursts").findValuesAsText("firstSample")).contains("0", "25000");
        assertThat(report.at("/bursts/3/seconds").asDouble()).isEqualTo(0.2);
        JsonNode keyed = report.at("/bursts/2");
        assertThat(keyed.get("baud").asDouble()).isBetween(995.0, 1005.0);
        assertThat(keyed.get("carrierHz").asDouble())
                .isEqualTo(1e6 + 60_000 * keyed.get("carrierOffset").asDouble());
    }

    @ParameterizedTest
    @CsvSource({
        "picsat.wav, BPSK",
        "mysat1.wav, BPSK",
        "entrysat.wav, BPSK",
        "duchifat_3.wav, BPSK",
        "pwm.complex16s, ASK",
        "cc1101.complex, FSK",
        "ua01.wav, BPSK",
        "picsat_9k6.wav, BPSK",
        "ask.complex, ASK",
        "enocean.complex, ASK",
        "fsk.complex, FSK",
        "two_participants.complex16s, FSK"
    })
    void publicCapturesGetTheirNameAndNoOther(String name, String modulation) {
        Path file = HOME.resolve("../shared/data/bursts").resolve(name);
        assumeTrue(Files.exists(file));
        assertThat(Json.literal(run(0, "classify", file, "--json")).findValuesAsText("modulation"))
                .startsWith(modulation)
                .isSubsetOf(modulation, "unknown");
    }

    @Test
    void aNetworkTrainedOnADatasetNamesBursts() throws IOException {
        SyntheticSignals.labelledSet(folder.resolve("set.npz"), 2, 1);
        Path scenario = Files.writeString(folder.resolve("set.json"), """
                {"kind": "modulation", "dataset": {"file": "set.npz", "trainShare": 0.5}}""");
        assertThat(trainLstm(0, scenario, "--set=trainingBlocks=64", "--set=hidden=4"))
                .contains("lstm-set.json", "snrDb", "WBFM");
        Path capture = SyntheticSignals.capture(folder.resolve("c.cu8"), 1);
        JsonNode report =
                Json.literal(run(0, "classify", capture, "--json", "--weights", folder.resolve("lstm-set.json")));
        assertThat(report.get("probabilities").fieldNames())
                .toIterable()
                .hasSize(7)
                .contains("WBFM");
        assertThat(run(0, "classify", capture, "--weights", HOME.resolve("data/weights/lstm-gaussian.json")))
                .contains(": QPSK", ": 16QAM");
    }

    @Test
    void trainWritesWeightsThatRunReads() {
        Path scenario = HOME.resolve("data/scenarios/modulation-uncertain.json");
        trainLstm(0, scenario, "--set=trainingBlocks=64", "--set=hidden=4", "--noise=mixture,Gaussian");
        assertThat(folder.resolve("lstm-gaussian.json")).exists();
        assertThat(run(
                        0,
                        "run",
                        scenario,
                        "--method=lstm",
                        "--seeds=1",
                        "--set=weights=" + folder.resolve("lstm-mixture.json")))
                .startsWith("method,seed,accuracy,seconds");
        assertThat(trainLstm(2, scenario, "--noise=uncertain,mixture")).contains("lstm-mixture.json: it exists");
        assertThat(folder.resolve("lstm-uncertain.json")).doesNotExist();
        trainLstm(0, scenario, "--set=trainingBlocks=1", "--noise=mixture", "--overwrite");
        assertThat(folder.resolve("lstm-mixture.json")).content().contains("\"trainingBlocks\" : 1,");
        assertThat(run(2, "train", scenario, "--method=em", "--out", folder)).contains("lstm or cnn");
    }

    private String trainLstm(int status, Path scenario, Object... options) {
        return run(
                status, ArrayUtils.addAll(new Object[] {"train", scenario, "--method=lstm", "--out", folder}, options));
    }
}
