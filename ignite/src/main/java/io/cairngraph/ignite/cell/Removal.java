package io.cairngraph.ignite.cell;

import java.util.ArrayList;
import java.util.List;

/** Removes any number of cells, a batch at a time. For one thread. */
public final class Removal {
    private static final int BATCH = 4096;

    private final Cells cells;
    private final List<Address> batch = new ArrayList<>();
    private long count;

    public Removal(Cells cells) {
        this.cells = cells;
    }

    public void add(Address address) {
        batch.add(address);
        if (batch.size() == BATCH) {
            flush();
        }
    }

    /** Returns how many have gone so far. */
    public long flush() {
        cells.removeAll(batch);
        count += batch.size();
        batch.clear();
        return count;
    }
}
