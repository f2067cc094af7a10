package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import io.cairngraph.loader.Loader;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.mapping.Mapping;
import io.cairngraph.loader.suggest.Suggestion;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        description = "Load tables, graph files, a relational database or NebulaGraph's data: all of it, or nothing.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class LoadCommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init") // picocli sets it before any call.
    private CommandSpec spec;

    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ServerOptions serverOptions;

    @Option(
            names = "--suggest",
            description = "Load nothing, but print a mapping for the files, or for a jdbc: address.")
    private boolean suggest;

    @Option(names = "--mapping", paramLabel = "FILE", description = "Load the tables that this YAML file describes.")
    private @Nullable Path mappingFile;

    @Parameters(paramLabel = "FILE", arity = "0..*", description = "Files, plain or gzip, and folders, in any order.")
    private List<String> inputs = new ArrayList<>();

    /** Gives the command every option that the loader has. A model transformer would not run on a command added later. */
    @Spec
    void setSpec(CommandSpec command) {
        spec = command;
        for (LoadOption<?> option : LoadOption.all()) {
            command.addOption(OptionSpec.builder("--" + option.name())
                    .type(option.type() == Boolean.class ? Boolean.class : String.class)
                    .paramLabel(option.valueName())
                    .description(option.description())
                    .build());
        }
    }

    @Override
    public Integer call() throws Exception {
        if (suggest && mappingFile != null) {
            throw new ParameterException(
                    spec.commandLine(), "--suggest writes a mapping and --mapping loads one: pass one of them.");
        }
        if (inputs.isEmpty() && mappingFile == null) {
            throw new ParameterException(spec.commandLine(), "Missing required parameter: 'FILE'");
        }
        PrintWriter out = spec.commandLine().getOut();
        out.println(suggest ? suggestion().yaml().stripTrailing() : load());
        out.flush();
        return 0;
    }

    private Suggestion suggestion() {
        return inputs.size() == 1 && inputs.get(0).startsWith("jdbc:")
                ? Suggestion.forDatabase(inputs.get(0), parsed(options()))
                : Suggestion.forFiles(files(), parsed(options()));
    }

    private String load() throws IOException {
        Map<LoadOption<?>, String> options = options();
        List<Path> files = files();
        Mapping mapping = mappingFile == null ? null : Mapping.read(mappingFile);
        Optional<RemoteServer> server = serverOptions.find(graphOptions);
        if (server.isPresent()) {
            return RemoteTransfers.load(server.get(), files, mapping, options);
        }
        try (CairnGraph graph = graphOptions.open();
                ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), Terminal.isInteractive())) {
            Loader loader = Loader.into(graph).with(parsed(options)).reportingTo(bar);
            return (mapping == null ? loader.load(files) : loader.load(mapping, files)).toString();
        }
    }

    private List<Path> files() {
        for (String input : inputs) {
            if (input.startsWith("jdbc:")) {
                throw new IllegalArgumentException(
                        "A database is loaded by a mapping. Pass its address alone to cairn load --suggest for one.");
            }
            if (!Files.exists(Path.of(input))) {
                throw new IllegalArgumentException(input + " does not exist.");
            }
        }
        return inputs.stream().map(Path::of).toList();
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

    private static LoadOptions parsed(Map<LoadOption<?>, String> texts) {
        LoadOptions options = LoadOptions.NONE;
        for (Map.Entry<LoadOption<?>, String> option : texts.entrySet()) {
            options = options.withText(option.getKey(), option.getValue());
        }
        return options;
    }
}
