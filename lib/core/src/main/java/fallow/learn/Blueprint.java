package fallow.learn;

import fallow.env.SlottedScenario.Meaning;
import fallow.env.Spaces;
import fallow.input.BadInputException;
import fallow.nn.Network;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that one trained agent computes in a slot, so that it can be rebuilt outside Java.
 *
 * @param histories each in turn takes the place of the state in the observation. The last gives the inputs
 * @param turns if above 0, so many further inputs follow, with a 1 at the slot's number modulo this
 * @param amount the network that gives the amount, from −1 for the least to 1 for the most. Cut to that range, it is
 *     the last input of {@code scores}
 * @param scores the network that scores the actions
 * @param temperature 0 to take the best action, or else to draw one with probability ∝ exp(score / temperature)
 * @param backsOff whether a {@link BackOff} narrows its choice
 */
public record Blueprint(
        List<History.Layout> histories,
        int turns,
        Optional<Network> amount,
        Network scores,
        double temperature,
        boolean backsOff) {

    /** A learner that can say what its trained agents compute. */
    public interface Source {
        /** Of one of so many users. It is empty where that runs anything but Fallow's own networks. */
        Optional<Blueprint> blueprint(Spaces spaces, int users, float[] parameters);
    }

    /**
     * What an agent meets.
     *
     * @param meaning empty in files before version 3
     * @param masked whether the system closed any action in training
     * @param shared whether all users run this agent
     */
    public record Setting(Spaces spaces, Optional<Meaning> meaning, boolean masked, boolean shared) {}

    static Blueprint of(Strategy method, int user, int users, Spaces spaces, float[] parameters) {
        if (method instanceof Mix mix) {
            return of(mix.member(user), user, users, spaces, parameters);
        } else if (method instanceof TrainedAgents trained) {
            return of(trained.method, user, users, spaces, parameters);
        } else if (method instanceof Shown shown && shown.inputs().create(spaces) instanceof History history) {
            return of(shown.inner(), user, users, shown.replaced(spaces), parameters)
                    .after(history);
        } else if (method instanceof BackOff aided) {
            return of(aided.inner(), user, users, spaces, parameters).backingOff();
        } else if (method instanceof Wrapper wrapper) {
            if (wrapper.onlyDescribes() || wrapper instanceof Rewarded || wrapper instanceof ClashPenalty) {
                return of(wrapper.inner(), user, users, spaces, parameters);
            }
            throw new BadInputException(method.name() + " has inputs or a wrapper of your own code");
        }
        return (method instanceof Source source
                        ? source.blueprint(spaces, users, parameters)
                        : Optional.<Blueprint>empty())
                .orElseThrow(() -> new BadInputException(
                        method.name() + " runs none of Fallow's own networks, as dqn, drqn and ppo do"));
    }

    private Blueprint after(History first) {
        return new Blueprint(
                Stream.concat(Stream.of(first.layout()), histories.stream()).toList(),
                turns,
                amount,
                scores,
                temperature,
                backsOff);
    }

    private Blueprint backingOff() {
        return new Blueprint(histories, turns, amount, scores, temperature, true);
    }
}
