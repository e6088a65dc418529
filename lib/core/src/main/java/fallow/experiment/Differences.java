package fallow.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.store.StoredRun;
import fallow.input.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns that keep a store's groups of runs apart: no two groups of one method get the same point. */
final class Differences {
    private static final String NOT_SET = "(unset)";
    private static final String OWN_CODE = "(own code)";

    private final Map<String, List<Replicates>> byMethod;

    /** Each group's label for each setting that it has. */
    private final Map<Replicates, Map<String, String>> labels = new HashMap<>();

    private final Set<String> ofScenarios = new LinkedHashSet<>();
    private final Set<String> ofMethods = new LinkedHashSet<>();

    /** The values that each of {@link #ofMethods} takes, by the scenario's point and the setting's name. */
    private final Map<List<Object>, Set<String>> taken = new HashMap<>();

    Differences(List<Replicates> groups) {
        byMethod = groups.stream()
                .collect(Collectors.groupingBy(group -> group.first.method(), LinkedHashMap::new, Collectors.toList()));

        nameScenarios(groups);
        label(groups, StoredRun::scenario, name -> name);
        for (Replicates group : groups) {
            Budget budget = group.first.budget();
            labelsOf(group).put("slots", budget.slots().map(Object::toString).orElse("default"));
            labelsOf(group)
                    .put("evalSlots", budget.evalSlots().map(Object::toString).orElse("default"));
            labelsOf(group).put("quick", Boolean.toString(budget.quick()));
            labelsOf(group).put("build", group.build());
        }
        number("variant", groups, Replicates::scenarioDigest);
        Set<String> scenarioNames = namesIn(groups);
        ofScenarios.addAll(telling(groups));
        dropWhatNamesTell(groups);

        for (List<Replicates> own : byMethod.values()) {
            UnaryOperator<String> column = name -> scenarioNames.contains(name) ? "method." + name : name;
            own.forEach(group -> labelsOf(group)
                    .put("tuning", Boolean.toString(!group.tuned().isEmpty())));
            label(own, StoredRun::settings, column);
            dropWhatWasTuned(own, column);
            number("method variant", own, Replicates::methodDigest);
            telling(own).stream().filter(name -> !scenarioNames.contains(name)).forEach(ofMethods::add);
        }
        for (Replicates group : groups) {
            for (String name : ofMethods) {
                if (labelsOf(group).containsKey(name)) {
                    taken.computeIfAbsent(List.of(point(group, ofScenarios), name), unseen -> new HashSet<>())
                            .add(labelOf(group, name));
                }
            }
        }
    }

    List<String> names() {
        return Stream.concat(ofScenarios.stream(), ofMethods.stream()).toList();
    }

    /** As in a sweep, a method that lacks a varied setting of the others appears at each of its values. */
    List<List<String>> pointsOf(Replicates group) {
        List<String> where = point(group, ofScenarios);
        List<List<String>> points = List.of(where);
        for (String name : ofMethods) {
            boolean own = byMethod.getOrDefault(group.first.method(), List.of()).stream()
                    .anyMatch(sibling -> labelsOf(sibling).containsKey(name));
            Set<String> values =
                    own ? Set.of(labelOf(group, name)) : taken.getOrDefault(List.of(where, name), Set.of(NOT_SET));
            points = points.stream()
                    .flatMap(point -> values.stream()
                            .map(value -> Stream.concat(point.stream(), Stream.of(value))
                                    .toList()))
                    .toList();
        }
        return points;
    }

    /** A scenario keeps the first name that it was given, also in the runs of experiments that gave it none. */
    private void nameScenarios(List<Replicates> groups) {
        Map<String, String> byDigest = new HashMap<>();
        groups.forEach(group -> byDigest.computeIfAbsent(
                group.scenarioDigest(), unseen -> group.labels().get(Columns.SCENARIO)));
        groups.forEach(group ->
                labelsOf(group).computeIfAbsent(Columns.SCENARIO, unseen -> byDigest.get(group.scenarioDigest())));
    }

