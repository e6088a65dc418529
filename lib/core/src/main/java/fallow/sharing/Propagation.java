package fallow.sharing;

import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.Require;
import fallow.radio.Fading;
import fallow.radio.PathLoss;
import java.util.Optional;

/**
 * What lies between each transmitter and each receiver.
 *
 * @param wallsDb a further loss on every path
 * @param shadowing whether each path has the model's log-normal shadowing, drawn once per seed
 * @param fading drawn for each path in each slot, and the same on all channels
 * @param kFactor the direct over the scattered power, not in dB, under Rician fading
 */
public record Propagation(
        @Default("b1-near") PathLoss pathLoss,
        @Default("0") double wallsDb,
        @Default("false") boolean shadowing,
        @Default("none") Fading fading,
        @Default("4") double kFactor)
        implements Conditional {
    public Propagation {
        Require.between("wallsDb", wallsDb, 0, 300);
        Require.between("kFactor", kFactor, 0, 1000);
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        return Optional.of("fading is rician").filter(need -> path.equals("kFactor") && fading != Fading.RICIAN);
    }
}
