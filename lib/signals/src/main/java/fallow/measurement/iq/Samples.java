package fallow.measurement.iq;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.occupancy.Hop;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/**
 * Where a recording's samples lie, and what its metadata, header or name says of them.
 *
 * @param files the file with the samples, and then any that describes it
 * @param captures at least one
 * @param cutAnnotations how many annotations end after the last sample
 */
public record Samples(
        SampleFile data,
        List<Path> files,
        OptionalDouble rateHz,
        List<Capture> captures,
        List<Annotation> annotations,
        int cutAnnotations,
        List<String> notes) {
    public Samples {
        rateHz.ifPresent(rate -> Require.positive("the sample rate", rate, Hop.MAX_HZ));
        captures.forEach(capture -> capture.centreHz()
                .ifPresent(hz -> Require.between("the centre frequency", hz, -Hop.MAX_HZ, Hop.MAX_HZ)));
        captures = List.copyOf(captures);
        annotations = List.copyOf(annotations);
        notes = List.copyOf(notes);
    }

    /** One capture in one file. */
    Samples(SampleFile data, OptionalDouble rateHz, OptionalDouble centreHz, List<String> notes) {
        this(
                data,
                List.of(data.path()),
                rateHz,
                List.of(new Capture(0, centreHz, Optional.empty(), false)),
                List.of(),
                0,
                notes);
    }

    public Samples atRate(double hz) {
        return new Samples(data, files, OptionalDouble.of(hz), captures, annotations, cutAnnotations, notes);
    }

    public Samples tunedTo(double hz) {
        List<Capture> tuned = captures.stream()
                .map(each -> new Capture(each.firstSample(), OptionalDouble.of(hz), each.datetime(), each.afterGap()))
                .toList();
        return new Samples(data, files, rateHz, tuned, annotations, cutAnnotations, notes);
    }

    /** One capture alone. */
    public Samples capture(int index) {
        Capture capture = captures.get(Require.between("capture", index, 0, captures.size() - 1));
        long first = capture.firstSample();
        long end = end(index);
        if (first == end) {
            throw new BadInputException("capture " + index + " has no samples").within(data.path());
        }
        var runs = new TreeMap<>(Map.of(0L, data.position(first)));
        return new Samples(
                new SampleFile(data.path(), data.datatype(), data.channels(), end - first, runs, data.decoded()),
                files,
                rateHz,
                List.of(new Capture(0, capture.centreHz(), capture.datetime(), false)),
                annotations.stream()
                        .flatMap(each -> each.within(first, end).stream())
                        .toList(),
                cutAnnotations,
                notes);
    }

    /** The sample after a capture's last. */
    public long end(int capture) {
        return capture + 1 < captures.size() ? captures.get(capture + 1).firstSample() : data.frames();
    }
}
