package fallow.hetnet;

import fallow.experiment.RunContext;
import java.util.List;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Each user joins its strongest station, which deals out its channels at random in every slot until none is free. */
record MaxRsrp() implements Association {
    @Override
    public String name() {
        return "max-rsrp";
    }

    @Override
    public Controller prepare(Downlink downlink, RunContext run) {
        return controller(downlink.deployment(), run.random("max-rsrp"));
    }

    static Controller controller(Deployment deployment, RandomGenerator random) {
        List<int[]> cells = IntStream.range(0, deployment.users().size())
                .boxed()
                .collect(Collectors.groupingBy(
                        user -> deployment.covering(user).get(0), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(users -> users.stream().mapToInt(user -> user).toArray())
                .toList();
        int[] channels = IntStream.range(0, deployment.net().channels()).toArray();
        return downlink -> {
            for (int[] users : cells) {
                int station = deployment.covering(users[0]).get(0);
                for (int i = 0; i < Math.min(users.length, channels.length); i++) {
                    ArrayUtils.swap(users, i, random.nextInt(i, users.length));
                    ArrayUtils.swap(channels, i, random.nextInt(i, channels.length));
                    downlink.ask(users[i], station, channels[i]);
                }
            }
        };
    }
}
