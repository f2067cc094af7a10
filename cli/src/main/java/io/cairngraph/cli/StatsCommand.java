package io.cairngraph.cli;

import static io.cairngraph.cli.Figures.count;
import static io.cairngraph.cli.Figures.map;
import static io.cairngraph.cli.Figures.maps;
import static io.cairngraph.cli.Figures.size;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "stats", description = "Show counts, sizes, partitions and the vertices with the most edges.")
final class StatsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private SpaceOptions options;

    @Option(
            names = "--supernodes",
            paramLabel = "N",
            description = "How many to name; 10 by default. With 0 nothing is scanned, and the answer is instant.")
    private int supernodes = 10;

    @Option(names = "--json", description = "Print everything as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        Map<?, ?> stats = options.call("cairn.stats", Map.of("supernodes", supernodes));
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(stats));
        } else {
            out.println("Space " + stats.get("space") + ": " + count(stats, "vertices") + " vertices, "
                    + count(stats, "edges") + " edges, " + size(map(stats, "store"), "fileBytes")
                    + (stats.containsKey("cluster") ? " in pages" : " in sorted files"));
            printTables(stats);
        }
        out.flush();
        return 0;
    }

    private void printTables(Map<?, ?> stats) {
        Map<?, ?> vertices = map(stats, "vertexLabels");
        Map<?, ?> edges = map(stats, "edgeLabels");
        Map<?, ?> bytes = map(stats, "bytes");
        table(List.of("Vertex label", "vertices"), vertices.keySet(), label -> List.of(label, count(vertices, label)));
        table(List.of("Edge label", "edges"), edges.keySet(), label -> List.of(label, count(edges, label)));
        table(
                List.of("Index", "entries", "size"),
                maps(stats, "indexes"),
                index -> List.of(String.valueOf(index.get("name")), count(index, "entries"), size(index, "bytes")));
        table(List.of("On disk", "size"), bytes.keySet(), part -> List.of(part, size(bytes, part)));
        if (stats.containsKey("cluster")) {
            table(
                    List.of("Cluster partition", "state", "replicas", " nodes"),
                    maps(stats, "cluster"),
                    each -> List.of(
                            count(each, "partition"),
                            String.valueOf(each.get("state")),
                            count(each, "healthyReplicas") + " of " + count(each, "replicas"),
                            " " + describe(map(each, "nodes"))));
        }
        if (supernodes == 0) {
            table(
                    List.of("Partition", "size"),
                    maps(stats, "partitions"),
                    each -> List.of(count(each, "partition"), size(each, "bytes")));
            return;
        }
        table(
                List.of("Partition", "vertices", "edges", "size"),
                maps(stats, "partitions"),
                each -> List.of(
                        count(each, "partition"), count(each, "vertices"), count(each, "edges"), size(each, "bytes")));
        table(
                List.of("Most edges", "out", "in"),
                maps(stats, "supernodes"),
                vertex -> List.of(
                        vertex.get("label") + " " + vertex.get("id"), count(vertex, "out"), count(vertex, "in")));
    }

    private static String describe(Map<?, ?> nodes) {
        return nodes.entrySet().stream()
                .map(node -> node.getKey() + ("healthy".equals(node.getValue()) ? "" : " (" + node.getValue() + ")"))
                .collect(Collectors.joining(", "));
    }

    private <E> void table(List<String> header, Collection<E> items, Function<E, List<?>> cells) {
        if (items.isEmpty()) {
            return;
        }
        List<List<?>> rows = Stream.<List<?>>concat(
                        Stream.of(header), items.stream().map(cells))
                .toList();
        int width =
                rows.stream().mapToInt(row -> row.get(0).toString().length()).reduce(24, Math::max);
        String format = "%-" + width + "s" + " %14s".repeat(header.size() - 1) + "%n";
        PrintWriter out = spec.commandLine().getOut();
        out.println();
        rows.forEach(row -> out.printf(format, row.toArray()));
    }
}
