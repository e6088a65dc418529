package fallow.sharing;

import fallow.radio.Position;
import java.util.random.RandomGenerator;

/** A secondary user: a transmitter and its receiver. */
public record Link(Position tx, Position rx) {
    public Link(double txX, double txY, double rxX, double rxY) {
        this(new Position(txX, txY), new Position(rxX, rxY));
    }

    /** A transmitter uniform in [40, 110]² m, and a receiver 20–40 m from it in any direction. */
    static Link draw(RandomGenerator random) {
        var tx = new Position(40 + 70 * random.nextDouble(), 40 + 70 * random.nextDouble());
        return new Link(tx, tx.moved(20 + 20 * random.nextDouble(), 2 * Math.PI * random.nextDouble()));
    }
}
