package io.cairngraph.loader;

import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.ServiceProvider;
import io.cairngraph.process.service.StartService;
import io.cairngraph.structure.BaseGraph;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.CaseUtils;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.load} and {@code cairn.export}. Their files are always named {@code files} or {@code path}, which a server confines. */
public final class LoaderServices implements ServiceProvider {
    /** The options that name no file, and so are safe to take from a remote caller. */
    public static List<LoadOption<?>> options() {
        return LoadOption.all().stream()
                .filter(option -> option.type() != Path.class)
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
        parameters.put("path", "Where skipped rows go.");
        registry.registerService(new StartService("cairn.load", parameters, true, LoaderServices::load));
        registry.registerService(new StartService(
                "cairn.export",
                Map.of(
                        "path", "The file to write, or for neptune-csv the folder.",
                        "format", "neptune-csv, graphson or graphml.",
                        "allowLoss", "Go on if the format has to leave something out.",
                        "overwrite", "Replace an earlier export."),
                true,
                LoaderServices::export));
    }

    private static Iterator<?> load(BaseGraph graph, Arguments arguments) {
        Loader loader = Loader.into(graph);
        for (LoadOption<?> option : options()) {
            Optional<Object> value = arguments.optional(parameterName(option), Object.class);
            loader = value.isPresent() ? loader.withText(option, value.get().toString()) : loader;
        }
        Optional<String> badRows = arguments.optional("path", String.class);
        loader = badRows.isPresent() ? loader.withText(LoadOption.BAD_ROWS, badRows.get()) : loader;
        List<Path> files = arguments.texts("files").stream().map(Path::of).toList();
        if (files.isEmpty()) {
            throw arguments.invalid("files", "at least one file or folder");
        }
        return IteratorUtils.of(loader.load(files).toMap());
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
