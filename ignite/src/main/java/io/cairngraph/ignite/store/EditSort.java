package io.cairngraph.ignite.store;

import io.cairngraph.ignite.tree.Edit;
import io.cairngraph.store.Writes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Sorts any number of edits through local files. Of several to one key the last counts. It holds one run in the heap, and
 * a few open files for each time that their number has grown sixteenfold. For one thread at a time.
 */
final class EditSort implements AutoCloseable {
    private static final int FAN_IN = 16;

    private final Path folder;
    private final int runLength;

    /** Oldest first. */
    private final List<SpooledFile> runs = new ArrayList<>();

    private Writes buffer = new Writes();
    private long spills;

    EditSort(Path folder, int runLength) {
        this.folder = folder;
        this.runLength = runLength;
    }

    void put(byte[] key, byte[] value) {
        withRoom().put(key, value);
    }

    void delete(byte[] key) {
        withRoom().delete(key);
    }

    private Writes withRoom() {
        if (buffer.size() == runLength) {
            addRun(Edit.allOf(buffer));
            buffer = new Writes();
            // As a counter carries, so that only runs of one size are merged.
            for (long carry = ++spills; carry % FAN_IN == 0; carry /= FAN_IN) {
                int first = runs.size() - FAN_IN;
                addRun(Edit.merge(readFrom(first)));
                List<SpooledFile> merged = runs.subList(first, first + FAN_IN);
                merged.forEach(SpooledFile::close);
                merged.clear();
            }
        }
        return buffer;
    }

    private void addRun(Iterator<Edit> edits) {
        SpooledFile run = new SpooledFile(folder);
        runs.add(run);
        edits.forEachRemaining(edit -> run.write(edit.key(), edit.value()));
        run.finish();
    }

    private List<Iterator<Edit>> readFrom(int first) {
        return runs.stream().skip(first).map(SpooledFile::read).toList();
    }

    /** Only once. */
    Iterator<Edit> sorted() {
        List<Iterator<Edit>> sources = new ArrayList<>(readFrom(0));
        sources.add(Edit.allOf(buffer));
        return Edit.merge(sources);
    }

    @Override
    public void close() {
        runs.forEach(SpooledFile::close);
    }
}
