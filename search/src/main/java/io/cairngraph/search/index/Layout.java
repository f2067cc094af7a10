package io.cairngraph.search.index;

import io.cairngraph.engine.search.Substrings;
import java.util.List;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;

/** How the values of one index become Lucene's fields. */
public interface Layout {
    /**
     * Throws {@link IllegalArgumentException}, with the cause, for values that it cannot take.
     *
     * @param values for each of the index's keys
     */
    void addFields(Document document, List<List<Object>> values);

    /** Rises whenever the same values give other fields. Files of another revision are built again. */
    default int revision() {
        return 0;
    }

    /** For the files, or for an overlay: the few documents that one transaction sees differently. */
    default IndexWriterConfig newConfig(boolean overlay) {
        return new IndexWriterConfig();
    }

    /** Up to how many elements a search lays over the files, rather than wait for those to catch up. */
    default int largestOverlay() {
        return 128;
    }

    /** Matches at least the documents that hold the substrings. */
    default Query candidates(Substrings wanted) {
        return new MatchAllDocsQuery();
    }
}
