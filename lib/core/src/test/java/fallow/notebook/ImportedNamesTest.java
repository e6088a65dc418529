package fallow.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Modifier;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A notebook imports whole packages, so a name that two of them have cannot be typed in a cell. */
class ImportedNamesTest {
    private static final List<String> ALSO_IMPORTED = List.of(
            "java.lang",
            "java.io",
            "java.math",
            "java.net",
            "java.nio.file",
            "java.util",
            "java.util.concurrent",
            "java.util.prefs",
            "java.util.regex",
            "java.util.stream",
            "tech.tablesaw.api");

    @Test
    void everyPublicNameIsUnambiguous() {
        List<String> names = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("fallow").stream()
                        .filter(type ->
                                type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(type -> type.getPackageName().matches("fallow\\.(?!cli|nn)\\w+"))
                        .map(JavaClass::getSimpleName)
                        .toList();
        assertThat(names)
                .doesNotHaveDuplicates()
                .filteredOn(name -> ALSO_IMPORTED.stream().anyMatch(other -> isPublicClass(other + "." + name)))
                .isEmpty();
    }

    private static boolean isPublicClass(String name) {
        try {
            return Modifier.isPublic(Class.forName(name).getModifiers());
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
