package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import io.cairngraph.loader.Loader;
import io.cairngraph.loader.input.LoadOption;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        description = "Load CSV, edge lists, GraphML, GraphSON or NebulaGraph's data: all of it, or nothing.",
        sortOptions = false,
        abbreviateSynopsis = true,
        modelTransformer = LoadCommand.LoaderOptions.class)
final class LoadCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ServerOptions serverOptions;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Files, plain or gzip, and folders, in any order.")
    private List<Path> files;

    /** Gives the command every option that the loader has. */
    static final class LoaderOptions implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            for (LoadOption<?> option : LoadOption.all()) {
                command.addOption(OptionSpec.builder("--" + option.name())
                        .type(option.type() == Boolean.class ? Boolean.class : String.class)
                        .paramLabel(option.valueName())
                        .description(option.description())
                        .build());
            }
            return command;
        }
    }

    @Override
    public Integer call() throws Exception {
        Map<LoadOption<?>, String> options = options();
        for (Path file : files) {
            if (!Files.exists(file)) {
                throw new IllegalArgumentException(file + " does not exist.");
            }
        }
        Optional<RemoteServer> server = serverOptions.find(graphOptions);
        PrintWriter out = spec.commandLine().getOut();
        out.println(server.isPresent() ? RemoteTransfers.load(server.get(), files, options) : loadLocally(options));
        out.flush();
        return 0;
    }

    /** The options that were given, each checked before the graph is opened. */
    private Map<LoadOption<?>, String> options() {
        Map<LoadOption<?>, String> given = new LinkedHashMap<>(Map.of(LoadOption.BAD_ROWS, "bad-rows.jsonl"));
        for (LoadOption<?> option : LoadOption.all()) {
            Object value = spec.findOption(option.name()).getValue();
            if (value != null) {
                option.parse(value.toString());
                given.put(option, value.toString());
            }
        }
        return given;
    }

    private String loadLocally(Map<LoadOption<?>, String> options) {
        try (CairnGraph graph = graphOptions.open();
                ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), Terminal.isInteractive())) {
            Loader loader = Loader.into(graph).reportingTo(bar);
            for (Map.Entry<LoadOption<?>, String> option : options.entrySet()) {
                loader = loader.withText(option.getKey(), option.getValue());
            }
            return loader.load(files).toString();
        }
    }
}
