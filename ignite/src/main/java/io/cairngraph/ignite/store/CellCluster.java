package io.cairngraph.ignite.store;

import io.cairngraph.UnavailableException;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.cell.Register;
import io.cairngraph.ignite.log.Checkpoint;
import io.cairngraph.ignite.tree.PageCache;
import io.cairngraph.ignite.tree.TreeWriter;
import io.cairngraph.store.Cluster;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The spaces and documents that a cluster's cells hold. */
public final class CellCluster implements Cluster {
    private static final long DIRECTORY = 0;

    private final Site site;
    private final Register directory;
    private final SecureRandom random = new SecureRandom();

    /** Takes over the cells, and closes them with itself. */
    public CellCluster(Cells cells, Path scratch, long cacheBytes, Duration staleness, Tuning tuning) {
        this.site = new Site(
                cells,
                new PageCache(cacheBytes),
                scratch,
                staleness,
                tuning,
                Daemons.scheduler("cairn-cluster-tick", 2),
                Daemons.scheduler("cairn-cluster-upkeep", 2));
        this.directory = new Register(cells, Address.mutable(0, DIRECTORY));
    }

    @Override
    public List<String> spaceNames() {
        return List.copyOf(change(unchanged -> {}).spaces().keySet());
    }

    @Override
    public Store open(String name) {
        long fresh = newId();
        Long space =
                change(all -> all.spaces().putIfAbsent(name, fresh)).spaces().get(name);
        return new LogStore(site, name, Objects.requireNonNull(space));
    }

    @Override
    public void drop(String name) {
        // By id, so that a change that runs again cannot take a newer space of the name.
        Long space = change(unchanged -> {}).spaces().get(name);
        erase(change(all -> {
            all.drop(all.spaces().remove(name, space) ? space : null);
            all.drop(all.building().remove(name));
        }));
    }

    @Override
    public boolean install(String name, boolean overwrite, Snapshot source) {
        if (!overwrite && spaceNames().contains(name)) {
            return false;
        }
        long space = newId();
        // This also frees what a restore that was killed has left.
        change(all -> {
            Long earlier = all.building().put(name, space);
            all.drop(Objects.equals(earlier, space) ? null : earlier);
        });
        TreeWriter writer = new TreeWriter(site.pages(space), site.tuning().pageBytes());
        source.scan(KeyRange.EVERYTHING, entry -> {
            writer.add(entry.copyKey(), entry.value());
            return true;
        });
        site.log(space).save(new Checkpoint(writer.finish(), source.number(), 0, 0));
        Directory after = change(all -> {
            if (all.building().remove(name, space)) {
                boolean free = overwrite || !all.spaces().containsKey(name);
                all.drop(free ? all.spaces().put(name, space) : (Long) space);
            } else if (!all.spaces().containsValue(space)) {
                all.drop(space);
            }
        });
        erase(after);
        boolean installed = after.spaces().containsValue(space);
        if (!installed && overwrite) {
            throw new UnavailableException("The space " + name + " was restored or dropped by another call meanwhile.");
        }
        return installed;
    }

    private long newId() {
        return random.nextLong() | 1;
    }

    /** Whoever learns that a space is dropped ends its log first, so no commit to it can follow one to its successor. */
    private Directory change(Consumer<Directory> change) {
        Directory after = Directory.decode(directory.update(stored -> {
            Directory all = Directory.decode(stored);
            change.accept(all);
            return all.encode();
        }));
        after.dropped().forEach(space -> site.log(space).end());
        return after;
    }

    private void erase(Directory known) {
        known.dropped().forEach(space -> site.log(space).erase());
        change(all -> all.dropped().removeAll(known.dropped()));
    }

    @Override
    public Duration grace() {
        return site.tuning().grace();
    }

    @Override
    public byte[] document(String name) {
        return documentCell(name).read();
    }

    @Override
    public void updateDocument(String name, UnaryOperator<byte[]> change) {
        documentCell(name).update(change);
    }

    private Register documentCell(String name) {
        return new Register(site.cells(), Address.mutable(0, 1L << 32 | Integer.toUnsignedLong(name.hashCode())));
    }

    @Override
    public void close() {
        site.ticks().shutdownNow();
        site.chores().shutdownNow();
        site.cells().close();
        // A sweep fails at its next request, and until then may write files.
        Daemons.awaitEnd(site.chores());
    }
}
