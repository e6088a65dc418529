package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.measurement.Occupancy.One;
import fallow.measurement.Occupancy.State;
import fallow.measurement.sweep.Sweeps;
import fallow.measurement.text.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each limit in docs/recordings.md, from both sides. */
class LimitsTest {
    @TempDir
    Path folder;

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("file.csv"), text);
    }

    private static String hops(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(hop -> "d,t," + hop + "000," + (hop + 1) + "000,1000,1,-9\n")
                .collect(Collectors.joining());
    }

    private static String bins(int count) {
        return "d,t,0," + count + "000,1000,1" + ",-9".repeat(count) + "\n";
    }

    @Test
    void channelsInATrace() throws IOException {
        String row = "0,1,".repeat(Occupancy.MAX_CHANNELS / 2);
        assertThat(Occupancy.read(write((row + "\n").repeat(2)), One.IDLE).channels())
                .isEqualTo(Occupancy.MAX_CHANNELS);
        assertThatThrownBy(() -> Occupancy.read(write((row + "1\n").repeat(2)), One.IDLE))
                .hasMessageContaining("the number of channels is 65537");
    }

    @Test
    void cells() {
        int slots = Occupancy.MAX_CELLS / 16;
        assertThat(Occupancy.of(slots, 16, (slot, channel) -> State.BUSY).slots())
                .isEqualTo(slots);
        assertThatThrownBy(() -> Occupancy.of(slots + 1, 16, (slot, channel) -> State.BUSY))
                .hasMessageContaining("more than the limit");
    }

    @Test
    void binsInASweep() throws IOException {
        assertThat(Spectrogram.read(write(bins(Spectrogram.MAX_BINS))).bins()).isEqualTo(Spectrogram.MAX_BINS);
        assertThatThrownBy(() -> Spectrogram.read(write(bins(Spectrogram.MAX_BINS + 1))))
                .hasMessageContaining("line 1: the number of bins");
        assertThatThrownBy(() -> Spectrogram.read(write(hops(1) + bins(Spectrogram.MAX_BINS))))
                .hasMessageContaining("line 2: a sweep may have at most");
    }

    @Test
    void hopsInASweep() throws IOException {
        assertThat(Spectrogram.read(write(hops(Sweeps.MAX_HOPS))).bins()).isEqualTo(Sweeps.MAX_HOPS);
        assertThatThrownBy(() -> Spectrogram.read(write(hops(Sweeps.MAX_HOPS + 1))))
                .hasMessageContaining("line 100001: a sweep may have at most");
    }

    @Test
    void bytesInALine() throws IOException {
        String longest = "#" + "x".repeat(Lines.MAX_LINE_BYTES - 1);
        assertThat(Occupancy.read(write(longest + "\n0,1\n"), One.IDLE).slots()).isOne();
        assertThatThrownBy(() -> Occupancy.read(write(longest + "x\n0,1\n"), One.IDLE))
                .hasMessageContaining("line 1: it is longer than the limit");
    }

    @Test
    void aSmallFileCannotAskForEndlessEmptySweeps() {
        assertThatThrownBy(() -> Spectrogram.read(write(bins(100_000) + hops(1).repeat(100_000))))
                .hasMessageContaining("most sweeps up to here lack most hops");
    }

    @Test
    void channelsOfSamples() throws IOException {
        Files.write(folder.resolve("r.sigmf-data"), new byte[2002]);
        String meta = "{\"global\": {\"core:datatype\": \"ci8\", \"core:num_channels\": %d}}";
        Path file = Files.writeString(folder.resolve("r.sigmf-meta"), meta.formatted(1000));
        assertThat(IqRecording.open(file).read(999, 0, 1)).containsExactly(0, 0);
        assertThatThrownBy(() -> IqRecording.open(Files.writeString(file, meta.formatted(1001))))
                .hasMessageContaining("from 1 to 1000");
    }
}
