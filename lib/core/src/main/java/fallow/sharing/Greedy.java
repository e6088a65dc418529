package fallow.sharing;

/** The channel most likely to be idle next, at top power, by the true transition matrices or by counted ones. */
final class Greedy implements Policy {
    private final int level;
    private final double onIdle;
    private final double onBusy;
    private final boolean alwaysSends;
    private Forecast forecast;

    Greedy(Seat seat, Forecast forecast) {
        this.forecast = forecast;
        World world = seat.world;
        int user = seat.user();
        level = world.payoffs.topLevel();
        onIdle = world.payoffs.alone(user, level);
        onBusy = world.payoffs.of(true, world.powersMw[level] * world.gains[user][user], level);
        alwaysSends = world.band.reward() instanceof Reward.Threshold;
    }

    static Policy counting(Seat seat) {
        RunningCounts counts = seat.world.runningCounts(seat.user());
        var greedy = new Greedy(seat, counts.forecast);
        return new Policy() {
            @Override
            public int act(Observation seen) {
                watch(seen);
                greedy.forecast = counts.forecast;
                return greedy.act(seen);
            }

            @Override
            public void watch(Observation seen) {
                counts.see(seen);
            }
        };
    }

    @Override
    public int act(Observation seen) {
        int best = forecast.ranked[forecast.nextSensed(seen.sensed, 0)];
        double idle = forecast.idleNext(best);
        boolean sends = alwaysSends || idle * onIdle + (1 - idle) * onBusy > 0;
        return sends ? seen.send(Forecast.channel(best), level) : Observation.SILENT;
    }
}
