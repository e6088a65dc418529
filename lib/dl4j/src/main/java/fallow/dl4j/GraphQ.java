package fallow.dl4j;

import fallow.input.BadInputException;
import fallow.learn.value.QFunction;
import fallow.nn.Matrix;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.conf.BackpropType;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.graph.GraphVertex;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.deeplearning4j.nn.conf.layers.BaseLayer;
import org.deeplearning4j.nn.conf.layers.BaseOutputLayer;
import org.deeplearning4j.nn.conf.layers.LossLayer;
import org.deeplearning4j.nn.conf.layers.RnnLossLayer;
import org.deeplearning4j.nn.conf.layers.RnnOutputLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.activations.impl.ActivationIdentity;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.IUpdater;
import org.nd4j.linalg.lossfunctions.impl.LossL2;

/** A {@link ComputationGraph} as the Q-function. It has memory where its last layer is a recurrent one. */
final class GraphQ implements QFunction {
    private static final int PROBE_STEPS = 3;
    private static final int MAX_KNOWN = 4096;

    private final ComputationGraph graph;
    private final int features;
    private final int actions;
    private final boolean recurrent;
    private final SplittableRandom dropoutSeeds;
    private final List<IUpdater> updaters = new ArrayList<>();
    /** The values of single observations under the present weights. States repeat, and a call into ND4J is slow. */
    private final Map<FloatBuffer, float[]> known = new HashMap<>();

    GraphQ(ComputationGraphConfiguration design, int features, int actions, long seed) {
        this.features = features;
        this.actions = actions;
        dropoutSeeds = new SplittableRandom(seed);
        ComputationGraphConfiguration own = Configurations.deepCopy(design);
        recurrent = takeOverLoss(own);
        own.setBackpropType(BackpropType.Standard);
        // ND4J takes a seed of 0 to mean the clock.
        own.getDefaultConfiguration().setSeed(seed | 1);
        own.getDefaultConfiguration().setMiniBatch(true);
        graph = new ComputationGraph(own);
        graph.init();
        for (Layer layer : graph.getLayers()) {
            for (String weights : layer.paramTable(true).keySet()) {
                IUpdater updater = layer.getConfig().getUpdaterByParam(weights);
                if (updater != null && updater.hasLearningRate()) {
                    updaters.add(updater);
                }
            }
        }
    }

    /** Gives the last layer a squared error, and tells whether that layer is recurrent. */
    private static boolean takeOverLoss(ComputationGraphConfiguration design) {
        if (design.getNetworkInputs().size() != 1 || design.getNetworkOutputs().size() != 1) {
            throw new BadInputException("a Q-network must have one input and one output");
        }
        GraphVertex end = design.getVertices().get(design.getNetworkOutputs().get(0));
        Object last = end instanceof LayerVertex vertex ? vertex.getLayerConf().getLayer() : end;
        if (last instanceof BaseOutputLayer output) {
            output.setLossFn(new LossL2());
        } else if (last instanceof LossLayer output) {
            output.setLossFn(new LossL2());
        } else if (last instanceof RnnLossLayer output) {
            output.setLossFn(new LossL2());
        } else {
            throw new BadInputException(
                    "a Q-network must end in an OutputLayer, LossLayer, RnnOutputLayer or RnnLossLayer");
        }
        if (!(((BaseLayer) last).getActivationFn() instanceof ActivationIdentity)) {
            throw new BadInputException(
                    "a Q-network's last layer has the activation " + ((BaseLayer) last).getActivationFn()
                            + "; it must be Activation.IDENTITY, since values have no bounds");
        }
        return last instanceof RnnOutputLayer || last instanceof RnnLossLayer;
    }

    /** Refuses a network of the wrong width, or one that would learn from slots that it cannot see when it acts. */
    void check() {
        Batch whole = batch(PROBE_STEPS, 1);
        for (int step = 0; step < PROBE_STEPS; step++) {
            whole.observations().set(step, step % features, 1);
        }
        Matrix expected = whole.values(false);
        Batch single = batch(1, 1);
        for (int step = 0; step < PROBE_STEPS; step++) {
            single.observations().clear();
            single.observations().set(0, step % features, 1);
            Matrix values = single.values(step > 0);
            for (int action = 0; action < actions; action++) {
                float value = values.get(0, action);
                if (Math.abs(value - expected.get(step, action)) > 1e-3 * (1 + Math.abs(value))) {
                    throw new BadInputException("this network gives other values slot by slot than on a whole sequence;"
                            + " a Q-network may remember earlier slots, but not look across the sequence");
                }
            }
        }
    }

