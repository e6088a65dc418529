package fallow.hetnet;

/** A central method at work on one deployment. */
@FunctionalInterface
public interface Controller {
    /** Makes the users' requests for the next slot. */
    void request(Downlink downlink);
}
