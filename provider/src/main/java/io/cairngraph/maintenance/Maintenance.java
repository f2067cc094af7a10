package io.cairngraph.maintenance;

import io.cairngraph.StorageException;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.search.SearchMarks;
import io.cairngraph.maintenance.Violation.Kind;
import io.cairngraph.maintenance.Violation.Remedy;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.configuration2.Configuration;

/** Checks, mends, measures and backs up one open space. Each call works on the newest commit, outside any transaction. */
public final class Maintenance {
    /** The graph before and after a repair. */
    public record Repair(Verification before, Verification after) {}

    private final Engine engine;
    private final String space;

    /** @param configuration the graph's, which names its space */
    public Maintenance(Engine engine, Configuration configuration) {
        this.engine = engine;
        this.space =
                configuration.getString("cairn.space", DataFolder.DEFAULT_SPACE).strip();
    }

    public String space() {
        return space;
    }

    /** This space's backups in a folder of backups. */
    public Backups backups(Path folder) {
        return new Backups(folder, space);
    }

    /** Reads everything, and changes nothing. Reads and writes go on meanwhile. */
    public Verification verify() {
        try {
            engine.store().upkeep().checkFiles();
        } catch (StorageException e) {
            Violation damage = new Violation(Kind.DAMAGED_FILE, String.valueOf(e.getMessage()));
            return new Verification(0, 0, List.of(damage), Map.of(Kind.DAMAGED_FILE, 1L));
        }
        while (true) {
            long rules = engine.catalog().rules().version();
            Verification found = onNewest(
                    subject -> Verifier.run(subject, Set.of(), engine.memory().queryBytes())
                            .withSearch(engine.searchIndexes())
                            .result());
            // A dropped key or a new default changes how the snapshot's rows read, but not its counters.
            engine.catchUp();
            if (found.isSound() || rules == engine.catalog().rules().version()) {
                return found;
            }
        }
    }

    /**
     * Rebuilds whatever follows from the vertices and edges, in one commit. If there is anything to mend, commits wait
     * meanwhile and transactions that had written before then conflict.
     *
     * @param discardDamaged whether also to delete unreadable rows, edges that have lost an end, and stray keys
     */
    public Repair repair(boolean discardDamaged) {
        Set<Remedy> remedies = discardDamaged ? Set.of(Remedy.REBUILD, Remedy.DISCARD) : Set.of(Remedy.REBUILD);
        Verification before = verify();
        if (before.counts().keySet().stream().noneMatch(kind -> remedies.contains(kind.remedy()))) {
            return new Repair(before, before);
        }
        engine.ingest(List.of(), fenced -> {
            Writes fixes = onNewest(
                    subject -> Verifier.run(subject, remedies, engine.memory().queryBytes())
                            .fixes());
            Commit commit = new Commit();
            for (int i = 0; i < fixes.size(); i++) {
                commit.writes().add(fixes.kind(i), fixes.key(i), fixes.value(i));
            }
            // A repair writes no marks, so the search indexes must be built again.
            engine.catalog().indexes().all().stream()
                    .filter(IndexDefinition::isSearch)
                    .forEach(index -> commit.writes().delete(SearchMarks.stateKey(index)));
            engine.feed().noteLoad(commit);
            return commit;
        });
        return new Repair(before, verify());
    }

    /**
     * Counts and sizes, as maps and lists of standard types. docs/maintenance.md lists them.
     *
     * @param supernodes how many of the vertices with the most edges to name. Above 0, every key of every vertex and edge is read.
     */
    public Map<String, Object> statistics(int supernodes) {
        return onNewest(subject -> new Statistics(engine, subject).collect(space, supernodes));
    }

    /** Adds a backup of the newest commit to a folder of backups, while reads and writes go on. */
    public Backup backUp(Path backups) {
        return backUp(backups(backups));
    }

    /** As {@link #backUp(Path)}. */
    public Backup backUp(Backups backups) {
        return backups.add(checkpointFor(backups));
    }

    Path checkpointFor(Backups backups) {
        return engine.store().upkeep().copyOnto(backups::lendNewest).orElseGet(this::checkpoint);
    }

    /** For {@link Backups#add} in another process that can reach this one's files. Damaged files are refused. */
    public Path checkpoint() {
        engine.store().upkeep().checkFiles();
        return engine.searchIndexes().checkpoint(engine.store().upkeep()::checkpoint);
    }

    /** The catalog may be ahead of a snapshot, so the indexes count only if they were the same before and after it. */
    private <R> R onNewest(Function<Subject, R> work) {
        while (true) {
            Indexes indexes = engine.catalog().indexes();
            try (Snapshot snapshot = engine.snapshot()) {
                if (indexes.equals(engine.catalog().indexes())) {
                    return work.apply(new Subject(engine.catalog(), indexes, snapshot));
                }
            }
        }
    }
}
