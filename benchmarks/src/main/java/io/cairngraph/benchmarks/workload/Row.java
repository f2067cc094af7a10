package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Engine;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * One query in one spelling, with the parameters that every engine runs it with.
 *
 * @param query the name of its text in Cypher and SQL
 * @param spelling which of its forms in Gremlin; empty if it has one only
 * @param parameters a set for each run of a pass. An update also gets {@link #FRESH}.
 */
public record Row(String query, String spelling, Kind kind, List<Map<String, Object>> parameters)
        implements Serializable {
    /** The parameter that holds a number which no earlier run has had, for new ids and as the time. */
    public static final String FRESH = "fresh";

    /** What the answer is. */
    public enum Kind {
        /** The results, in any order. */
        UNORDERED,
        /** The results in their order. */
        ORDERED,
        /** The number of results, where Gremlin leaves open which they are. */
        COUNTED,
        /** Nothing, where even their number is left to chance or to the order of elements. */
        UNCOMPARED,
        /** What the query named by {@link Row#check} reads afterwards. */
        UPDATE
    }

    public String name() {
        return spelling.isEmpty() ? query : query + ", " + spelling;
    }

    /** The query that reads back what this update wrote. */
    public Row check() {
        return new Row(query + ", check", "", Kind.UNORDERED, parameters);
    }

    /** This row as the engine knows it: the other languages have one spelling. */
    Row on(Engine engine) {
        return engine.speaksGremlin() ? this : new Row(query, "", kind, parameters);
    }
}
