package fallow.hetnet;

import fallow.radio.Position;

/**
 * A base station.
 *
 * @param tierName {@code macro}, {@code pico} or {@code femto}
 */
public record Station(String tierName, Tier tier, Position position) {
    public boolean covers(Position user) {
        return position.metresTo(user) <= tier.radiusMetres();
    }

    public double receivedDbm(Position user) {
        return tier.receivedDbm(position.metresTo(user));
    }
}
