package io.cairngraph.benchmarks.workload;

import java.io.Serializable;
import java.util.List;

/**
 * A graph and the queries on it.
 *
 * @param gremlin the name of a subclass of {@link GremlinQueries}. The same queries are in the resources of that name
 *     that end in {@code .cypher} and {@code .sql}: see {@link QueryTexts}.
 */
public record Workload(Dataset dataset, String gremlin, List<Row> rows) implements Serializable {}
