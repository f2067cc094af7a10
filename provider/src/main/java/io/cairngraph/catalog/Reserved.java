package io.cairngraph.catalog;

import java.util.Map;

/** The key ids that Cairn keeps for itself. */
public final class Reserved {
    /** Stands for a name that no element has ever had. */
    public static final int UNKNOWN = -1;
    /** The column of a supplied id. */
    public static final int ID = 1;
    /** The column that says that a vertex has occurrences. */
    public static final int OCCURRENCES = 2;
    /** The column that holds an edge's values for which its label has no more columns, as a map by key id. */
    public static final int OVERFLOW = 3;
    /** An edge's source, as an index key. */
    public static final int FROM = 4;
    /** An edge's target, as an index key. */
    public static final int TO = 5;
    /** A column that is always empty, and only makes a new schema version. */
    public static final int BARRIER = 6;

    public static final int FIRST_USER_KEY = 16;

    static final Map<Integer, String> NAMES = Map.of(
            ID,
            "~id",
            OCCURRENCES,
            "~occurrences",
            OVERFLOW,
            "~overflow",
            FROM,
            "~from",
            TO,
            "~to",
            BARRIER,
            "~barrier");

    private Reserved() {}

    public static boolean isEnd(int keyId) {
        return keyId == FROM || keyId == TO;
    }
}
