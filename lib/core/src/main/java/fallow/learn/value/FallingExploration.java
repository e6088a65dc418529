package fallow.learn.value;

/**
 * The usual exploration. It is ε-greedy, with ε falling from 1. Or, with a temperature, it is a softmax that cools to 0.
 *
 * @param finalEpsilon the probability of a random action after that
 */
record FallingExploration(double temperature, double finalEpsilon) implements Exploration {
    @Override
    public int choose(Choice choice) {
        double left = choice.left();
        if (temperature > 0 && left > 0) {
            return choice.softmax(temperature * left * left);
        }
        return choice.random().nextDouble() < Math.max(left, finalEpsilon) ? choice.anyAction() : choice.best();
    }
}
