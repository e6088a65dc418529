package fallow.python;

import fallow.env.Environment;
import fallow.env.Loop;
import fallow.env.Schedule;
import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;

/** One seed's run, which Python steps and sees as episodes. The world and the other users' learning outlast them. */
final class Copy {
    final Journal journal;

    private final Exchange exchange;
    private final int firstRow;
    private final int guests;
    private final int stepLimit;
    private final Loop loop;
    private final Environment environment;
    private int firstSlot;
    private boolean resting;

    Copy(Game game, Journal journal, Budget budget, int stepLimit, Exchange exchange, int firstRow) {
        this.journal = journal;
        this.exchange = exchange;
        this.firstRow = firstRow;
        this.stepLimit = stepLimit;
        guests = game.guests();
        loop = game.with(new Guests(exchange, firstRow, unused -> !resting))
                .start(game.scenario, new RunContext(journal.seed, budget, Progress.NONE));
        environment = loop.environment();
        show(false);
    }

    /** An episode of the system's own is first played to its end, since the other users' agents count on whole ones. */
    void nextEpisode() {
        journal.addNextEpisode();
        int episodeSlots = environment.schedule().episodeSlots();
        if (episodeSlots != Schedule.ENDLESS && environment.slot() > firstSlot) {
            resting = true;
            while (!environment.ended()) {
                loop.step();
            }
            resting = false;
            loop.startEpisode();
        }
        firstSlot = environment.slot();
        show(false);
    }

    void step() {
        if (environment.ended()) {
            throw new BadInputException("the episode has ended; call reset() first");
        } else if (environment.slot() >= Budget.MAX_SLOTS) {
            throw new BadInputException("a run has at most " + Budget.MAX_SLOTS + " slots; call reset() with a seed");
        }
        loop.step();
        journal.addSlot(exchange, firstRow, guests);
        show(true);
    }

    /** Plays what another copy's {@link Journal} gave. */
    void replay(int[] actions, double[] amounts) {
        int nextAction = 0;
        int nextAmount = 0;
        while (nextAction < actions.length) {
            if (actions[nextAction] == Journal.NEXT_EPISODE) {
                nextAction++;
                nextEpisode();
                continue;
            }
            for (int row = firstRow; row < firstRow + guests; row++) {
                exchange.actions.put(row, actions[nextAction++]);
                exchange.amounts.put(row, amounts.length == 0 ? 0 : amounts[nextAmount++]);
            }
            step();
        }
    }

    boolean over() {
        return environment.ended() || environment.slot() - firstSlot >= stepLimit;
    }

    void close() {
        loop.close();
    }

    private void show(boolean stepped) {
        boolean finished = environment.finished();
        for (int user = 0; user < guests; user++) {
            exchange.show(firstRow + user, environment, user);
            exchange.showOutcome(
                    firstRow + user, stepped ? environment.reward(user) : 0, finished, !finished && over());
        }
    }
}
