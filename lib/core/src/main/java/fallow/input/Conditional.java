package fallow.input;

import java.util.Optional;

/** A record with settings that count only under some values of its others. A sweep refuses those that never count. */
public interface Conditional {
    /**
     * What a setting needs before it can have an effect, such as "fading is rician". Empty if it can have one now.
     *
     * @param path from this record, as in {@code kFactor} or {@code picoTier.powerDbm}
     */
    Optional<String> unusedUnless(String path);
}
