package fallow.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No kernel starts while its list of imports names a type that is gone. */
class ImportListTest {
    private static final Path LIST = Path.of(System.getProperty("fallow.home"), "jupyter", "imports.txt");

    @Test
    void everyListedTypeIsPublicAndHasANameOfItsOwn() throws IOException, ClassNotFoundException {
        List<String> names = new ArrayList<>();
        for (String line : Files.readAllLines(LIST)) {
            List<String> words = List.of(line.split(":? +", -1));
            String owner = words.get(0) + (words.get(0).matches(".*\\.[A-Z]\\w*") ? "$" : ".");
            for (String name : words.subList(1, words.size())) {
                if (!line.startsWith("#") && Character.isUpperCase(name.charAt(0))) {
                    Class<?> type =
                            Class.forName(owner + name, false, getClass().getClassLoader());
                    assertThat(Modifier.isPublic(type.getModifiers())).as(name).isTrue();
                    names.add(name);
                }
            }
        }
        assertThat(names).contains("Band", "One", "List").doesNotHaveDuplicates();
    }
}
