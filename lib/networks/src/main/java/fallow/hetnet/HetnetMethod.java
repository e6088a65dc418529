package fallow.hetnet;

import fallow.learn.Strategy;

/** A method of the three-tier network alone: a central {@link Association}, or a {@link Decentralised} one. */
public interface HetnetMethod extends Strategy {
    @Override
    default Class<Hetnet> system() {
        return Hetnet.class;
    }

    /** See {@link HetnetSnapshot#of}. */
    default HetnetSnapshot snapshot(Hetnet net, long seed) {
        return HetnetSnapshot.of(net, this, seed);
    }
}
