package fallow.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import fallow.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(400)
class SparkRunTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeScenario() throws IOException {
        Files.writeString(folder.resolve("band.json"), """
                {"channels": [{"stayIdle": 0.9, "stayBusy": 0.2}, {"stayIdle": 0.7, "stayBusy": 0.6}],
                 "users": [{"tx": [0, 0], "rx": [20, 0]}, {"tx": [0, 30], "rx": [20, 30]}],
                 "activeRate": 0.5, "powersMw": [20], "reward": {"type": "capacity", "collisionPenalty": 3}}
                """);
    }

    private List<String> rowsWithoutSeconds(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name + ".csv")).stream()
                .map(row -> row.substring(0, row.lastIndexOf(',')))
                .toList();
    }

    private void runLocally(List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Cluster.JAVA,
                "--add-modules=jdk.incubator.vector",
                "-cp",
                Cluster.TARGET.resolve("spark-jars") + "/*",
                Main.class.getName(),
                "run"));
        command.addAll(arguments);
        var local = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("local.csv").toFile())
                .redirectError(folder.resolve("local.log").toFile());
        assertEquals(0, local.start().waitFor());
    }

    @Test
    void aSweepThatLosesAWorkerGivesTheLocalRows() throws Exception {
        List<String> sweep = List.of(
                "band.json",
                "--method=dqn,aloha",
                "--vary=activeRate=0.3,1",
                "--set=hidden=16",
                "--tune=4",
                "--seeds=40",
                "--slots=2000",
                "--eval-slots=500");
        try (var cluster = new Cluster(folder)) {
            cluster.startMaster();
            List<Process> workers = List.of(cluster.startWorker("first"), cluster.startWorker("second"));
            Process driver = cluster.submit("sweep", sweep);
            // The executor that finishes a task first has work left, however slowly the other one starts.
            String executor = cluster.await(driver, "sweep", "Finished task .*\\(executor (\\d+)\\)")
                    .group(1);
            boolean onFirst = cluster.log("first").contains("/" + executor + " for ");
            Cluster.kill(workers.get(onFirst ? 0 : 1));

            assertEquals(0, driver.waitFor(), cluster.log("sweep"));
            String log = cluster.log("sweep");
            int lossAt = log.indexOf("Lost executor " + executor);
            assertTrue(0 < lossAt && lossAt < log.lastIndexOf("Finished task"), log);
        }
        runLocally(sweep);
        assertEquals(1 + 2 * 2 * 40, rowsWithoutSeconds("local").size());
        assertEquals(rowsWithoutSeconds("local"), rowsWithoutSeconds("sweep"));
    }

    @Test
    void aRunThatDivergesIsAnErrorWithNoRows() throws Exception {
        try (var cluster = new Cluster(folder)) {
            Process driver = cluster.submit(
                    "wild",
                    List.of(
                            "band.json",
                            "--method=dqn",
                            "--seeds=1",
                            "--slots=5000",
                            "--set=optimizer=sgd",
                            "--set=learningRate=1e6"));
            assertEquals(2, driver.waitFor(), cluster.log("wild"));
            assertTrue(cluster.log("wild").contains("\nfallow: dqn, seed 1: training diverged"), cluster.log("wild"));
            assertEquals(List.of(), rowsWithoutSeconds("wild"));
        }
    }
}
