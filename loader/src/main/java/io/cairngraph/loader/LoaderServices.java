package io.cairngraph.loader;

import io.cairngraph.engine.job.Job;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.mapping.Mapping;
import io.cairngraph.loader.suggest.Suggestion;
import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.JobServices;
import io.cairngraph.process.service.ServiceProvider;
import io.cairngraph.process.service.StartService;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.CaseUtils;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.load}, {@code cairn.load.suggest} and {@code cairn.export}. Their files are always named {@code files} or {@code path}, which a server confines. */
public final class LoaderServices implements ServiceProvider {
    private static final int PROGRESS_STEPS = 1000;

    /** The options that name no file or database, and so are safe to take from a remote caller. */
    public static List<LoadOption<?>> options() {
        return LoadOption.all().stream()
                .filter(option -> option.type() != Path.class && !option.name().startsWith("jdbc-"))
                .toList();
    }

    /** The option's name in camel case. */
    public static String parameterName(LoadOption<?> option) {
        return CaseUtils.toCamelCase(option.name(), false, '-');
    }

    @Override
    public void register(ServiceRegistry registry) {
        Map<String, String> parameters = new HashMap<>();
        options().forEach(option -> parameters.put(parameterName(option), option.description()));
        parameters.put("files", "The files and folders to load.");
        registry.registerService(new StartService(
                "cairn.load.suggest",
                Map.copyOf(parameters),
                false,
                (graph, arguments) -> IteratorUtils.of(Suggestion.forFiles(files(arguments), options(arguments))
                        .toMap())));
        parameters.put("path", "Where skipped rows go.");
        parameters.put("mapping", "A mapping, as YAML or as a map. Its files are looked for among files.");
        parameters.put("wait", "false to get a job at once, whose result is the summary.");
        registry.registerService(new StartService("cairn.load", parameters, true, LoaderServices::load));
        registry.registerService(new StartService(
                "cairn.export",
                Map.of(
                        "path", "The file to write, or for neptune-csv and parquet the folder.",
                        "format", "neptune-csv, parquet, graphson or graphml.",
                        "allowLoss", "Go on if the format has to leave something out.",
                        "overwrite", "Replace an earlier export."),
                true,
                LoaderServices::export));
    }

    private static LoadOptions options(Arguments arguments) {
        LoadOptions given = LoadOptions.NONE;
        for (LoadOption<?> option : options()) {
            Optional<Object> value = arguments.optional(parameterName(option), Object.class);
            given = value.isPresent() ? given.withText(option, value.get().toString()) : given;
        }
        Optional<String> badRows = arguments.optional("path", String.class);
        return badRows.isPresent() ? given.withText(LoadOption.BAD_ROWS, badRows.get()) : given;
    }

    private static List<Path> files(Arguments arguments) {
        List<Path> files = arguments.texts("files").stream().map(Path::of).toList();
        if (files.isEmpty()) {
            throw arguments.invalid("files", "at least one file or folder");
        }
        return files;
    }

    private static Iterator<?> load(BaseGraph graph, Arguments arguments) {
        Loader loader = Loader.into(graph).with(options(arguments));
        List<Path> files = files(arguments);
        Mapping mapping = arguments
                .optional("mapping", Object.class)
                .map(given -> given instanceof Map<?, ?> data ? Mapping.of(data) : Mapping.parse(given.toString()))
                .orElse(null);
        if (mapping != null && mapping.database() != null) {
            throw new LoadException(
                    "A call cannot have a server connect to a database. Load it with cairn load, or from Java.");
        }
        Function<Loader, Map<String, Object>> work =
                each -> (mapping == null ? each.load(files) : each.load(mapping, files)).toMap();
        if (arguments.optional("wait", Boolean.class).orElse(true)) {
            return IteratorUtils.of(work.apply(loader));
        }
        // On the job's own thread nothing is known of the caller.
        loader.checkCaller();
        Job started = Internals.of(graph)
                .engine()
                .jobs()
                .start(
                        "load",
                        "Load files",
                        job -> work.apply(loader.reportingTo((fraction, activity) -> {
                            job.checkStopping();
                            job.stage(activity, PROGRESS_STEPS);
                            job.advance((long) (fraction * PROGRESS_STEPS));
                        })));
        return IteratorUtils.of(
                JobServices.describe(started.status(), Internals.of(graph).access()));
    }

    private static Iterator<?> export(BaseGraph graph, Arguments arguments) {
        return IteratorUtils.of(Exporter.of(graph)
                .allowingLoss(arguments.flag("allowLoss"))
                .overwriting(arguments.flag("overwrite"))
                .write(
                        LoadOption.choose(ExportFormat.class, arguments.required("format", String.class)),
                        Path.of(arguments.required("path", String.class)))
                .toMap());
    }
}
