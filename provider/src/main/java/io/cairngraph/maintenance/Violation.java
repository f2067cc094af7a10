package io.cairngraph.maintenance;

import java.util.Locale;

/** One thing in a store that is not as it must be. */
public record Violation(Kind kind, String description) {
    /** What a repair can do about a kind of violation. */
    public enum Remedy {
        /** It follows from other data, so nothing is lost. */
        REBUILD,
        /** Data is lost already. A repair removes what is left of it, but only if told to. */
        DISCARD,
        /** It needs a backup, or a decision. */
        NONE
    }

    public enum Kind {
        DAMAGED_FILE(Remedy.NONE),
        UNREADABLE_ROW(Remedy.DISCARD),
        MISSING_END(Remedy.DISCARD),
        MISSING_VALUES(Remedy.DISCARD),
        STRAY_KEY(Remedy.DISCARD),
        DUPLICATE_ID(Remedy.NONE),
        DUPLICATE_VALUE(Remedy.NONE),
        UNLEASED_NUMBER(Remedy.NONE),
        EDGE_COPY(Remedy.REBUILD),
        ID_ROW(Remedy.REBUILD),
        LABEL_ROW(Remedy.REBUILD),
        INDEX_ENTRY(Remedy.REBUILD),
        SEARCH_INDEX(Remedy.REBUILD),
        COUNTER(Remedy.REBUILD);

        private final Remedy remedy;

        Kind(Remedy remedy) {
            this.remedy = remedy;
        }

        public Remedy remedy() {
            return remedy;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    @Override
    public String toString() {
        return kind + ": " + description;
    }
}
