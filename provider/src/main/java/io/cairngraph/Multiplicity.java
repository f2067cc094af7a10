package io.cairngraph;

import java.util.Locale;

/** How many edges of one label a vertex may have. The names and meanings are JanusGraph's. Stored by name. */
public enum Multiplicity {
    /** Any number. */
    MULTI,
    /** At most one edge from a vertex to any other. */
    SIMPLE,
    /** At most one edge out of a vertex, as for {@code mother}. */
    MANY2ONE,
    /** At most one edge into a vertex, as for {@code winnerOf}. */
    ONE2MANY,
    /** At most one edge out of a vertex and one into it, as for {@code marriedTo}. */
    ONE2ONE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
