package io.cairngraph;

import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Snapshot.Visitor;

/** A real snapshot, for a test to override some calls of. */
public class ForwardingSnapshot implements Snapshot {
    private final Snapshot snapshot;

    public ForwardingSnapshot(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    @Override
    public long number() {
        return snapshot.number();
    }

    @Override
    public byte[] get(byte[] key) {
        return snapshot.get(key);
    }

    @Override
    public boolean scan(KeyRange range, Visitor visitor) {
        return snapshot.scan(range, visitor);
    }

    @Override
    public boolean scanBackward(KeyRange range, Visitor visitor) {
        return snapshot.scanBackward(range, visitor);
    }

    @Override
    public void close() {
        snapshot.close();
    }
}
