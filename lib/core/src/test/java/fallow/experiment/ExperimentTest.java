package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.annotation.JsonIgnore;
import fallow.input.BadInputException;
import fallow.input.Settings;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentTest {
    private static final Experiment<Toy> TOY = Experiment.on(Toy.USUAL);

    record Own(String name, ToDoubleFunction<RunContext> reward) implements Method<Toy> {
        @Override
        public Outcome run(Toy toy, RunContext run) {
            return new Outcome(Map.of("reward", reward.applyAsDouble(run)));
        }
    }

    static String withoutSeconds(Results results) {
        return withoutSeconds(results.csv());
    }

    static String withoutSeconds(String csv) {
        return csv.replaceAll(",[^,]*\r\n", "\n");
    }

    @ParameterizedTest
    @CsvSource({"2, 12.7062", "5, 2.7764", "10, 2.2622", "31, 2.0423"})
    void intervalsUseTheTabulatedT(int count, double t) {
        Interval interval =
                Interval.of(IntStream.rangeClosed(1, count).asDoubleStream().toArray());
        assertThat(interval.mean()).isEqualTo((count + 1) / 2.0);
        assertThat(interval.halfWidth() / Math.sqrt((count + 1) / 12.0)).isCloseTo(t, within(1e-4));
    }

    @Test
    void intervalsLeaveOutWhatDoesNotExist() {
        assertThat(Interval.of(1, Double.NaN, 3).format(1)).isEqualTo("2.0 ± 12.7");
        assertThat(Interval.of(-0.001).format(2)).isEqualTo("0.00");
        assertThat(Interval.of(Double.NaN).format(2)).isEmpty();
    }

    @Test
    void aRowDependsOnItsSeedAlone() {
        var sweep = TOY.vary("rate", 0.1, 0.9).vary("gain", 1, 2);
        Results alone = sweep.threads(1).firstSeed(3).seeds(1).run("learner");
        Results together = sweep.threads(7).run("baseline", "learner");
        assertThat(withoutSeconds(together))
                .isEqualTo(withoutSeconds(sweep.threads(1).run("baseline", "learner")))
                .contains(withoutSeconds(alone).lines().toList());
        assertThat(together.where("rate", 0.1).where("gain", 1).values("baseline", "reward"))
                .doesNotHaveDuplicates();
    }

    @Test
    void differencesArePairedBySeed() {
        Results results = TOY.vary("rate", new double[] {0.2, 1}).set("gain", 3).run("learner", "baseline");
        var differences = results.differences("baseline");
        for (String column : List.of("difference", "low", "high")) {
            assertThat(differences.doubleColumn(column).asDoubleArray())
                    .containsExactly(new double[] {0.6, 3}, within(1e-9));
        }
        var summary = results.summary();
        assertThat(summary.doubleColumn("share_of_optimum").get(0))
                .isEqualTo(summary.doubleColumn("reward").get(0) / 2);
        assertThat(results.curves("reward").doubleColumn("mean").get(1))
                .isEqualTo(summary.doubleColumn("reward").get(0));
        assertThat(results.overview().stringColumn("pulls").asList())
                .containsExactly("3.00 ± 0.00", "", "3.00 ± 0.00", "");
    }

    @Test
    void csvHasPointsEmptyCellsAndTextInAnyLocale() {
        Locale usual = Locale.getDefault();
        try {
            for (String tag : List.of("de-DE", "tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                Results results = TOY.seeds(1)
                        .vary("limitDb", -1.5)
                        .vary("fading", "SLOW-RAYLEIGH")
                        .run(new Own("=A1,\"b\"", run -> 1234.5));
                assertThat(withoutSeconds(results)).isEqualTo("""
                        limitDb,fading,method,seed,reward,pulls,optimum
                        -1.5,SLOW-RAYLEIGH,"'=A1,""b\"\"",1,1234.5,,2
                        """);
                assertThat(TOY.run("BASELINE").overview("optimum").getString(0, "optimum"))
                        .isEqualTo("2.00 ± 0.00");
            }
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void aSettingWithAMetricsNameGetsItsOwnColumn() {
        Results results = TOY.vary("pulls", 1, 2).run("learner");
        assertThat(results.csv())
                .startsWith(String.join(",", results.table().columnNames()))
                .startsWith("pulls (set),");
    }

    record Extra(String name, String column) implements Method<Toy> {
        @Override
        public Outcome run(Toy toy, RunContext run) {
            return new Outcome(Map.of("reward", 1.0), Map.of(column, Curve.of(new double[] {1}, new double[] {4})))
                    .withMetrics(Map.of(column, 2.0 * run.seed()));
        }
    }

    @Test
    void anOutcomesOwnMetricsFollowTheKindsByName(@TempDir Path store) {
        for (int pass = 0; pass < 2; pass++) {
            Results results = TOY.seeds(2).store(store).run(new Extra("a", "regret"), new Extra("b", "delay"));
            assertThat(withoutSeconds(results)).isEqualTo("""
                    method,seed,reward,pulls,optimum,delay,regret
                    a,1,1,,2,,2
                    a,2,1,,2,,4
                    b,1,1,,2,2,
                    b,2,1,,2,4,
                    """);
            assertThat(results.summary("delay").doubleColumn("delay").get(1)).isEqualTo(3);
            assertThat(results.curves("regret").doubleColumn("mean").asList()).containsExactly(4.0);
        }
    }

    @ParameterizedTest
    @CsvSource({"seconds", "Seed", "low", "Reward", "PULLS"})
    void aMetricCannotTakeAnotherColumnsName(String name) {
        assertThatThrownBy(() -> TOY.run(new Extra("a", name)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("rename");
    }

    @Test
    void aMethodWithoutTheVariedSettingRunsOnce() {
        var calls = new AtomicInteger();
        Results results = TOY.seeds(2500)
                .vary("gain", 1, 2)
                .run(new ToyKind.Learner(1, 0).named("renamed"), new Own("own", run -> calls.incrementAndGet()));
        assertThat(calls).hasValue(2500);
        assertThat(results.table().rowCount()).isEqualTo(10_000);
    }

    @Test
    void sweepsOverLambdas() {
        Toy.Payoff one = gain -> 1;
        Toy.Payoff two = gain -> 2;
        var table = TOY.vary("payoff", one, two).run("learner", "baseline").differences("baseline");
        assertThat(table.stringColumn("payoff").asList()).containsExactly("1 (own code)", "2 (own code)");
        assertThat(table.doubleColumn("difference").asDoubleArray()).containsExactly(new double[] {1, 2}, within(1e-9));
    }

    record Replay(@JsonIgnore BitSet busy, int depth) implements Method<Toy> {
        @Override
        public String name() {
            return "replay";
        }

        @Override
        public Outcome run(Toy toy, RunContext run) {
            return new Outcome(Map.of("reward", (double) busy.cardinality()));
        }
    }

    @Test
    void provenanceHoldsTheScenarioFile() {
        assertThat(TOY.run("baseline").provenance().scenario())
                .isEqualTo(Scenarios.toJson(Toy.USUAL).toString());
    }

    @Test
    void aUsersRecordIsLabelledByItsNameAndSettings() {
        Results results = TOY.vary("payoff", new ScenariosTest.Halved(0.5), new Toy.Plain())
                .run("learner");
        assertThat(results.summary().stringColumn("payoff").asList())
                .containsExactly("{\"type\":\"Halved\",\"share\":0.5}", "plain");
    }

    @Test
    void provenanceKeepsTheSettingsBesideCode() {
        Provenance provenance = Experiment.on(Settings.with(Toy.USUAL, "payoff", (Toy.Payoff) gain -> 1))
                .set("gain", 2)
                .run(new ToyKind.Learner(1, 0).named("mine"), new Replay(new BitSet(), 4))
                .provenance();
        assertThat(provenance.scenario()).contains("\"kind\":\"toy\"", "\"rate\":0.5", "\"payoff\":\"(own code)\"");
        assertThat(provenance.methods())
                .containsExactly("mine {\"gain\":2.0,\"pauseMillis\":0}", "replay {\"busy\":\"(BitSet)\",\"depth\":4}");
    }

    @Test
    void anInterruptStopsEveryRun() {
        Thread caller = Thread.currentThread();
        var running = new AtomicInteger();
        var endless = new Own("endless", run -> {
            try {
                if (running.incrementAndGet() == 2) {
                    caller.interrupt();
                }
                while (true) {
                    run.progress().report(0);
                }
            } finally {
                running.decrementAndGet();
            }
        });
        assertThatThrownBy(() -> TOY.threads(2).run(endless)).isInstanceOf(CancellationException.class);
        assertThat(running).hasValue(0);
    }

    @Test
    void aFailedRunIsNamed() {
        var diverging = new Own("wild", run -> {
            throw new BadInputException("training diverged");
        });
        assertThatThrownBy(() -> TOY.firstSeed(4).seeds(1).run(diverging))
                .hasMessage("wild, seed 4: training diverged");
    }

    @Test
    void aFaultInAMethodsOwnCodeNamesTheRunAndKeepsItsLine() {
        var fault = new ArithmeticException("/ by zero");
        var faulty = new Own("mine", run -> {
            throw fault;
        });
        assertThatThrownBy(() -> TOY.firstSeed(4).seeds(1).run(faulty))
                .hasMessage("mine, seed 4: java.lang.ArithmeticException: / by zero")
                .cause()
                .isSameAs(fault);
    }
}
