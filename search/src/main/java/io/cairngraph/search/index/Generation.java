package io.cairngraph.search.index;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.lucene.index.DirectoryReader;

/** An index's files as of exactly one commit. Whoever got it from {@link #retain} releases it. */
record Generation(DirectoryReader reader, long number) {
    Generation retain() {
        reader.incRef();
        return this;
    }

    void release() {
        try {
            reader.decRef();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
