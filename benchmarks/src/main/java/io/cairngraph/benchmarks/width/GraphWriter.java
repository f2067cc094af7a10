package io.cairngraph.benchmarks.width;

/** Takes a graph's elements. Properties are keys and values in turn. */
public interface GraphWriter {
    void vertex(String label, String id, Object... properties);

    void edge(String from, String label, String to, Object... properties);
}
