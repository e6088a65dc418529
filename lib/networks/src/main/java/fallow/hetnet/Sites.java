package fallow.hetnet;

import fallow.experiment.RunContext;
import fallow.input.Default;
import fallow.radio.Position;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Where the stations and users stand. */
public record Sites(
        @Default("[]") List<Position> macroAt,
        @Default("[]") List<Position> picoAt,
        @Default("[]") List<Position> femtoAt,
        List<Position> usersAt) {
    public Sites {
        macroAt = List.copyOf(macroAt);
        picoAt = List.copyOf(picoAt);
        femtoAt = List.copyOf(femtoAt);
        usersAt = List.copyOf(usersAt);
    }

    /**
     * Macros in a row, picos evenly on a ring around each, and femtos and users uniformly over the macro cells. Each
     * user and femto has its own stream, so adding one moves no other.
     */
    static Sites drawn(Hetnet net, RunContext run) {
        List<Position> macros = IntStream.range(0, net.macro())
                .mapToObj(i -> new Position(i * net.macroSpacingMetres(), 0))
                .toList();
        double radius = net.macroTier().radiusMetres();
        return new Sites(
                macros,
                IntStream.range(0, net.pico())
                        .mapToObj(i -> onRing(net, macros, i))
                        .toList(),
                IntStream.range(0, net.femto())
                        .mapToObj(i -> within(macros, radius, run.random("femto position", i)))
                        .toList(),
                IntStream.range(0, net.users())
                        .mapToObj(i -> within(macros, radius, run.random("user position", i)))
                        .toList());
    }

    private static Position onRing(Hetnet net, List<Position> macros, int pico) {
        int macro = pico % macros.size();
        int place = pico / macros.size();
        int places = (net.pico() - macro + macros.size() - 1) / macros.size();
        return macros.get(macro).moved(net.picoRingMetres(), 2 * Math.PI * (place + 0.5) / places);
    }

    private static Position within(List<Position> centres, double radiusMetres, RandomGenerator random) {
        while (true) {
            Position centre = centres.get(random.nextInt(centres.size()));
            Position point =
                    centre.moved(radiusMetres * Math.sqrt(random.nextDouble()), 2 * Math.PI * random.nextDouble());
            // Where cells overlap, only the first one's draws count, or the overlap would be twice as crowded.
            if (centres.stream()
                    .filter(each -> each.metresTo(point) <= radiusMetres)
                    .findFirst()
                    .filter(centre::equals)
                    .isPresent()) {
                return point;
            }
        }
    }
}
