package io.cairngraph.cli;

import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.apache.tinkerpop.gremlin.util.Gremlin;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. A command reports a failure by throwing: its message is printed, and the exit status is 1. */
@Command(
        name = "cairn",
        description = "A durable Gremlin graph database.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Cairn.Version.class,
        usageHelpAutoWidth = true)
public final class Cairn {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            ServeCommand.class,
            ConsoleCommand.class,
            QueryCommand.class,
            McpCommand.class,
            LoadCommand.class,
            ExportCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            PromoteCommand.class,
            VerifyCommand.class,
            StatsCommand.class,
            SpaceCommand.class,
            SchemaCommand.class,
            JobCommand.class,
            FeedCommand.class,
            UserCommand.class,
            ClusterCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class);

    static {
        // Finding the Console's Groovy on the class path, picocli would start it: a third of a small query's time.
        System.setProperty("picocli.disable.closures", "true");
    }

    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Print the stack trace of a failure.")
    private boolean debug;

    private Cairn() {}

    public static void main(String[] arguments) {
        System.exit(commandLineFor(arguments).execute(arguments));
    }

    /** The whole command, for tests to run with their own output and error writers. */
    public static CommandLine commandLine() {
        return commandLine(COMMANDS);
    }

    /** Only the command that is named, unless it tells of the others: modelling them all takes longer than a query. */
    static CommandLine commandLineFor(String... arguments) {
        for (Class<?> command : COMMANDS) {
            if (arguments.length > 0
                    && command.getAnnotation(Command.class).name().equals(arguments[0])
                    && command != CompletionCommand.class
                    && command != CommandLine.HelpCommand.class) {
                return commandLine(List.of(command));
            }
        }
        return commandLine();
    }

    private static CommandLine commandLine(List<Class<?>> commands) {
        Cairn cairn = new Cairn();
        CommandLine line = new CommandLine(cairn);
        commands.forEach(line::addSubcommand);
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getOut().flush();
                    command.getErr().println("cairn: " + describe(failure));
                    if (cairn.debug) {
                        failure.printStackTrace(command.getErr());
                    }
                    command.getErr().flush();
                    return 1;
                });
    }

    static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapper = failure instanceof CompletionException || failure instanceof ExecutionException;
        if (cause != null && (wrapper || cause.toString().equals(failure.getMessage()))) {
            return describe(cause);
        }
        if (failure instanceof FileSystemException) {
            // Its message is often just the path.
            return failure.getMessage() + " (" + failure.getClass().getSimpleName() + ")";
        }
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Cairn " + ofCairn() + ", TinkerPop " + Gremlin.version()};
        }

        static String ofCairn() {
            return Objects.requireNonNullElse(Cairn.class.getPackage().getImplementationVersion(), "(unpackaged)");
        }
    }
}
