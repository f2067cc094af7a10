package io.cairngraph.loader;

import io.cairngraph.loader.input.BadRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * What a load did. {@link #toString} is the report for people.
 *
 * @param vertices those added; updated and skipped ones are in the details
 * @param vertexLabels how many of those added have each label
 * @param details how often each thing happened that the user may not expect, such as "existing vertices skipped"
 * @param notes the types that were inferred, the files and columns that went unused, and the like
 * @param firstBadRows up to 20
 */
public record LoadSummary(
        long vertices,
        long edges,
        long badRows,
        Map<String, Long> vertexLabels,
        Map<String, Long> edgeLabels,
        Map<String, Long> details,
        List<String> notes,
        List<BadRow> firstBadRows,
        Duration time) {
    /** In standard types, as the {@code cairn.load} service returns it. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("vertices", vertices);
        map.put("edges", edges);
        map.put("badRows", badRows);
        map.put("vertexLabels", new LinkedHashMap<>(vertexLabels));
        map.put("edgeLabels", new LinkedHashMap<>(edgeLabels));
        // Without the rows' text, since a job's result is shown to every reader of the graph.
        map.put(
                "firstBadRows",
                firstBadRows.stream()
                        .map(row -> Map.<String, Object>of(
                                "file",
                                row.file(),
                                "line",
                                row.line(),
                                "column",
                                Objects.toString(row.column(), ""),
                                "cause",
                                row.cause()))
                        .toList());
        map.put("details", new LinkedHashMap<>(details));
        map.put("notes", new ArrayList<>(notes));
        map.put("milliseconds", time.toMillis());
        map.put("report", toString());
        return map;
    }

    static String elements(long vertices, long edges) {
        return String.format(
                Locale.ROOT,
                "%,d %s and %,d %s",
                vertices,
                vertices == 1 ? "vertex" : "vertices",
                edges,
                edges == 1 ? "edge" : "edges");
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT, "Loaded %s in %.1f s.", elements(vertices, edges), time.toMillis() / 1000.0));
        addLabels(lines, "Vertices", vertexLabels);
        addLabels(lines, "Edges", edgeLabels);
        details.forEach((what, count) ->
                lines.add(String.format(Locale.ROOT, "  %s: %,d", StringUtils.capitalize(what), count)));
        notes.forEach(note -> lines.add("  " + note));
        return String.join(System.lineSeparator(), lines);
    }

    private static void addLabels(List<String> lines, String kind, Map<String, Long> counts) {
        if (!counts.isEmpty()) {
            lines.add(counts.entrySet().stream()
                    .map(label -> String.format(
                            Locale.ROOT, "%s %,d", label.getKey().replaceAll("\\p{Cntrl}", "?"), label.getValue()))
                    .collect(Collectors.joining(", ", "  " + kind + ": ", "")));
        }
    }
}
