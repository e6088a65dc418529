package fallow.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.launcher.JavaModuleOptions;

/** A standalone master and its workers, each a process of its own that listens on loopback only. */
final class Cluster implements AutoCloseable {
    static final Path TARGET = Path.of(System.getProperty("fallow.home"), "target");
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final Path HOME = Path.of("target/spark-home").toAbsolutePath();
    private static final String LOOPBACK = "127.0.0.1";

    /** An executor lives for seconds, so only Fallow's own code is worth compiling early. */
    private static final String EXECUTOR_FLAGS = "-XX:+UseSerialGC --add-modules=jdk.incubator.vector"
            + " -XX:CompileThresholdScaling=20 -XX:CompileCommand=CompileThresholdScaling,fallow.nn.*::*,0.005";

    private final Path folder;
    private final List<Process> started = new ArrayList<>();
    private String url = "local";

    Cluster(Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(HOME.resolve("RELEASE"), "");
    }

    void startMaster() throws IOException, InterruptedException {
        Process master = start(
                "master",
                "org.apache.spark.deploy.master.Master",
                "--host",
                LOOPBACK,
                "--port",
                "0",
                "--webui-port",
                "0");
        url = await(master, "master", "Starting Spark master at (spark://\\S+)").group(1);
    }

    Process startWorker(String name) throws IOException {
        return start(
                name,
                "org.apache.spark.deploy.worker.Worker",
                "--host",
                LOOPBACK,
                "--webui-port",
                "0",
                "--cores",
                "1",
                "--memory",
                "1g",
                "--work-dir",
                folder.resolve(name).toString(),
                url);
    }

    /** Starts the class that {@code bin/spark-submit} starts. It writes to NAME.csv and NAME.log. */
    Process submit(String name, List<String> arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of(
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                url,
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.executor.extraJavaOptions=" + EXECUTOR_FLAGS,
                "--jars",
                TARGET.resolve("spark-jars") + "/*.jar",
                Path.of("target/fallow-spark.jar").toAbsolutePath().toString()));
        all.addAll(arguments);
        return start(name, all.toArray(String[]::new));
    }

    String log(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".log"));
    }

    Matcher await(Process process, String name, String pattern) throws IOException, InterruptedException {
        while (true) {
            Matcher found = Pattern.compile(pattern).matcher(log(name));
            if (found.find()) {
                return found;
            } else if (!process.isAlive()) {
                throw new AssertionError(name + " ended without " + pattern + "\n" + log(name));
            }
            Thread.sleep(50);
        }
    }

    /** As when a machine loses power: a worker dies with its executors, and none says goodbye. */
    static void kill(Process process) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    @Override
    public void close() {
        started.forEach(Cluster::kill);
    }

    private Process start(String name, String... classAndArguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-Dspark.master.rest.enabled=false",
                "-cp",
                HOME.resolve("jars") + "/*"));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(classAndArguments));
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve(name + ".csv").toFile())
                .redirectError(folder.resolve(name + ".log").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        HOME.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        LOOPBACK,
                        "SPARK_LOCAL_HOSTNAME",
                        LOOPBACK,
                        "JAVA_HOME",
                        System.getProperty("java.home")));
        Process process = builder.start();
        started.add(process);
        return process;
    }
}
