package fallow.bench;

import fallow.experiment.Experiment;
import fallow.experiment.Scenarios;
import fallow.export.Onnx;
import fallow.input.Json;
import fallow.learn.Learners;
import fallow.learn.TrainedAgents;
import fallow.measurement.IqRecording;
import fallow.measurement.Occupancy;
import fallow.measurement.Spectrogram;
import fallow.measurement.SyntheticBand;
import fallow.modulation.Classifiers;
import fallow.modulation.Recogniser;
import fallow.modulation.Samples;
import fallow.modulation.SyntheticSignals;
import fallow.modulation.Transmission;
import fallow.power.PowerControl;
import fallow.sharing.Band;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * One piece of work as a call, a command and a cell.
 *
 * @param cell an expression that the cell shows
 */
record Feature(String name, Runnable call, List<String> command, String cell) {
    /** Every feature at {@code scale} times its smaller size, on inputs that it writes to the folder. */
    static List<Feature> all(Path folder, int scale) throws IOException {
        String band = """
                {"channels": 5, "users": %d, "activeRate": 0.6, "powersMw": [5, 50], "sensing": {"miss": 0.05}}""";
        String fusion = """
                {"kind": "cooperative-sensing", "owners": [[300, 900]], "powerMw": 150, "noiseDbm": -86, "samples": 40,
                 "sensors": [[0, 0], [900, 0], [1800, 0], [0, 1800], [900, 1800], [1800, 1800], [-900, 900]],
                 "activeProbability": 0.4, "pathLossExponent": 4, "trainReports": 2000, "testReports": %d}""";
        String link = """
                {"kind": "modulation", "symbols": %d, "snrDb": 5, "blocks": 200""";
        new SyntheticBand(20_000 * scale, 1, 7).truth().save(folder.resolve("trace.csv"), Occupancy.One.IDLE);
        SyntheticSignals.labelledSet(folder.resolve("set.npz"), 12 * scale, 7);
        return List.of(
                run(folder, "Sharing, %d users", 2 * scale, "aloha,greedy,myopic", band),
                run(folder, "Sharing, %d users", 2 * scale, "dqn", band),
                run(folder, "Sharing, %d users", 2 * scale, "team", band),
                run(folder, "Sharing, %d users", 2 * scale, "drqn", band),
                run(folder, "Sharing, %d users", 2 * scale, "q-learning", band),
                run(folder, "Sharing, %d users", 2 * scale, "a2c,ppo,mappo", band),
                run(folder, "Free powers, %d users", 2 * scale, "ddpg", """
                        {"channels": 3, "users": %d, "powerRangeMw": [0, 40], "propagation": {"fading": "rayleigh"},
                         "sensing": {"ownGain": true}}"""),
                run(folder, "Own channel of %d", 6 * scale, "whittle,ucb,thompson", """
                        {"channels": %d, "sensing": {"scope": "own-channel"}, "reward": {"type": "ack"}}"""),
                run(folder, "Bandits, %d users", 3 * scale, "mctopm", """
                        {"users": %d, "channels": 40, "sensing": {"scope": "own-channel"}, "reward": {"type": "ack"}}"""),
                run(folder, "Switching, %d channels", 5 * scale, "dqn", """
                        {"channels": %d, "sensing": {"scope": "own-channel"}, "reward": {"type": "ack"},
                         "primary": {"type": "hopping", "dwellSlots": 1, "idleChannels": 1, "moveProbability": 0.8}}"""),
                run(folder, "Queues, %d users", 2 * scale, "aloha,dqn", """
                        {"channels": 6, "users": %d, "traffic": {"arrivalRate": 0.1, "bufferPackets": 50},
                         "reward": {"type": "ack"}}"""),
                run(folder, "Owner limit, %d users", 2 * scale, "paced,dqn", """
                        {"channels": 5, "users": %d, "activeRate": 0.1, "powersMw": [50], "ownerLimit": 0.07}"""),
                run(folder, "Power control, %d links", 12 * scale, "wmmse,team", """
                        {"kind": "power-control", "cells": 7, "links": %d, "topSpeedMps": 8}"""),
                transfer(folder, 12 * scale),
                tune(folder, 4 * scale),
                export(folder, 2 * scale),
                run(folder, "Beside a TDMA frame of %d", 7 * scale, "dqn", """
                        {"kind": "random-access", "users": 1, "channels": 1, "episodeSlots": 1000, "objective": "sum-rate",
                         "neighbours": [{"type": "tdma", "frameSlots": %d, "usedSlots": [2, 3, 5]}]}"""),
                run(folder, "Labelled set, %d of a kind", 12 * scale, "lstm,cumulants", """
                        {"kind": "modulation", "dataset": {"file": "set.npz"}}"""),
                run(folder, "Replay of %,d slots", 20_000 * scale, "best-fixed,dqn", """
                        {"trace": {"file": "trace.csv", "one": "idle", "trainShare": 0.6}}"""),
                run(folder, "Detection, %,d trials", 10_000 * scale, "energy,bced", """
                        {"kind": "detection", "antennas": 6, "samples": 300, "snrDb": -13, "trials": %d}"""),
                run(folder, "Fusion, %,d reports", 50_000 * scale, "svm-rbf,knn,gmm", fusion),
                run(folder, "Random access, %d users", 5 * scale, "dqsa", """
                        {"kind": "random-access", "users": %d, "channels": 2}"""),
                run(folder, "Three tiers, %d users", 12 * scale, "ddqn,central", """
                        {"kind": "hetnet", "macro": 1, "users": %d, "channels": 12}"""),
                run(
                        folder,
                        "Modulation, 2 × 3, %d symbols",
                        60 * scale,
                        "bound,clustering",
                        link + ", \"tx\": 2, \"rx\": 3}"),
                run(folder, "Modulation, %d symbols", 60 * scale, "lstm,em,ecm", link + "}"),
                run(folder, "Modulation, %d symbols", 60 * scale, "cnn", link + "}"),
                train(folder, 5000 * scale),
                inspect(folder, 500 * scale),
                levels(folder, 2000 * scale),
                classify(folder, 1500 * scale),
                bursts(folder, scale));
    }

