package io.cairngraph.cli;

import static io.cairngraph.cli.Figures.count;
import static io.cairngraph.cli.Figures.map;
import static io.cairngraph.cli.Figures.maps;

import io.cairngraph.process.service.SchemaDocument;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Describe a graph, and export or apply its declarations, TTLs and indexes.")
final class SchemaCommand {
    @Spec
    private CommandSpec spec;

    @Command(name = "show", description = "Print each label with its keys, types, counts, ends and indexes.")
    void show(@Mixin SpaceOptions options) throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        try (OpenServices services = options.open()) {
            List<Map<?, ?>> indexes = services.all("cairn.index.list", Map.of());
            for (Map<?, ?> label : services.all("cairn.schema", Map.of())) {
                out.println(label.get("on") + " " + label.get("label") + ": " + count(label, "count")
                        + notes(label, "declared", "strict", "multiplicity", "ttl"));
                for (Map<?, ?> property : maps(label, "properties")) {
                    Map<?, ?> types = map(property, "types");
                    out.println("  " + property.get("key") + ": "
                            + (types.isEmpty()
                                    ? "no values"
                                    : types.keySet().stream()
                                            .map(type -> count(types, type) + " " + type)
                                            .collect(Collectors.joining(", ")))
                            + notes(property, "type", "required", "default", "cardinality"));
                }
                if (label.containsKey("joins")) {
                    maps(label, "joins")
                            .forEach(join -> out.println("  from " + join.get("from") + " to " + join.get("to") + ": "
                                    + count(join, "count")));
                }
                indexes.stream()
                        .filter(index ->
                                label.get("indexes") instanceof List<?> names && names.contains(index.get("name")))
                        .forEach(index -> out.println("  index " + index.get("name") + ": " + index.get("state")
                                + notes(index, "keys", "unique")));
            }
        }
        out.flush();
    }

    @Command(name = "export", description = "Print the schema file.")
    void export(@Mixin SpaceOptions options) throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        out.println(options.call("cairn.schema.export", Map.of()).get("schema"));
        out.flush();
    }

    @Command(name = "apply", description = "Make a graph, new or not, as a schema file says, and print what changed.")
    void apply(@Mixin SpaceOptions options, @Parameters(paramLabel = "FILE") Path file)
            throws IOException, InterruptedException {
        String schema = Files.readString(file);
        // So that a malformed file does not leave a new, empty graph.
        SchemaDocument.parse(schema);
        try (OpenServices services = options.openOrCreate()) {
            Map<?, ?> job = JobCommand.run(services, "cairn.schema.apply", Map.of("schema", schema), spec);
            PrintWriter out = spec.commandLine().getOut();
            ((List<?>) Objects.requireNonNull(map(job, "result").get("changes"))).forEach(out::println);
            out.flush();
        }
    }

    /** Those of some entries that are set, in parentheses; a flag is just its name. */
    private static String notes(Map<?, ?> entries, String... names) {
        StringJoiner notes = new StringJoiner(", ", " (", ")").setEmptyValue("");
        for (String name : names) {
            Object value = entries.get(name);
            if (value instanceof Boolean flag && !name.equals("default")) {
                if (flag) {
                    notes.add(name);
                }
            } else if (value != null) {
                notes.add(name + " " + value);
            }
        }
        return notes.toString();
    }
}
