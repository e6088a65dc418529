package fallow.cli;

import fallow.experiment.Provenance;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.nn.WarmUp;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The commands that {@code ./fallow} hands over to Java. */
@Command(
        name = "fallow",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        abbreviateSynopsis = true,
        scope = ScopeType.INHERIT)
public final class Main {
    private static final int NOT_WRITTEN = 1;
    private static final int BAD_INPUT = 2;
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            ResultsCommand.class,
            InspectCommand.class,
            ClassifyCommand.class,
            TrainCommand.class,
            ExportCommand.class,
            ExampleCommand.class);

    private Main() {}

    public static void main(String[] arguments) {
        if (arguments.length > 0 && arguments[0].equals("run")) {
            WarmUp.start();
        }
        var out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        var err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        TerminalHost.installIfTerminal(err);
        System.exit(execute(out, err, arguments));
    }

    /** Runs a command and gives its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        // picocli is slow to read a command's options, so where one is named it gets no other.
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        var line = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return execute(line, out, err, arguments);
    }

    /** The same for any picocli command, such as the cluster's. */
    public static int execute(CommandLine command, PrintWriter out, PrintWriter err, String... arguments) {
        int status;
        try {
            status = command.setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .registerConverter(Path.class, typed -> FileAccess.expanded(Path.of(typed)))
                    .setParameterExceptionHandler((fault, unused) -> refuse(err, fault.getMessage() + hint(fault)))
                    .setExecutionExceptionHandler((fault, failed, parsed) -> {
                        // A cluster wraps a task's refusal in an exception of its own.
                        Throwable refusal = ExceptionUtils.throwableOfType(fault, BadInputException.class);
                        if (refusal == null) {
                            throw fault;
                        }
                        return refuse(err, refusal.getMessage());
                    })
                    .execute(arguments);
        } catch (OutOfMemoryError full) {
            status = refuse(err, BadInputException.outOfMemory(full).getMessage());
        }
        if (out.checkError()) {
            err.println("fallow: the output could not be written whole; is the disk full?");
            status = NOT_WRITTEN;
        }
        err.flush();
        return status;
    }

    private static int refuse(PrintWriter err, @Nullable String message) {
        err.println("fallow: " + message);
        return BAD_INPUT;
    }

    private static String hint(ParameterException fault) {
        List<String> near =
                fault instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        return near.isEmpty() ? "; see --help" : "; did you mean " + String.join(" or ", near) + "?";
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Fallow " + Provenance.libraryVersion()};
        }
    }
}
