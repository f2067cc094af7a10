package io.cairngraph.ignite.store;

import io.cairngraph.UnavailableException;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.cell.PlainCell;
import io.cairngraph.ignite.cell.Register;
import io.cairngraph.ignite.log.Checkpoint;
import io.cairngraph.ignite.log.Ring;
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
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The spaces and documents that a cluster's cells hold. */
public final class CellCluster implements Cluster {
    private static final long DIRECTORY = 0;

    private final Site site;
    private final PlainCell firstDirectory;
    private final Register directory;
    private final Map<String, Register> documents = new ConcurrentHashMap<>();
    private final SecureRandom random = new SecureRandom();
    private volatile boolean upgraded;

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
        this.firstDirectory = new PlainCell(cells, Address.mutable(0, DIRECTORY));
        this.directory = new Register(0, firstDirectory);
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
        upgrade();
        Directory after = Directory.decode(directory.update(stored -> {
            Directory all = Directory.decode(stored);
            change.accept(all);
            return all.encode();
        }));
        after.dropped().forEach(space -> site.log(space).end());
        return after;
    }

    /** Takes a new cluster, or one of format 1, to format 2. The first release then refuses it. */
    private void upgrade() {
        if (!upgraded) {
            firstDirectory.update(stored -> {
                if (Directory.isCurrent(stored)) {
                    return stored;
                }
                Directory all = Directory.decode(stored);
                all.ids()
                        .forEach(space ->
                                Ring.migrate(site.cells(), space, site.tuning().logSegment()));
                return all.encode();
            });
            upgraded = true;
        }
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
        return documentRegister(name).read();
    }

    @Override
    public void updateDocument(String name, UnaryOperator<byte[]> change) {
        documentRegister(name).update(change);
    }

    private Register documentRegister(String name) {
        upgrade();
        long id = 1L << 32 | Integer.toUnsignedLong(name.hashCode());
        // The id of a real space is odd.
        return documents.computeIfAbsent(
                name, any -> new Register(2 * id, new PlainCell(site.cells(), Address.mutable(0, id))));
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
