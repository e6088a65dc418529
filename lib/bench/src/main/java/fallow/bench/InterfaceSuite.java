package fallow.bench;

import fallow.input.FileAccess;
import fallow.input.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** The same work as a command and as a rendered notebook of one cell, each from a cold start. */
final class InterfaceSuite implements Suite {
    private record Work(String name, String flags, String call) {}

    private static final List<Work> WORK = List.of(
            new Work(
                    "Next to nothing",
                    "--method aloha --seeds 1 --slots 100 --eval-slots 100",
                    "seeds(1).slots(100).evalSlots(100).run(aloha())"),
            new Work("dqn, 4 seeds", "--method dqn --seeds 4", "seeds(4).run(dqn())"),
            new Work("team, 2 seeds", "--method team --seeds 2", "seeds(2).run(team())"),
            new Work(
                    "A sweep of 60 baseline runs",
                    "--method aloha,myopic --vary miss=0,0.1,0.3 --vary fading=none,rayleigh",
                    "vary(\"miss\", 0, 0.1, 0.3).vary(\"fading\", \"none\", \"rayleigh\").run(aloha(), myopic())"),
            new Work(
                    "aloha, 20,000,000 slots",
                    "--method aloha --seeds 2 --slots 20000000",
                    "seeds(2).slots(20_000_000).run(aloha())"));

    @Override
    public String name() {
        return "interfaces";
    }

    @Override
    public void run(Bench bench) {
        String scenario = bench.file("data/scenarios/four-users.json");
        bench.table(
                "From a cold start on two cores, four-users.json",
                "Work",
                "Command in a 256 MB heap (s)",
                "Notebook with a plot, to its page (s)",
                "Saved notebook (kB)");
        try {
            Path folder = Files.createTempDirectory("fallow-bench");
            try {
                Files.copy(Path.of(scenario), folder.resolve("band.json"));
                // The first kernel of a build writes a class archive for the later ones.
                render(bench, folder, WORK.get(0));
                for (Work work : WORK) {
                    List<String> command = new ArrayList<>(
                            List.of("env", "JDK_JAVA_OPTIONS=-Xmx256m", bench.file("fallow"), "run", scenario));
                    command.addAll(List.of(work.flags.split(" ")));
                    bench.row(
                            work.name,
                            bench.command("0,1", command).seconds(),
                            render(bench, folder, work),
                            Files.size(folder.resolve("one.ipynb")) / 1e3);
                }
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    private static double render(Bench bench, Path folder, Work work) {
        String cell = "Plots.learningCurves(Experiment.on(Band.load(Path.of(\"band.json\")))." + work.call + ")";
        String notebook = """
                {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": {"name": "fallow", "display_name": "Fallow"}},
                 "cells": [{"cell_type": "code", "metadata": {}, "execution_count": null, "outputs": [], "source": %s}]}
                """.formatted(Json.tree(cell));
        Path file = folder.resolve("one.ipynb");
        FileAccess.writeAtomically(file, notebook.getBytes(StandardCharsets.UTF_8));
        return bench.fallow(
                        "0,1",
                        List.of(
                                "render",
                                file.toString(),
                                "--save",
                                "--out",
                                folder.resolve("site").toString()))
                .seconds();
    }
}