    private static Feature run(Path folder, String title, int size, String methods, String scenario)
            throws IOException {
        Path file = Files.writeString(
                Files.createTempFile(folder, "scenario", ".json"), String.format(Locale.ROOT, scenario, size));
        return new Feature(
                String.format(Locale.ROOT, title, size) + ": " + methods.replace(",", ", "),
                () -> Experiment.on(Scenarios.load(file)).seeds(2).run(methods.split(",")),
                List.of("run", file.toString(), "--seeds", "2", "--method", methods),
                "Plots.bars(Experiment.on(Scenarios.load(%s)).seeds(2).run(\"%s\".split(\",\")))"
                        .formatted(inCode(file), methods));
    }

    private static Feature transfer(Path folder, int links) {
        Path file = folder.resolve("large.json");
        Path small = folder.resolve("small.json");
        PowerControl.of(7, links).save(file);
        PowerControl.of(7, 12).save(small);
        return new Feature(
                "Trained on 12 links, run on " + links + ": team",
                () -> Experiment.on(PowerControl.of(7, links))
                        .seeds(2)
                        .run(Learners.team().trainedOn(PowerControl.of(7, 12))),
                List.of("run", file.toString(), "--seeds=2", "--method=team", "--train-on=" + small),
                "Plots.bars(Experiment.on(PowerControl.of(7, %s)).seeds(2).run(team().trainedOn(PowerControl.of(7, 12))))"
                        .formatted(links));
    }

    private static Feature tune(Path folder, int trials) {
        Path file = folder.resolve("tuned.json");
        Band.markov(5).users(2).save(file);
        return new Feature(
                "Tuning with " + trials + " trials: dqn, ppo",
                () -> Experiment.on(Scenarios.load(file))
                        .seeds(2)
                        .slots(20_000)
                        .tune(trials)
                        .run("dqn", "ppo"),
                List.of("run", file.toString(), "--seeds=2", "--slots=20000", "--method=dqn,ppo", "--tune=" + trials),
                "Plots.bars(Experiment.on(Scenarios.load(%s)).seeds(2).slots(20_000).tune(%s).run(\"dqn\", \"ppo\"))"
                        .formatted(inCode(file), trials));
    }

