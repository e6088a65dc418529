package fallow.sensing.fusion;

import fallow.experiment.Progress;
import fallow.math.Kernels;
import fallow.sensing.Energies;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Stored points, and sums over their squared distances to many reports at once. Each report has a vector lane of its
 * own, so its result does not depend on the others or on the vector width.
 */
final class PointSet {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final int LANES = FLOATS.length();

    /** Four points against two vectors of reports keep eight sums in registers. */
    private static final int TILE_POINTS = 4;

    private static final int TILE_REPORTS = 2 * LANES;
    private static final int BLOCK_POINTS = 128;

    /** One coordinate of one point. */
    interface Coordinates {
        double of(int point, int sensor);
    }

    private final int count;
    private final int sensors;

    /** As [tile][sensor][point of the tile]. */
    private final float[] tiles;

    PointSet(int count, int sensors, Coordinates coordinates) {
        this.count = count;
        this.sensors = sensors;
        tiles = new float[(count + TILE_POINTS) * sensors];
        for (int point = 0; point < count; point++) {
            int place = point % TILE_POINTS;
            for (int sensor = 0; sensor < sensors; sensor++) {
                tiles[(point - place) * sensors + sensor * TILE_POINTS + place] = (float) coordinates.of(point, sensor);
            }
        }
    }

    /** Σ weight · exp(−gamma · distance²) for each report. */
    double[] gaussianSums(Energies energies, double[] weights, float gamma) {
        double[] sums = new double[energies.from(sensors).count()];
        float[] reports = new float[sensors * TILE_REPORTS];
        float[] distances = new float[BLOCK_POINTS * TILE_REPORTS];
        for (int first = 0; first < sums.length; first += TILE_REPORTS) {
            int size = pack(energies, first, reports);
            for (int from = 0; from < count; from += BLOCK_POINTS) {
                int points = measure(reports, from, distances);
                Kernels.decay(distances, points * TILE_REPORTS, gamma);
                weigh(distances, weights, from, points);
                for (int i = 0; i < size; i++) {
                    sums[first + i] += distances[i];
                }
            }
        }
        return sums;
    }

    /** How many of each report's k nearest points are marked. Of equally near points, the earlier count. */
    double[] markedAmongNearest(Energies energies, boolean[] marked, int k) {
        double[] votes = new double[energies.from(sensors).count()];
        float[] reports = new float[sensors * TILE_REPORTS];
        float[] distances = new float[BLOCK_POINTS * TILE_REPORTS];
        int[] nearest = new int[k * TILE_REPORTS];
        for (int first = 0; first < votes.length; first += TILE_REPORTS) {
            int size = pack(energies, first, reports);
            Arrays.fill(nearest, Integer.MAX_VALUE);
            for (int from = 0; from < count; from += BLOCK_POINTS) {
                int points = measure(reports, from, distances);
                keepNearest(distances, 0, marked, from, points, nearest);
                keepNearest(distances, LANES, marked, from, points, nearest);
            }
            for (int rank = 0; rank < k; rank++) {
                for (int i = 0; i < size; i++) {
                    votes[first + i] += nearest[rank * TILE_REPORTS + i] & 1;
                }
            }
        }
        return votes;
    }

    /** Copies a tile of reports as [sensor][report], and returns how many there were. */
    private int pack(Energies energies, int first, float[] reports) {
        Progress.stopIfInterrupted();
        int size = Math.min(TILE_REPORTS, energies.count() - first);
        for (int sensor = 0; sensor < sensors; sensor++) {
            System.arraycopy(energies.ofSensor(sensor), first, reports, sensor * TILE_REPORTS, size);
        }
        return size;
    }

    /** Fills in a block of squared distances as [point][report], and returns its number of points. */
    private int measure(float[] reports, int from, float[] distances) {
        int points = Math.min(BLOCK_POINTS, count - from);
        for (int point = 0; point < points; point += TILE_POINTS) {
            measureTile(reports, tiles, (from + point) * sensors, sensors, distances, point * TILE_REPORTS);
        }
        return points;
    }

