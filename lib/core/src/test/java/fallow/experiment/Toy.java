package fallow.experiment;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import fallow.input.Default;
import fallow.input.Require;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A scenario with one component of each sort that the real ones have. */
public record Toy(
        double rate,
        List<Arm> arms,
        @Default("3") int pulls,
        @Default("[1]") List<Double> powersMw,
        @Default("none") Fading fading,
        @Default("{\"type\": \"plain\"}") Payoff payoff,
        Optional<Double> limitDb,
        Optional<Path> trace)
        implements Scenario {
    public static final Toy USUAL = new Toy(
            0.5,
            List.of(new Arm(0.25), new Arm(0.75)),
            3,
            List.of(1.0),
            Fading.NONE,
            new Plain(),
            Optional.empty(),
            Optional.empty());

    public enum Fading {
        NONE,
        SLOW_RAYLEIGH
    }

    public record Arm(double chance) {
        public Arm {
            Require.probability("chance", chance);
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Plain.class, name = "plain"),
        @JsonSubTypes.Type(value = Scaled.class, name = "scaled")
    })
    public interface Payoff extends Serializable {
        double of(double gain);
    }

    public record Plain() implements Payoff {
        @Override
        public double of(double gain) {
            return gain;
        }
    }

    public record Scaled(@Default("2") double factor) implements Payoff {
        public Scaled {
            Require.positive("factor", factor, 100);
        }

        @Override
        public double of(double gain) {
            return factor * gain;
        }
    }

    public Toy {
        Require.probability("rate", rate);
        Require.between("pulls", pulls, 1, 1000);
        arms = Require.entries("arms", arms, 1000);
        powersMw = Require.entries("powersMw", powersMw, 8);
        powersMw.forEach(power -> Require.positive("powersMw", power, 1000));
        limitDb.ifPresent(limit -> Require.between("limitDb", limit, -100, 100));
    }

    @Override
    public Kind<Toy> kind() {
        return new ToyKind();
    }

    @Override
    public Outcome reference(RunContext run) {
        return new Outcome(Map.of("optimum", 2.0));
    }
}
