package fallow.learn.value;

import fallow.nn.Dense;
import fallow.nn.Dueling;
import fallow.nn.Layer;
import fallow.nn.Matrix;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import fallow.nn.Pass;
import java.util.ArrayList;
import java.util.List;

/** A {@link Network} as the Q-function. */
public final class NetworkQ implements QFunction {
    private final Network network;
    private final Optimizer optimizer;
    private final Optimizer.Descent descent;

    public NetworkQ(Network network, Optimizer optimizer) {
        this.network = network;
        this.optimizer = optimizer;
        descent = optimizer.on(network);
    }

    /** The hidden layers, followed by a linear or dueling head with one output per action. */
    public static List<Layer> withHead(List<? extends Layer> hidden, int actions, boolean dueling) {
        List<Layer> layers = new ArrayList<>(hidden);
        layers.addAll(dueling ? List.of(Dense.linear(actions + 1), new Dueling()) : List.of(Dense.linear(actions)));
        return layers;
    }

    public Network network() {
        return network;
    }

    @Override
    public Batch batch(int steps, int batch) {
        Pass pass = network.pass(steps, batch);
        return new Batch() {
            @Override
            public Matrix observations() {
                return pass.input();
            }

            @Override
            public Matrix values(boolean carry) {
                return pass.forward(carry);
            }

            @Override
            public Matrix someValues(int[] rowOf) {
                return pass.forwardSome(rowOf);
            }

            @Override
            public void remember(boolean carry) {
                pass.remember(carry);
            }

            @Override
            public Matrix gradient() {
                return pass.outputGradient();
            }

            @Override
            public void descend(float rate) {
                pass.backward();
                descent.step(rate);
            }
        };
    }

    @Override
    public QFunction copy() {
        return new NetworkQ(network.copy(), optimizer);
    }

    @Override
    public void copyFrom(QFunction original) {
        network.copyFrom(((NetworkQ) original).network);
    }

    @Override
    public float[] parameters() {
        return network.parameters();
    }

    @Override
    public void setParameters(float[] values) {
        network.setParameters(values);
    }
}
