package fallow;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use those in the rows above its own. */
    private static final List<List<String>> ROWS = List.of(
            List.of("input"),
            List.of("nn", "math"),
            List.of("radio"),
            List.of("experiment"),
            List.of("plot"),
            List.of("env"),
            List.of("learn"),
            List.of("world", "measurement"),
            List.of("sharing", "sensing", "modulation", "access", "hetnet", "power"),
            List.of("dl4j"),
            List.of("paper", "export"),
            List.of("notebook", "cli", "python"));

    private static final List<String> MODULES = List.of("core", "networks", "signals", "dl4j", "workbench");
    private static final Path HOME = Path.of(System.getProperty("fallow.home"));

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(place -> !place.contains("-tests.jar") && !place.contains("/test/fallow/"))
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

    /** The module whose folder has the type's source. */
    private static String module(JavaClass type) {
        String file = type.getPackageName().replace('.', '/') + "/"
                + type.getSource().orElseThrow().getFileName().orElseThrow();
        return MODULES.stream()
                .filter(module -> Files.exists(HOME.resolve("lib/" + module + "/src/main/java/" + file)))
                .findFirst()
                .orElseThrow(() -> new AssertionError(file + " is in no module"));
    }

    private static boolean isOpen(HasModifiers member) {
        return member.getModifiers().contains(JavaModifier.PUBLIC)
                || member.getModifiers().contains(JavaModifier.PROTECTED);
    }

    /** The compiler sees to this only where the packages differ, and {@code measurement} is in two modules. */
    @Test
    void aModuleUsesOnlyWhatIsPublicInAnother() {
        Map<JavaClass, String> modules = LIBRARY.stream()
                .filter(type -> !type.getSimpleName().equals("package-info"))
                .collect(Collectors.toMap(type -> type, ArchitectureTest::module));
        assertThat(modules.values()).containsAll(MODULES);
        modules.forEach((user, own) -> {
            Predicate<JavaClass> isForeign = type ->
                    !modules.getOrDefault(type.getBaseComponentType(), own).equals(own);
            assertThat(user.getDirectDependenciesFromSelf())
                    .filteredOn(use -> isForeign.test(use.getTargetClass()))
                    .allMatch(use -> isOpen(use.getTargetClass().getBaseComponentType()), "is to a public type");
            assertThat(user.getAccessesFromSelf())
                    .filteredOn(use -> isForeign.test(use.getTargetOwner()))
                    .allMatch(
                            use -> use.getTarget().resolveMember().stream().allMatch(ArchitectureTest::isOpen),
                            "is to a public member");
        });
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
