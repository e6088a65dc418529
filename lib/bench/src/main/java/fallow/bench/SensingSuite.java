package fallow.bench;

import static fallow.sensing.FusionRules.gmm;
import static fallow.sensing.FusionRules.kmeans;
import static fallow.sensing.FusionRules.knn;
import static fallow.sensing.FusionRules.svmLinear;
import static fallow.sensing.FusionRules.svmRbf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import fallow.experiment.RunContext;
import fallow.experiment.Scenarios;
import fallow.sensing.FusionRule;
import fallow.sensing.Reports;
import fallow.sensing.SensorNetwork;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Each learned fusion rule, fitted and scored on reports drawn beforehand, beside scikit-learn. */
final class SensingSuite implements Suite {
    private static final double ENOUGH_SECONDS = 1;

    /** A rule and its peers: scikit-learn's default model, then a cheaper one where that is closer to the rule. */
    private record Job(FusionRule rule, List<String> peers) {}

    private record Timing(double seconds, double accuracy) {}

    private static final List<Job> JOBS = List.of(
            new Job(svmLinear(), List.of("SVC-linear", "LinearSVC")),
            new Job(svmRbf(), List.of("SVC-rbf")),
            new Job(knn(), List.of("KNeighborsClassifier")),
            new Job(kmeans(), List.of("KMeans")),
            new Job(gmm(), List.of("GaussianMixture", "GaussianMixture-diag")));

    @Override
    public String name() {
        return "sensing";
    }

    @Override
    public void run(Bench bench) {
        String file = bench.file("data/scenarios/sensing-grid.json");
        SensorNetwork grid = Scenarios.load(Path.of(file), SensorNetwork.class);
        JOBS.forEach(job -> time(job.rule(), grid)); // warms the JIT up
        bench.table(
                "Cooperative sensing on the grid: CPU seconds to fit and score, once warm",
                "Method",
                "Size",
                "Fallow",
                "scikit-learn",
                "Ratio",
                "Its model",
                "Accuracy: Fallow",
                "Accuracy: scikit-learn");
        for (int scale : new int[] {1, 10}) {
            var network = grid.trainReports(scale * grid.trainReports()).testReports(scale * grid.testReports());
            for (Job job : JOBS) {
                Timing ours = time(job.rule(), network);
                for (String model : bench.peers() ? job.peers() : List.of("")) {
                    JsonNode theirs = bench.peers()
                            ? bench.python("0", "sklearn_sensing.py", file, model, "--scale", "" + scale)
                                    .json()
                            : MissingNode.getInstance();
                    double seconds = theirs.path("seconds").asDouble(Double.NaN);
                    bench.row(
                            job.rule().name(),
                            scale + "×",
                            ours.seconds(),
                            seconds,
                            seconds / ours.seconds(),
                            model + (theirs.path("extrapolated").asBoolean() ? ", scoring scaled from a tenth" : ""),
                            ours.accuracy(),
                            theirs.path("accuracy").asDouble(Double.NaN));
                }
            }
        }
    }

    /** The median of repeats that fill about a second, as in the peer. */
    private static Timing time(FusionRule rule, SensorNetwork network) {
        RunContext run = RunContext.of(1);
        Reports training = network.training(run);
        Reports test = Reports.draw(network, network.testReports(), run.random("benchmark"));
        var clock = ManagementFactory.getThreadMXBean();
        List<Double> times = new ArrayList<>();
        double[] scores = {};
        for (double spent = 0; spent < ENOUGH_SECONDS; ) {
            long startNanos = clock.getCurrentThreadCpuTime();
            scores = rule.train(network, training, run).scores(test.energies());
            double seconds = (clock.getCurrentThreadCpuTime() - startNanos) / 1e9;
            times.add(seconds);
            spent += seconds;
        }
        Collections.sort(times);
        return new Timing(times.get((times.size() - 1) / 2), accuracy(scores, test));
    }

    private static double accuracy(double[] scores, Reports test) {
        return IntStream.range(0, scores.length)
                .mapToDouble(i -> (scores[i] > 0) == test.isBusy(i) ? 1 : 0)
                .average()
                .orElseThrow();
    }
}
