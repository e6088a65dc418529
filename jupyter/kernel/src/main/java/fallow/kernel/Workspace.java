package fallow.kernel;

import fallow.notebook.NotebookHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** All that a notebook's cells leave behind in the kernel, and that {@code %reset} replaces. */
record Workspace(NotebookHost host, Shell shell, Imports imports, Cells cells, Help help) {
    static Workspace empty(Path build, NotebookHost.Screen screen) throws IOException {
        var shell = new Shell();
        Path list = Path.of(System.getProperty("fallow.home"), "jupyter", "imports.txt");
        var imports = new Imports(shell, Files.readAllLines(list), new PublicTypes(build.resolve("jars")));
        return new Workspace(
                new NotebookHost(screen, System.getenv()),
                shell,
                imports,
                new Cells(shell, imports),
                new Help(shell.analysis(), build.resolve("sources.jar")));
    }
}