    private static Feature export(Path folder, int users) {
        Path file = folder.resolve("agents.json");
        Path out = folder.resolve("radio");
        Learners.drqn().train(Band.markov(5).users(users), 1, 2000).save(file);
        return new Feature(
                "Exporting " + users + " agents",
                () -> Onnx.export(TrainedAgents.load(file), out),
                List.of("export", file.toString(), "--out=" + out),
                "Onnx.export(TrainedAgents.load(%s), %s)".formatted(inCode(file), inCode(out)));
    }

    private static Feature levels(Path folder, int rows) throws IOException {
        var random = new SplittableRandom(7);
        var table = new StringBuilder("scan");
        IntStream.range(0, 200).forEach(bin -> table.append(',').append(863_000_000 + 10_000 * bin));
        for (int row = 0; row < rows; row++) {
            table.append('\n').append(row);
            random.ints(200, 900, 990).forEach(tenths -> table.append(',').append(-tenths / 10.0));
        }
        return inspect("a table of levels", Files.writeString(folder.resolve("levels.csv"), table));
    }

    private static Feature train(Path folder, int blocks) {
        Path file = folder.resolve("link.json");
        Transmission link = Transmission.singleAntenna().symbols(60);
        link.save(file);
        return new Feature(
                String.format(Locale.ROOT, "Training lstm on %,d blocks", blocks),
                () -> Classifiers.lstm().trainingBlocks(blocks).train(link, 1),
                List.of("train", file.toString(), "--method=lstm", "--out=" + folder, "--set=trainingBlocks=" + blocks),
                "Classifiers.lstm().trainingBlocks(%s).train(Scenarios.load(%s, Transmission.class), 1)"
                        .formatted(blocks, inCode(file)));
    }

    private static Feature inspect(Path folder, int sweeps) throws IOException {
        Path file = folder.resolve("sweeps.csv");
        new SyntheticBand(sweeps, 64, 7).write(file);
        return inspect("sweeps", file);
    }

    private static Feature inspect(String what, Path file) throws IOException {
        return new Feature(
                "Reading " + Files.size(file) / 1_000_000 + " MB of " + what,
                () -> Spectrogram.read(file),
                List.of("inspect", file.toString()),
                "RecordingPlots.waterfall(Spectrogram.read(%s))".formatted(inCode(file)));
    }

    private static Feature classify(Path folder, int symbols) throws IOException {
        Samples heard = Transmission.singleAntenna()
                .symbols(symbols)
                .snrDb(11)
                .block(7, 3)
                .received();
        ByteBuffer bytes = ByteBuffer.allocate(2 * Float.BYTES * symbols).order(ByteOrder.LITTLE_ENDIAN);
        for (int symbol = 0; symbol < symbols; symbol++) {
            bytes.putFloat((float) heard.i(symbol, 0)).putFloat((float) heard.q(symbol, 0));
        }
        Path file = Files.write(folder.resolve("symbols.cf32"), bytes.array());
        return classify(String.format(Locale.ROOT, "Classifying %,d symbols", symbols), file);
    }

    private static Feature bursts(Path folder, int captures) throws IOException {
        Path file = folder.resolve("bursts.cu8");
        try (OutputStream all = Files.newOutputStream(file)) {
            for (int seed = 1; seed <= captures; seed++) {
                Files.copy(SyntheticSignals.capture(folder.resolve(seed + ".cu8"), seed), all);
            }
        }
        return classify("Classifying " + 5 * captures + " bursts", file);
    }

    private static Feature classify(String name, Path file) {
        return new Feature(
                name,
                () -> Recogniser.blind().classify(IqRecording.open(file)),
                List.of("classify", file.toString()),
                "Recogniser.blind().classify(IqRecording.open(%s))".formatted(inCode(file)));
    }

    private static String inCode(Path file) {
        return "Path.of(" + Json.tree(file.toString()) + ")";
    }
}
