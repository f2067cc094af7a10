package io.cairngraph.server.monitor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A page in Prometheus's text format. Samples may be added in any order; the format wants them grouped by metric. */
public final class Exposition {
    private final Map<String, List<String>> metrics = new LinkedHashMap<>();

    /** A name that ends in {@code _total} is a counter, and any other a gauge. */
    public void add(String name, Number value) {
        sample(name, typeOf(name), name, value);
    }

    public void add(String name, String label, String labelValue, Number value) {
        sample(name, typeOf(name), name + labels(label, labelValue), value);
    }

    void sample(String metric, String type, String series, Number value) {
        metrics.computeIfAbsent(metric, name -> new ArrayList<>(List.of("# TYPE " + name + " " + type)))
                .add(series + " " + value);
    }

    static String labels(String label, String value) {
        String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        return "{" + label + "=\"" + escaped + "\"}";
    }

    private static String typeOf(String name) {
        return name.endsWith("_total") ? "counter" : "gauge";
    }

    @Override
    public String toString() {
        StringBuilder page = new StringBuilder();
        metrics.values()
                .forEach(lines -> lines.forEach(line -> page.append(line).append('\n')));
        return page.toString();
    }
}
