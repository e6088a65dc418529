package fallow.experiment;

import fallow.experiment.store.RunStore;
import fallow.experiment.store.StoredRun;
import fallow.input.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a whole store as one sweep, over everything in which its runs differ. */
final class StoredResults {
    private StoredResults() {}

    static Results load(Path folder) {
        List<Replicates> groups = groups(folder);
        var differences = new Differences(groups);
        List<String> own = groups.stream()
                .map(group -> group.first)
                .sorted(Comparator.comparing(StoredResults::kind))
                .flatMap(run -> Stream.concat(Scenarios.metricsOf(kind(run)).stream(), run.columns().stream()))
                .distinct()
                .toList();
        Map<String, String> columns = Columns.apart(
                own,
                groups.stream().flatMap(group -> group.runs.values().stream()).map(Job.Finished::outcome));
        List<Run> runs = new ArrayList<>();
        for (Replicates group : groups) {
            for (List<String> point : differences.pointsOf(group)) {
                group.runs.forEach((seed, done) -> runs.add(new Run(
                        point, group.first.method(), seed, done.outcome().renamed(columns), done.seconds())));
            }
        }
        runs.sort(order());
        List<String> metrics = Columns.metrics(own, runs.stream().map(Run::outcome));
        return new Results(differences.names(), metrics, runs, provenance(groups, differences.names(), runs));
    }

    private static String kind(StoredRun run) {
        return run.scenario().path("kind").asText();
    }

    /** Oldest first. */
    private static List<Replicates> groups(Path folder) {
        List<Replicates> groups = new ArrayList<>();
        Map<List<Object>, Replicates> latest = new HashMap<>();
        RunStore.readAll(folder, Host.current()::note, run -> {
            Replicates group = latest.get(Replicates.identity(run));
            // Version 1 has no digests, so only a seed that comes again shows that the code had changed.
            if (group == null || group.runs.containsKey(run.seed())) {
                group = new Replicates(run, group == null ? 0 : group.repeat + 1);
                latest.put(Replicates.identity(run), group);
                groups.add(group);
            }
            group.add(run);
        });
        if (groups.isEmpty()) {
            throw new BadInputException(folder + ": it holds no stored runs");
        } else if (groups.stream().anyMatch(group -> group.repeat > 0)) {
            Host.current()
                    .note("Some runs were repeated with other code, which their files do not name. Their variant is"
                            + " told from the files' times.");
        }
        return groups;
    }

    private static Comparator<Run> order() {
        Comparator<String> labels = Comparator.<String>comparingDouble(
                        label -> Csv.isNumber(label) ? Double.parseDouble(label) : Double.NaN)
                .thenComparing(Comparator.naturalOrder());
        Comparator<Run> order = Comparator.comparing(
                run -> run.point().toArray(String[]::new), (first, second) -> Arrays.compare(first, second, labels));
        return order.thenComparing(Run::method).thenComparingLong(Run::seed);
    }

    /** The scenario, settings and budget are the oldest that the store holds, and the others differ as listed. */
    private static Provenance provenance(List<Replicates> groups, List<String> varied, List<Run> runs) {
        Map<String, String> methods = new LinkedHashMap<>();
        groups.forEach(group -> methods.putIfAbsent(
                group.first.method(), group.first.method() + " " + Provenance.text(group.first.settings())));
        return new Provenance(
                groups.stream().map(group -> group.first.library()).distinct().collect(Collectors.joining(", ")),
                Provenance.text(groups.get(0).first.scenario()),
                IntStream.range(0, varied.size())
                        .mapToObj(axis -> runs.stream()
                                .map(run -> run.point().get(axis))
                                .distinct()
                                .collect(Collectors.joining(", ", varied.get(axis) + " = ", "")))
                        .toList(),
                List.copyOf(methods.values()),
                runs.stream().map(Run::seed).distinct().sorted().toList(),
                groups.get(0).first.budget());
    }
}
