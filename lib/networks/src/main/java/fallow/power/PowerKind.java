package fallow.power;

import fallow.learn.SlottedKind;
import fallow.learn.Strategy;
import java.util.List;
import java.util.stream.Stream;

/** The kind {@code power-control}. */
public record PowerKind() implements SlottedKind<PowerControl> {
    @Override
    public String name() {
        return "power-control";
    }

    @Override
    public Class<PowerControl> scenarioType() {
        return PowerControl.class;
    }

    @Override
    public List<String> metrics() {
        return Stream.concat(PowerControl.COLUMNS.stream(), Stream.of("updates"))
                .toList();
    }

    @Override
    public List<Strategy> ownMethods() {
        return List.of(PowerControl.fullPower(), PowerControl.wmmse());
    }
}
