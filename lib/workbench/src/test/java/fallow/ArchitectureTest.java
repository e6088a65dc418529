package fallow;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use those in the rows above its own. */
    private static final List<List<String>> ROWS = List.of(
            List.of("input"),
            List.of("nn"),
            List.of("radio"),
            List.of("experiment"),
            List.of("plot"),
            List.of("env"),
            List.of("learn"),
            List.of("measurement"),
            List.of("sharing", "sensing", "modulation", "access", "hetnet"),
            List.of("dl4j"),
            List.of("paper"),
            List.of("notebook", "cli", "python"));

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("fallow");

    private static String part(JavaClass type) {
        return type.getPackageName().replaceFirst("^fallow\\.([^.]+).*", "$1");
    }

    private static int row(JavaClass type) {
        return IntStream.range(0, ROWS.size())
                .filter(row -> ROWS.get(row).contains(part(type)))
                .findFirst()
                .orElseThrow(() -> new AssertionError(type.getPackageName() + " has no row"));
    }

    @Test
    void importsGoOneWay() {
        assertThat(LIBRARY.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> use.getTargetClass().getPackageName().startsWith("fallow."))
                .isNotEmpty()
                .filteredOn(use -> !part(use.getOriginClass()).equals(part(use.getTargetClass())))
                .filteredOn(use -> row(use.getTargetClass()) >= row(use.getOriginClass()))
                .isEmpty();
    }

    @Test
    void thePartsOfMeasurementHaveNoCycle() {
        slices().matching("fallow.(**)")
                .should()
                .beFreeOfCycles()
                .check(LIBRARY.that(resideInAPackage("fallow.measurement..")));
    }

    @Test
    void onlyOnePackageLoadsNd4j() {
        noClasses()
                .that()
                .resideOutsideOfPackage("fallow.dl4j")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.nd4j..", "org.deeplearning4j..")
                .check(LIBRARY);
    }
}
