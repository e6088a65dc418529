package fallow.bench;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Every feature through the library, the command line and a notebook, at two sizes. */
final class InterfaceSuite implements Suite {
    private static final String CORES = "0,1";
    private static final String CLOCK = "System.out.print(System.nanoTime());";

    @Override
    public String name() {
        return "interfaces";
    }

    @Override
    public void run(Bench bench) {
        Bench.inFolder(folder -> startUp(bench, folder));
        // This warms the JIT up.
        Bench.inFolder(folder ->
                Feature.all(folder, 1).forEach(feature -> feature.call().run()));
        for (int scale : new int[] {1, 10}) {
            bench.table(
                    (scale == 1 ? "Small inputs" : "Ten times their size") + ": seconds on two cores",
                    "Work",
                    "Library, warm",
                    "Command in a 256 MB heap",
                    "Cell with its figure");
            Bench.inFolder(folder -> compare(bench, folder, Feature.all(folder, scale)));
        }
    }

    private static void startUp(Bench bench, Path folder) throws IOException {
        List<String> command = List.of(
                "run", bench.file("data/scenarios/four-users.json"), "--method=aloha", "--seeds=1", "--slots=100");
        List<String> cell = List.of("Plots.bars(Experiment.on(Band.markov(8)).seeds(1).slots(100).run(aloha()))");
        Path notebook = write(folder, cell);
        List<String> dqn = List.of("run", bench.file("data/scenarios/single-user.json"), "--method=dqn", "--seeds=1");
        bench.table(
                "From a cold start: seconds",
                "Command with next to no work",
                "A first default dqn row",
                "Notebook of one cell, to its page");
        bench.row(
                Bench.steadySeconds(3, () -> bench.fallow(CORES, command)),
                Bench.steadySeconds(3, () -> bench.fallow(CORES, dqn)),
                Bench.steadySeconds(3, () -> render(bench, notebook)));
    }

    /** The cells share a kernel, and each takes from the end of the one before to its own. */
    private static void compare(Bench bench, Path folder, List<Feature> features) throws IOException {
        List<String> cells = new ArrayList<>(List.of(CLOCK));
        features.forEach(feature -> cells.add("display(" + feature.cell() + ");" + CLOCK));
        Path notebook = write(folder, cells);
        render(bench, notebook);
        JsonNode saved = Json.read(notebook).get("cells");
        for (int index = 0; index < features.size(); index++) {
            Feature feature = features.get(index);
            List<String> command = new ArrayList<>(List.of("env", "JDK_JAVA_OPTIONS=-Xmx256m", bench.file("fallow")));
            command.addAll(feature.command());
            bench.row(
                    feature.name(),
                    Bench.seconds(feature.call()),
                    bench.command(CORES, command).seconds(),
                    (endNanos(saved.get(index + 1)) - endNanos(saved.get(index))) / 1e9);
        }
    }

    private static long endNanos(JsonNode cell) {
        JsonNode outputs = cell.get("outputs");
        return outputs.get(outputs.size() - 1).get("text").get(0).asLong();
    }

    private static Path write(Path folder, List<String> sources) throws IOException {
        List<String> cells =
                sources.stream().map(source -> """
                        {"cell_type": "code", "metadata": {}, "execution_count": null, "outputs": [], "source": %s}
                        """.formatted(Json.tree(source))).toList();
        return Files.writeString(folder.resolve("work.ipynb"), """
                {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": %s}
                """.formatted(cells));
    }

    private static void render(Bench bench, Path notebook) {
        bench.fallow(
                CORES, List.of("render", notebook.toString(), "--save", "--out=" + notebook.resolveSibling("site")));
    }
}
