package io.cairngraph.benchmarks.width;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A graph and the questions asked of it. */
interface Dataset {
    String name();

    /** The indexed vertex keys, by label. */
    Map<String, List<String>> indexes();

    void load(GraphWriter writer) throws IOException;

    List<Query> queries();
}
