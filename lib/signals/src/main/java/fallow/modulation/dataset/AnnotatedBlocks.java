package fallow.modulation.dataset;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.IqRecording;
import fallow.measurement.iq.Annotation;
import fallow.modulation.signal.Iq;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Cuts a SigMF recording's labelled annotations into blocks. */
final class AnnotatedBlocks {
    private record Span(long from, long to, String label) {}

    private record Cut(long first, int span) {}

    private AnnotatedBlocks() {}

    static BlockFile of(IqRecording recording, int length) {
        List<Span> spans = spans(recording);
        if (recording.cutAnnotations() > 0) {
            throw new BadInputException("its samples end before " + recording.cutAnnotations()
                    + " of its annotations do; copy " + recording.file().getFileName() + " again, or remove those");
        } else if (spans.isEmpty()) {
            throw new BadInputException("it has no annotation with a core:label, and so no classes");
        }
        List<Cut> cuts = new ArrayList<>();
        long reached = 0;
        for (int index = 0; index < spans.size(); index++) {
            // Samples under two labels have no one class, and are left out.
            Span span = spans.get(index);
            long from = Math.max(span.from, reached);
            for (int next = index + 1; from < span.to; next++) {
                long to = next < spans.size() ? Math.min(span.to, spans.get(next).from) : span.to;
                Require.between(
                        "the number of blocks",
                        (double) cuts.size() + (double) Math.max(0, to - from) / length,
                        0,
                        BlockFile.MOST_BLOCKS);
                for (; from + length <= to; from += length) {
                    cuts.add(new Cut(from, index));
                }
                from = to == span.to ? to : Math.max(from, spans.get(next).to);
            }
            reached = Math.max(reached, span.to);
        }
        Set<String> missing = spans.stream().map(Span::label).collect(Collectors.toCollection(TreeSet::new));
        cuts.forEach(cut -> missing.remove(spans.get(cut.span).label));
        if (!missing.isEmpty()) {
            throw new BadInputException("no annotation of " + missing + " has " + length
                    + " samples to itself; lower blockSamples, or give each signal a time of its own");
        }
        var snrsDb = new double[cuts.size()];
        Arrays.fill(snrsDb, Double.NaN);
        return new BlockFile(
                cuts.size(),
                length,
                block -> spans.get(cuts.get(block).span).label,
                block -> cuts.get(block).span,
                snrsDb,
                recording.sampleRateHz(),
                block -> {
                    float[] read = recording.read(0, cuts.get(block).first, length);
                    return new Iq(IntStream.range(0, read.length)
                            .mapToDouble(at -> read[at])
                            .toArray());
                });
    }

    /** In order. Annotations of one label that overlap are one span, so their samples stay on one side of the split. */
    private static List<Span> spans(IqRecording recording) {
        List<Span> spans = new ArrayList<>();
        Map<String, Integer> latest = new HashMap<>();
        for (Annotation note : recording.annotations().stream()
                .sorted(Comparator.comparingLong(Annotation::firstSample))
                .toList()) {
            var span = new Span(
                    note.firstSample(),
                    note.firstSample() + note.samples(),
                    note.label().strip());
            Integer last = latest.get(span.label);
            if (last != null && spans.get(last).to > span.from) {
                spans.set(last, new Span(spans.get(last).from, Math.max(span.to, spans.get(last).to), span.label));
            } else if (!span.label.isEmpty()) {
                latest.put(span.label, spans.size());
                spans.add(span);
            }
        }
        return spans;
    }
}
