package fallow.bench;

import fallow.nn.KernelBenchmarks;
import java.util.LinkedHashMap;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The kernels under JMH, as shares of what one core can do at all. */
final class KernelSuite implements Suite {
    @Override
    public String name() {
        return "kernels";
    }

    @Override
    public void run(Bench bench) {
        Map<String, Double> nanos = new LinkedHashMap<>();
        try {
            var options = new OptionsBuilder()
                    .include(KernelBenchmarks.class.getName())
                    .verbosity(VerboseMode.SILENT);
            for (RunResult result : new Runner(options.build()).run()) {
                nanos.put(
                        result.getPrimaryResult().getLabel(),
                        result.getPrimaryResult().getScore());
            }
        } catch (RunnerException fault) {
            throw new IllegalStateException(fault);
        }
        double peak = KernelBenchmarks.WORK.get(0).flop() / nanos.getOrDefault("peak", Double.NaN);
        bench.table("Kernels on one core", "Kernel", "µs", "GFLOP/s", "Share of peak (%)");
        for (KernelBenchmarks.Work work : KernelBenchmarks.WORK) {
            double time = nanos.getOrDefault(work.benchmark(), Double.NaN);
            bench.row(work.description(), time / 1e3, work.flop() / time, 100 * work.flop() / time / peak);
        }
    }
}