    private static void measureTile(float[] reports, float[] tiles, int tile, int sensors, float[] into, int at) {
        FloatVector a0 = FloatVector.zero(FLOATS);
        FloatVector a1 = a0;
        FloatVector a2 = a0;
        FloatVector a3 = a0;
        FloatVector b0 = a0;
        FloatVector b1 = a0;
        FloatVector b2 = a0;
        FloatVector b3 = a0;
        for (int sensor = 0; sensor < sensors; sensor++) {
            FloatVector a = FloatVector.fromArray(FLOATS, reports, sensor * TILE_REPORTS);
            FloatVector b = FloatVector.fromArray(FLOATS, reports, sensor * TILE_REPORTS + LANES);
            FloatVector point = FloatVector.broadcast(FLOATS, tiles[tile + sensor * TILE_POINTS]);
            a0 = plusSquare(a0, a.sub(point));
            b0 = plusSquare(b0, b.sub(point));
            point = FloatVector.broadcast(FLOATS, tiles[tile + sensor * TILE_POINTS + 1]);
            a1 = plusSquare(a1, a.sub(point));
            b1 = plusSquare(b1, b.sub(point));
            point = FloatVector.broadcast(FLOATS, tiles[tile + sensor * TILE_POINTS + 2]);
            a2 = plusSquare(a2, a.sub(point));
            b2 = plusSquare(b2, b.sub(point));
            point = FloatVector.broadcast(FLOATS, tiles[tile + sensor * TILE_POINTS + 3]);
            a3 = plusSquare(a3, a.sub(point));
            b3 = plusSquare(b3, b.sub(point));
        }
        Kernels.summed(a0).intoArray(into, at);
        Kernels.summed(b0).intoArray(into, at + LANES);
        Kernels.summed(a1).intoArray(into, at + 2 * LANES);
        Kernels.summed(b1).intoArray(into, at + 3 * LANES);
        Kernels.summed(a2).intoArray(into, at + 4 * LANES);
        Kernels.summed(b2).intoArray(into, at + 5 * LANES);
        Kernels.summed(a3).intoArray(into, at + 6 * LANES);
        Kernels.summed(b3).intoArray(into, at + 7 * LANES);
    }

    private static FloatVector plusSquare(FloatVector sum, FloatVector difference) {
        return difference.fma(difference, sum);
    }

    /** Replaces the block's first row with the weighted sum of its rows. */
    private static void weigh(float[] block, double[] weights, int from, int points) {
        FloatVector a = FloatVector.zero(FLOATS);
        FloatVector b = a;
        for (int point = 0; point < points; point++) {
            FloatVector weight = FloatVector.broadcast(FLOATS, (float) weights[from + point]);
            a = FloatVector.fromArray(FLOATS, block, point * TILE_REPORTS).fma(weight, a);
            b = FloatVector.fromArray(FLOATS, block, point * TILE_REPORTS + LANES)
                    .fma(weight, b);
        }
        Kernels.summed(a).intoArray(block, 0);
        Kernels.summed(b).intoArray(block, LANES);
    }

    /**
     * One step of insertion sort per point, in every lane at once. The bits of a distance sort as the distance does, and
     * the lowest bit gives way to the point's mark.
     */
    private static void keepNearest(
            float[] distances, int lane, boolean[] marked, int from, int points, int[] nearest) {
        int last = nearest.length - TILE_REPORTS + lane;
        for (int point = 0; point < points; point++) {
            IntVector probe = FloatVector.fromArray(FLOATS, distances, point * TILE_REPORTS + lane)
                    .reinterpretAsInts()
                    .or(1);
            if (!probe.lt(IntVector.fromArray(INTS, nearest, last)).anyTrue()) {
                continue;
            }
            IntVector key = probe.lanewise(VectorOperators.XOR, marked[from + point] ? 0 : 1);
            for (int at = last; at > lane; at -= TILE_REPORTS) {
                IntVector here = IntVector.fromArray(INTS, nearest, at);
                IntVector nearer = IntVector.fromArray(INTS, nearest, at - TILE_REPORTS);
                VectorMask<Integer> shifts = probe.lt(nearer);
                here.blend(key, probe.lt(here)).blend(nearer, shifts).intoArray(nearest, at);
            }
            IntVector first = IntVector.fromArray(INTS, nearest, lane);
            first.blend(key, probe.lt(first)).intoArray(nearest, lane);
        }
    }
}
