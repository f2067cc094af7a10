package io.cairngraph.loader;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an export wrote. {@link #toString} is the report for people.
 *
 * @param changes values that the format holds in another form, by key, with their number
 * @param losses what was left out, which takes {@link Exporter#allowingLoss}
 */
public record ExportSummary(long vertices, long edges, List<Path> files, List<String> changes, List<String> losses) {
    /** In standard types, as the {@code cairn.export} service returns it. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("vertices", vertices);
        map.put("edges", edges);
        map.put(
                "files",
                new ArrayList<>(files.stream()
                        .map(file -> file.getFileName().toString())
                        .toList()));
        map.put("changes", new ArrayList<>(changes));
        map.put("losses", new ArrayList<>(losses));
        map.put("report", toString());
        return map;
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        lines.add("Exported " + LoadSummary.elements(vertices, edges) + " to " + files.size()
                + (files.size() == 1 ? " file." : " files."));
        changes.forEach(change -> lines.add("  Note on " + change));
        losses.forEach(loss -> lines.add("  Left out of " + loss));
        return String.join(System.lineSeparator(), lines);
    }
}