    /** Named scenarios differ in many settings, and need a column only for those that differ under one name. */
    private void dropWhatNamesTell(List<Replicates> groups) {
        long names = countPoints(groups, List.of(Columns.SCENARIO));
        if (ofScenarios.contains(Columns.SCENARIO)) {
            ofScenarios.removeIf(name ->
                    !name.equals(Columns.SCENARIO) && countPoints(groups, List.of(Columns.SCENARIO, name)) == names);
        }
    }

    /** The column {@code tuned} shows those settings. */
    private void dropWhatWasTuned(List<Replicates> groups, UnaryOperator<String> column) {
        List<Replicates> tuned =
                groups.stream().filter(group -> !group.tuned().isEmpty()).toList();
        List<String> searched = tuned.stream()
                .flatMap(group -> Json.literal(group.tuned()).propertyStream())
                .map(setting -> column.apply(setting.getKey()))
                .distinct()
                .toList();
        tuned.forEach(group -> searched.forEach(labelsOf(group)::remove));
    }

    private void label(List<Replicates> groups, Function<StoredRun, JsonNode> part, UnaryOperator<String> column) {
        List<Map<String, String>> settings =
                Leaves.of(groups.stream().map(group -> part.apply(group.first)).toList());
        for (int i = 0; i < groups.size(); i++) {
            Replicates group = groups.get(i);
            settings.get(i)
                    .forEach((name, label) -> labelsOf(group)
                            .put(
                                    column.apply(name),
                                    label.equals(OWN_CODE) ? group.labels().getOrDefault(name, label) : label));
        }
    }

    /** Where groups read the same and yet differ in code or data, numbers them from the oldest. */
    private void number(String column, List<Replicates> groups, Function<Replicates, String> digest) {
        Map<Map<String, String>, List<String>> digests = new HashMap<>();
        Map<Replicates, String> numbers = new HashMap<>();
        for (Replicates group : groups) {
            List<String> alike = digests.computeIfAbsent(Map.copyOf(labelsOf(group)), unseen -> new ArrayList<>());
            if (!alike.contains(digest.apply(group))) {
                alike.add(digest.apply(group));
            }
            numbers.put(group, Integer.toString(alike.indexOf(digest.apply(group)) + 1));
        }
        if (numbers.containsValue("2")) {
            numbers.forEach((group, number) -> labelsOf(group).put(column, number));
        }
    }

    /** The settings that take several values, and then any whose absence alone tells two groups apart. */
    private List<String> telling(List<Replicates> groups) {
        Set<String> names = namesIn(groups);
        List<String> kept = names.stream()
                .filter(name -> groups.stream()
                                .map(group -> labelsOf(group).get(name))
                                .filter(Objects::nonNull)
                                .distinct()
                                .count()
                        > 1)
                .collect(Collectors.toCollection(ArrayList::new));
        long points = countPoints(groups, kept);
        for (String name : names) {
            kept.add(name);
            long finer = countPoints(groups, kept);
            if (finer == points) {
                kept.remove(kept.size() - 1);
            }
            points = finer;
        }
        return kept;
    }

    private long countPoints(List<Replicates> groups, List<String> names) {
        return groups.stream().map(group -> point(group, names)).distinct().count();
    }

    private Set<String> namesIn(List<Replicates> groups) {
        return groups.stream()
                .flatMap(group -> labelsOf(group).keySet().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private List<String> point(Replicates group, Collection<String> names) {
        return names.stream().map(name -> labelOf(group, name)).toList();
    }

    private String labelOf(Replicates group, String name) {
        return labelsOf(group).getOrDefault(name, NOT_SET);
    }

    private Map<String, String> labelsOf(Replicates group) {
        return labels.computeIfAbsent(group, unseen -> new LinkedHashMap<>());
    }
}