    ComputationGraph network() {
        return graph.clone();
    }

    @Override
    public Batch batch(int steps, int batch) {
        return new Rows(steps, batch);
    }

    @Override
    public QFunction copy() {
        var copy = new GraphQ(graph.getConfiguration(), features, actions, dropoutSeeds.nextLong());
        copy.copyFrom(this);
        return copy;
    }

    @Override
    public void copyFrom(QFunction original) {
        graph.params().assign(((GraphQ) original).graph.params());
        known.clear();
    }

    @Override
    public float[] parameters() {
        return graph.params().dup().data().asFloat();
    }

    @Override
    public void setParameters(float[] values) {
        if (values.length != graph.numParams()) {
            throw new BadInputException("this network has " + graph.numParams() + " weights, not " + values.length);
        }
        graph.params().assign(Nd4j.create(values, graph.params().shape(), 'c'));
        known.clear();
    }

    private final class Rows implements Batch {
        private final int steps;
        private final Matrix observations;
        private final Matrix values;
        private final Matrix gradient;
        private Map<String, Map<String, INDArray>> memory = Map.of();

        Rows(int steps, int batch) {
            this.steps = steps;
            observations = new Matrix(steps * batch, features);
            values = new Matrix(steps * batch, actions);
            gradient = new Matrix(steps * batch, actions);
        }

        @Override
        public Matrix observations() {
            return observations;
        }

        @Override
        public Matrix values(boolean carry) {
            float[] input = flat(features, observations::get);
            if (known.size() == MAX_KNOWN) {
                known.clear();
            }
            float[] output = !recurrent && observations.rows() == 1
                    ? known.computeIfAbsent(FloatBuffer.wrap(input), unseen -> forward(input, false))
                    : forward(input, carry);
            values.useRows(observations.rows());
            for (int at = 0; at < values.rows() * actions; at++) {
                values.set(at / actions, at % actions, output[at]);
            }
            return values;
        }

        private float[] forward(float[] rows, boolean carry) {
            INDArray input = shaped(rows);
            INDArray output = recurrent && (carry || steps == 1) ? goOn(input, carry) : graph.outputSingle(input);
            if (output.size(1) != actions) {
                throw new BadInputException("this network has " + output.size(1) + " outputs; it must have " + actions
                        + ", one per action");
            }
            return (recurrent ? output.permute(2, 0, 1) : output)
                    .dup('c')
                    .data()
                    .asFloat();
        }

        /** Each batch keeps its own memory, as several may share the graph. */
        private INDArray goOn(INDArray input, boolean carry) {
            graph.rnnClearPreviousState();
            graph.rnnSetPreviousStates(carry ? memory : Map.of());
            INDArray output = graph.rnnTimeStep(input)[0];
            memory = graph.rnnGetPreviousStates();
            return output;
        }

        @Override
        public Matrix gradient() {
            return gradient;
        }

        @Override
        public void descend(float rate) {
            if (recurrent && steps == 1) {
                throw new BadInputException("a recurrent network learns from sequences; use drqn, not dqn");
            }
            // The mean over n examples of (y − label)² has the wanted gradient g where label = y − g·n/2.
            int examples = recurrent ? observations.rows() / steps : observations.rows();
            float half = examples / 2f;
            float[] labels = flat(actions, (row, action) -> values.get(row, action) - half * gradient.get(row, action));
            updaters.forEach(updater -> updater.setLrAndSchedule(rate, null));
            Nd4j.getRandom().setSeed(dropoutSeeds.nextLong() | 1);
            graph.fit(new INDArray[] {shaped(flat(features, observations::get))}, new INDArray[] {shaped(labels)});
            known.clear();
        }

        private float[] flat(int columns, Cells cells) {
            float[] flat = new float[observations.rows() * columns];
            for (int at = 0; at < flat.length; at++) {
                flat[at] = cells.get(at / columns, at % columns);
            }
            return flat;
        }

        /** As [row, column], or [item, column, step] for a recurrent network. */
        private INDArray shaped(float[] flat) {
            int rows = observations.rows();
            int columns = flat.length / rows;
            return recurrent
                    ? Nd4j.create(flat, new long[] {steps, rows / steps, columns}, 'c')
                            .permute(1, 2, 0)
                            .dup('f')
                    : Nd4j.create(flat, new long[] {rows, columns}, 'c');
        }
    }

    private interface Cells {
        float get(int row, int column);
    }
}
