package fallow.cli;

import fallow.experiment.Provenance;
import fallow.input.BadInputException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The commands that {@code ./fallow} hands over to Java. */
@Command(
        name = "fallow",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            RunCommand.class,
            InspectCommand.class,
            ClassifyCommand.class,
            TrainCommand.class,
            ExampleCommand.class,
        })
public final class Main {
    private static final int BAD_INPUT = 2;

    private Main() {}

    public static void main(String[] arguments) {
        var out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        var err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        TerminalHost.installIfTerminal(err);
        System.exit(execute(out, err, arguments));
    }

    /** Runs a command and gives its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        int status = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((fault, unused) -> {
                    boolean near = fault instanceof UnmatchedArgumentException unmatched
                            && !unmatched.getSuggestions().isEmpty();
                    String hint = near
                            ? "; did you mean "
                                    + String.join(" or ", ((UnmatchedArgumentException) fault).getSuggestions()) + "?"
                            : "; see --help";
                    err.println("fallow: " + fault.getMessage() + hint);
                    return BAD_INPUT;
                })
                .setExecutionExceptionHandler((fault, command, parsed) -> {
                    if (!(fault instanceof BadInputException)) {
                        throw fault;
                    }
                    err.println("fallow: " + fault.getMessage());
                    return BAD_INPUT;
                })
                .execute(arguments);
        out.flush();
        err.flush();
        return status;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Fallow " + Provenance.libraryVersion()};
        }
    }
}
