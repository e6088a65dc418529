package fallow.env;

/** What the view of a system with {@link Spaces.Trait#CREDITS} shows of its channels. */
public interface CreditView {
    /** What a channel can save up, which bounds a burst of hits. */
    int MOST_CREDIT = 10;

    int IDLE = 0;
    int BUSY = 1;
    int UNSENSED = 2;

    int channels();

    /** The channel that an action sends on, or −1. */
    int channelOf(int action);

    /** What the user made of the channel in the last slot: {@link #IDLE}, {@link #BUSY} or {@link #UNSENSED}. */
    int sensed(int channel);

    /** How many hits the channel's owner can still take for now. Below 1, the channel is closed. */
    double credit(int channel);
}
