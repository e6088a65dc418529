package fallow.power;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.SlottedScenario;
import fallow.experiment.Method;
import fallow.input.Default;
import fallow.input.Require;
import fallow.learn.AgentCost;
import fallow.learn.Strategy;
import fallow.world.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The weighted minimum mean square error algorithm (Shi, Razaviyayn, Luo and He 2011). It is central, knows every gain,
 * and may set any power up to the top one.
 *
 * @param delaySlots how old its gains are. Early in an episode they are at most as old as the episode's first slot
 */
public record Wmmse(@Default("0") int delaySlots) implements Strategy {
    public Wmmse {
        Require.between("delaySlots", delaySlots, 0, 100);
    }

    @Override
    public String name() {
        return "wmmse";
    }

    /** The first of its links to act has all powers worked out. */
    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        Environment environment = users.get(0).simulator(Environment.class);
        Gains sample = drop(environment).coming;
        var solver = new WmmseSolver(sample.cells(), sample.links());
        List<Gains> newestFirst = Stream.generate(() -> Gains.blank(sample.cells(), sample.links()))
                .limit(delaySlots + 1L)
                .collect(Collectors.toCollection(ArrayList::new));
        int leader = users.get(0).user();
        var agent = new Agent<>() {
            @Override
            public void startEpisode(LocalView first) {
                if (first.user() == leader) {
                    newestFirst.forEach(gains -> gains.copyFrom(drop(environment).last.gains));
                }
            }

            @Override
            public int act(LocalView seen) {
                Drop drop = drop(environment);
                if (seen.user() == leader) {
                    Collections.rotate(newestFirst, 1);
                    newestFirst.get(0).copyFrom(drop.coming);
                    solver.solve(newestFirst.get(delaySlots));
                }
                drop.setPowers[seen.user()] = solver.powers[seen.user()];
                return PowerControl.ACTIONS - 1;
            }
        };
        return Collections.nCopies(users.size(), agent);
    }

    private static Drop drop(Environment environment) {
        return (Drop) World.episodeOf(environment);
    }

    @Override
    public AgentCost cost(AgentContext user) {
        return new AgentCost(0, 0.02, "");
    }

    @Override
    public Class<PowerControl> system() {
        return PowerControl.class;
    }

    @Override
    public boolean trains() {
        return false;
    }

    @Override
    public Optional<Method<SlottedScenario>> floor() {
        return Optional.empty();
    }
}
