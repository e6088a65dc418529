package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.input.BadInputException;
import fallow.measurement.Occupancy.One;
import fallow.measurement.Occupancy.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    private static final Occupancy CLEAN =
            Occupancy.ofIdle(new boolean[][] {{true, false, true}, {false, false, true}, {true, true, false}});

    @TempDir
    Path folder;

    private Occupancy read(String text) throws IOException {
        return Occupancy.read(Files.writeString(folder.resolve("trace.csv"), text), One.IDLE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,0,1\n0,0,1\n1,1,0\n",
                "1,0,1\r0,0,1\r1,1,0",
                "\ufeff1,0,1\r\n0,0,1\r\n1,1,0\r\n",
                "a,b,c\n1,0,1\n\n0,0,1\n  \n1,1,0\n,,\n,,\n",
                "0,1,0,1\n1,0,0,1\n2,1,1,0\n",
                "1,1,0,1\n2,0,0,1\n3,1,1,0\n",
                ",0,1,2\n0,1,0,1\n1,0,0,1\n2,1,1,0\n",
                "t,a,b,c\n,1,0,1\n2,0,0,1\n3,1,1,0\n",
                "```csv\n1,0,1\n0,0,1\n1,1,0\n```\n",
                "0,1,2\n1,0,1\n0,0,1\n1,1,0\n",
                "1,2,3\n1,0,1\n0,0,1\n1,1,0\n",
                "2412,2437,2462\n1,0,1\n0,0,1\n1,1,0\n",
                "Time (s);a;b;c\n0,0;1,0;0,0;1,0\n0,5;0;0;1\n1,0;1;1;0\n",
                "date,time,a,b,c\n1/2/2024,10:00,1,0,1\n1/2/2024,10:01,0,0,1\n1/2/2024,10:02,1,1,0\n",
                "2024-01-02 10:00\t1\t0\t1\n2024-01-02 10:01\t0\t0\t1\n2024-01-02 10:02\t1\t1\t0\n",
                "# a b c\n1.0e+00 0.0e+00 1.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 0.0e+00\n",
                "   1   0   1\n   0   0   1\n   1   1   0\n",
                "\"a, left\",\"b\",\"c\"\n\"1\",\"0\",\"1\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"0\"\n",
                "a,b,c,\nTRUE,FALSE,True,\nfalse,0,1,\n1,1,0,\n",
                "Roof survey,,,\nVersion,1,,\n,,,\nslot,a,b,c\n,0/1,0/1,0/1\n1,1,0,1\n2,0,0,1\n3,1,1,0\n",
                "sep=;\na;b;c;site\n1;0;1;roof\n0;0;1;roof\n1;1;0;lab\n",
                "1,0 0,0 1,0\n0,0 0,0 1,0\n1,0 1,0 0,0\n",
                "a,b,c,index\n1,0,1,1\n0,0,1,2\n1,1,0,3\n",
                "a,b,c\n1,0,1\n0,0,1\n1,1,0\n0,1"
            })
    void readsTheTableHoweverItWasSaved(String text) throws IOException {
        assertThat(read(text)).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b/1,0/0,2/1,1/0,0/        | line 3: column 2 is "2"; it must be 0, 1 or empty
            1,x,1/0,0,1/1,1,0/          | line 1: column 2 is "x"
            a,b/1,0/0,255/1,0/0,255/    | line 3: column 2 is "255"
            a,b,c/1,0,1/0,1/1,1,0/      | line 3: it has 2 cells; the table has 3
            a,b/1,0/0,1,1/1,1/          | line 3: column 3 is "1"; the table has only 2 columns
            t,a/1,0/2,1/3,0/Total,1/    | line 5: column 1 is "Total"
            d,t,low,high,step,1,-9/          | a trace has rows of 0s and 1s
            a/0,0/1,0/1,0/              | two channels, or one with a decimal comma
            a,b/                        | a trace has rows of 0s and 1s
            a,b/-71.5,-80/-70,-82.5/    | line 2 is "-71.5,-80"
            /                           | the file is empty
            """)
    void namesTheFileTheLineAndTheCause(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("trace.csv: ")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "NaN", "n/a", "NA", "#N/A", "-inf", "#DIV/0!"})
    void aMissingCellIsIdleUnderNeitherConvention(String mark) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "a,b\n" + mark + ",1\n0,1\n1,0\n");
        for (One one : One.values()) {
            Occupancy trace = Occupancy.read(file, one);
            assertThat(trace.state(0, 0)).isEqualTo(State.MISSING);
            assertThat(trace.idle(0, 0)).isFalse();
            assertThat(trace.idle(1, 0)).isEqualTo(one == One.BUSY);
            assertThat(trace.dutyCycle(0)).isEqualTo(0.5);
            assertThat(trace.share(0, State.IDLE)).isEqualTo(1 / 3.0);
            assertThat(trace.missingAsBusy().state(0, 0)).isEqualTo(State.BUSY);
        }
    }

    @Test
    void anyOccupancyIsSavedAndReadBackEqual() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 400; trial++) {
            int kinds = random.nextInt(1, 4);
            Occupancy made = Occupancy.of(
                    random.nextInt(1, 12),
                    random.nextInt(1, 5),
                    (slot, channel) ->
                            List.of(State.MISSING, State.BUSY, State.IDLE).get(random.nextInt(kinds)));
            One one = trial % 2 == 0 ? One.IDLE : One.BUSY;
            made.save(folder.resolve("saved.csv"), one);
            assertThat(Occupancy.read(folder.resolve("saved.csv"), one)).isEqualTo(made);
        }
    }

    @Test
    void slicesAndSelects() {
        assertThat(CLEAN.slice(1, 3).select(2, 0)).isEqualTo(Occupancy.ofIdle(new boolean[][] {
            {true, false}, {false, true}
        }));
    }

    @Test
    void theAnrgTraceHasItsKnownCounts() {
        var ones = SharedData.expected("traces").get("anrg_real_data_trace.csv").get("ones_per_channel");
        Occupancy trace = Occupancy.read(SharedData.file("traces/anrg_real_data_trace.csv"), One.IDLE);
        assertThat(trace.slots()).isEqualTo(5200);
        assertThat(trace.channels()).isEqualTo(ones.size());
        for (int channel = 0; channel < ones.size(); channel++) {
            assertThat(trace.share(channel, State.IDLE))
                    .isEqualTo(ones.get(channel).asInt() / 5200.0);
        }
    }
}
