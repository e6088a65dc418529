package fallow.sharing;

import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.List;

/** Different methods in one band, one for each user. */
record Mix(String name, List<SharingMethod> members) implements SharingMethod {
    Mix {
        members = Require.entries("the list of methods in a mix", members, Band.MAX_USERS);
    }

    @Override
    public Policy policy(Seat seat) {
        return members.get(seat.user()).policy(seat);
    }

    @Override
    public void check(Band band, Budget budget) {
        if (members.size() != band.userCount()) {
            throw new BadInputException(name + " has " + members.size() + " methods; it needs one for each of "
                    + band.userCount() + " users");
        }
        members.forEach(member -> member.check(band, budget));
    }

    @Override
    public double estimatedSeconds(Band band, Budget budget) {
        return members.stream()
                .mapToDouble(member -> member.estimatedSeconds(band, budget) / members.size())
                .sum();
    }

    @Override
    public Footprint footprint(Band band, Budget budget) {
        double bytes = members.stream()
                .mapToDouble(member -> member.footprint(band, budget).bytes() / members.size())
                .sum();
        return new Footprint(bytes, "the sizes of its learners");
    }
}
