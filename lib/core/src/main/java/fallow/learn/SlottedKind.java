package fallow.learn;

import fallow.env.SlottedScenario;
import fallow.experiment.Kind;
import java.util.List;
import java.util.stream.Stream;

/** A system whose users act slot by slot. Beside its own methods it has all {@link Learners}, and mixes of them. */
public interface SlottedKind<S extends SlottedScenario> extends Kind<S> {
    /** The methods of this system alone. None has a learner's name, since a name stands for one method. */
    List<Strategy> ownMethods();

    @Override
    default List<Strategy> methods() {
        return ownMethodsFirst().toList();
    }

    /** Names joined by {@code +} make a {@link Learners#mix}. An exact name is found without making every learner. */
    @Override
    default Strategy method(String name) {
        Strategy[] perUser = Stream.of(name.split("\\+", -1))
                .map(each -> ownMethodsFirst()
                        .filter(method -> method.name().equals(each))
                        .findFirst()
                        .orElseGet(() -> (Strategy) Kind.super.method(each)))
                .toArray(Strategy[]::new);
        return perUser.length == 1 ? perUser[0] : Learners.mix(perUser);
    }

    private Stream<Strategy> ownMethodsFirst() {
        return Stream.concat(ownMethods().stream(), Learners.all());
    }
}
