package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these tables, a slash between spaces ends a line. */
class LevelTableTest {
    private static final float[][] SWEEPS = {{-99.5f, -70, -100}, {-98, -101, -75.5f}};

    @TempDir
    Path folder;

    private Path write(String table) throws IOException {
        return Files.writeString(folder.resolve("levels.csv"), table.replace(" / ", "\n") + "\n");
    }

    private static float[][] levels(Spectrogram recording) {
        return recording.survey().kept().toArray(float[][]::new);
    }

    private static void assertThreeBins(Spectrogram recording, float[]... sweeps) {
        assertThat(levels(recording)).isDeepEqualTo(sweeps);
        assertThat(recording.plan(3).names()).containsExactly("868.1 MHz", "868.3 MHz", "868.5 MHz");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "868100000,868300000,868500000 / -99.5,-70,-100 / -98,-101,-75.5",
                "scan,time,868100000,868300000,868500000 / 0,10:00:00,-99.5,-70,-100 / 1,10:00:01,-98,-101,-75.5",
                "t;868,1 MHz;868,3 MHz;868,5 MHz / 0,5;-99,5;-70;-100 / 1,5;-98;-101;-75,5",
                "Start: 868.1MHZ / Step: 200KHZ / Sweep\t0868.100\t0868.300\t0868.500 / 0\t-99.5\t-70\t-100 / 1\t-98\t-101\t-75.5",
                "time \\ kHz,868100,868300,868500 / ,dBm,dBm,dBm / 1700000000,-99.5,-70,-100 / 1700000001,-98,-101,-75.5",
                "# 8.681e+08 8.683e+08 8.685e+08 / -99.5 -70 -100 / -98 -101 -75.5",
                "\"X868100000\" \"X868300000\" \"X868500000\" / \"1\" -99.5 -70 -100 / \"2\" -98 -101 -75.5",
                ",868500000,868100000,868300000,note / 0,-100,-99.5,-70,rain / 1,-75.5,-98,-101,",
                "f_868100000,f_868300000,f_868500000,, / -99.5,-70,-100,, / ,,,, / -98,-101,-75.5,,",
                "Unit: MHz / 868.5,868.3,868.1,site / -100,-70,-99.5,a / -75.5,-101,-98,b",
                "time,freq_mhz,rssi,snr / 1,868.1,-99.5,3 / 1,868.3,-70,9 / 1,868.5,-100,2 / 2,868.1,-98,4"
                        + " / 2,868.3,-101,-2 / 2,868.5,-75.5,7",
            })
    void sweepsAreTheSameHoweverTheyWereSaved(String table) throws IOException {
        assertThreeBins(Spectrogram.read(write(table)), SWEEPS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "868100000,-99.5 / 868300000,-70 / 868500000,-100",
                "868500000 -100 / 868300000 -70 / 868100000 -99.5",
                "Frequency (MHz) Level (dBm) / 868.1 -99.5 / 868.3 -70 / 868.5 -100",
                "# freq [GHz], level / 0.8681, -99.5 / 0.8683, -70 / 0.8685, -100",
                "Type;X; / RBW;100;kHz / x-Unit;kHz; / y-Unit;dBm; / Values;3; / 868100;-99,5; / 868300;-70; / 868500;-100;",
                "! DATA Freq,A,B / ! FREQ UNIT MHz / BEGIN / 868.1,-99.5,-90 / 868.3,-70,-60 / 868.5,-100,-91 / END",
                "Center,868.3,MHz / Span,400,kHz / DATA / 868.1,-99.5 / 868.3,-70 / 868.5,-100",
                "Level,Frequency / dBm,MHz / -99.5,868.1 / -70,868.3 / -100,868.5",
                "868.1 MHz,-99.5 dBm / 868.3 MHz,-70 dBm / 868.5 MHz,-100 dBm",
                "\"868,100,000\",-99.5 / \"868,300,000\",-70 / \"868,500,000\",-100",
                "0,868100000,-99.5 / 1,868300000,-70 / 2,868500000,-100",
            })
    void anAnalysersTraceIsOneSweep(String table) throws IOException {
        assertThreeBins(Spectrogram.read(write(table)), SWEEPS[0]);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-99.5 / -70 / -100 / -98.5",
                "RSSI / -99,5 / -70,0 / -100,0 / -98,5",
                "-99,5 / -70 / -100 / -98,5",
                "0,-99.5 / 1,-70 / 2,-100 / 3,-98.5",
                "1700000000000,-99.5 / 1700000000010,-70 / 1700000000020,-100 / 1700000000030,-98.5",
                "time,rssi,lqi,ok / 0.1,-99.5,80,1 / 0.2,-70,106,1 / 0.3,-100,70,0 / 0.4,-98.5,75,1",
                "2024-01-01 10:00:00,-99.5 / 2024-01-01 10:00:01,-70 / 2024-01-01 10:00:02,-100 / 2024-01-01 10:00:03,-98.5",
                "RSSI: -99.5 dBm / RSSI: -70 dBm / RSSI: -100 dBm / RSSI: -98.5 dBm",
            })
    void aColumnIsOneChannel(String table) throws IOException {
        Spectrogram recording = Spectrogram.read(write(table));
        assertThat(levels(recording)).isDeepEqualTo(new float[][] {{-99.5f}, {-70}, {-100}, {-98.5f}});
        assertThat(recording.occupancy(recording.plan(1), -90).dutyCycle(0)).isEqualTo(0.25);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-99.5,-70,-100 / -98,-101,-75.5",
                ",0,1,2 / 0,-99.5,-70,-100 / 1,-98,-101,-75.5",
                "time,ch11,ch12,ch13 / 5,-99.5,-70,-100 / 6,-98,-101,-75.5",
                "channel,rssi / 11,-99.5 / 12,-70 / 13,-100 / 11,-98 / 12,-101 / 13,-75.5",
            })
    void channelsNeedNoFrequencies(String table) throws IOException {
        Spectrogram recording = Spectrogram.read(write(table));
        assertThat(levels(recording)).isDeepEqualTo(SWEEPS);
        assertThat(recording.notes()).anyMatch(note -> note.contains("no frequencies"));
    }

    @Test
    void unitsThatAreNotStatedAreAskedFor() throws IOException {
        Path bare = write("868.1,-99.5 / 868.3,-70 / 868.5,-100");
        assertThatThrownBy(() -> Spectrogram.read(bare)).hasMessageContainingAll("868.1 to 868.5", "--units MHz");
        assertThreeBins(Spectrogram.read(bare, "MHz"), SWEEPS[0]);
        assertThat(Spectrogram.read(bare, "s").slots()).isEqualTo(3);
        assertThatThrownBy(() -> Spectrogram.read(bare, "metres")).hasMessageContaining("MHz,dBm");

        Path positive = write("100 / 10 / 1000");
        assertThatThrownBy(() -> Spectrogram.read(positive)).hasMessageContaining("in dB or linear");
        assertThat(Spectrogram.read(positive, "mW").maxDb()).isCloseTo(30, within(1e-4));
        assertThat(Spectrogram.read(write("Hz,Level (dBµV) / 150000,45 / 160000,47"))
                        .maxDb())
                .isEqualTo(47);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1700000000,-99 / 1700000001,-70 / 1700000002,-98 | whether they are times",
                "t,863,864 / 0,-99,-98 / 1,-70,-97 | the unit of its frequencies",
                "0.01,-0.2 / -0.3,0.02 / 0.1,0.1 / 0.05,-0.4 | in dB or linear",
                "t,a,temperature / 0,-99,21 / 1,-70,20 / 2,-98,22 | may be any of \"a\", \"temperature\"",
                "t,868100000,868100000 / 0,-99,-98 / 1,-70,-97 | two columns have the frequency 868.1 MHz",
                "t,868100000,868300000 / 0,-99,oops / 1,-70,-97 / 2,-70,-97 | line 2: column 3 is \"oops\"",
                "t,868100000,868300000 / 0,-99,-98 / 1,-70 / 2,-70,-97 | line 3: it has 2 cells",
                "t,868100000,868300000 / 0,-99,-98 / Mean,-85,-97 / 1,-70,-97 / 2,-9,-9 / 3,-9,-9 | line 3: column 1 is \"Mean\"",
                "time,rssi / 10:00:00,oops / 10:00:01,-9 / 10:00:02,-9 / 10:00:03,-9 | line 2: column 2",
                "868100000,#REF!,868500000,868700000 / -9,-9,-9,-9 / -9,-9,-9,-9 | column 1 holds levels",
                "-99 / -999 / -98 / -97 | line 2: column 1 is \"-999\"",
                "Hz,dB / 1,-9 / 2,-8 / 1,-9 / 3,-8 / 1,-9 | line 5: column 1 is \"3\"",
            })
    void aRefusalNamesItsCause(String table, String cause) throws IOException {
        Path file = write(table);
        assertThatThrownBy(() -> Spectrogram.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    @Test
    void aCutRowIsLeftOutAndAnEmptyCellIsMissing() throws IOException {
        String whole = "t,868100000,868300000\n0,-99.5,\n1,nan,-97.5\n2,-99.5,-98.5\n3,-99.5,-98.5";
        Path file = folder.resolve("cut.csv");
        for (int lost = 0; lost <= 12; lost++) {
            Spectrogram recording =
                    Spectrogram.read(Files.writeString(file, whole.substring(0, whole.length() - lost)));
            assertThat(List.of(recording.slots(), recording.notes().size(), (int) recording.missing()))
                    .containsExactly(lost == 0 ? 4 : 3, lost == 0 ? 0 : 1, 2);
        }
    }

    @Test
    void joinedFilesAreOneAndTheirTotalsAreNoSweep() throws IOException {
        String part = "n,868100000,868300000 / " + "0,-99,-70 / 1,-98,-99 / ".repeat(2);
        Spectrogram recording = Spectrogram.read(write(part + part + "Mean,-98.5,-84.5"));
        assertThat(recording.slots()).isEqualTo(8);
        assertThat(recording.notes()).containsExactly("Line 11, the last, is no whole row and was left out.");
    }

    @Test
    void unevenFrequenciesKeepTheirPlaces() throws IOException {
        Spectrogram recording = Spectrogram.read(write("2402 MHz,2426 MHz,2.48 GHz / -99,-60,-98 / -97,-99,-60"));
        Occupancy found = recording.occupancy(ChannelPlan.centred(2e6, 2402e6, 2426e6, 2480e6), -80);
        assertThat(found).isEqualTo(Occupancy.ofIdle(new boolean[][] {{true, false, true}, {true, true, false}}));
    }

    @ParameterizedTest
    @ValueSource(strings = {"868.1 MHz,868.3 MHz / 0,1 / 1,1", "t,a,b,temp / 0,0,1,21.5 / 1,1,1,20 / 2,1,0,22"})
    void zerosAndOnesAreStillATrace(String table) throws IOException {
        assertThat(Format.of(write(table))).isEqualTo(Format.TRACE);
    }
}
