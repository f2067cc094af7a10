package io.cairngraph.engine.job;

import io.cairngraph.JobStatus;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Fields;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Values;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps background jobs in the store, one key each. */
final class JobRecords {
    record Stored(JobStatus status, boolean resumable, Map<String, Object> parameters, Map<String, Object> saved) {}

    private final Store store;
    private final Supplier<Snapshot> newest;

    JobRecords(Store store, Supplier<Snapshot> newest) {
        this.newest = newest;
        this.store = store;
    }

    List<Stored> readAll() {
        List<Stored> records = new ArrayList<>();
        try (Snapshot snapshot = newest.get()) {
            snapshot.scan(
                    KeyRange.withPrefix(Keys.systemPrefix(Keys.JOB)),
                    entry -> records.add(decode(Keys.systemId(entry.key()), Fields.of(Values.decode(entry.value())))));
        }
        return records;
    }

    void write(Stored record, List<Long> forgotten) {
        Commit commit = new Commit();
        addTo(commit, record);
        for (long id : forgotten) {
            commit.writes().delete(Keys.system(Keys.JOB, id));
            commit.writes().delete(Keys.system(Keys.JOB_CANCELLED, id));
        }
        commit(commit, false);
    }

    @Nullable
    Stored read(long id) {
        try (Snapshot snapshot = newest.get()) {
            byte[] value = snapshot.get(Keys.system(Keys.JOB, id));
            return value == null ? null : decode(id, Fields.of(Values.decode(value)));
        }
    }

    /** Under a key of its own, since the job's runner keeps rewriting the record. */
    void requestCancel(long id) {
        Commit commit = new Commit();
        commit.writes().put(Keys.system(Keys.JOB_CANCELLED, id), Bytes.EMPTY);
        commit(commit, false);
    }

    boolean isCancelRequested(long id) {
        try (Snapshot snapshot = newest.get()) {
            return snapshot.get(Keys.system(Keys.JOB_CANCELLED, id)) != null;
        }
    }

    void writeLazily(Stored record) {
        Commit commit = new Commit();
        addTo(commit, record);
        commit(commit, true);
    }

    private void commit(Commit commit, boolean lazily) {
        try {
            if (lazily) {
                store.commitLazily(commit);
            } else {
                store.commit(commit);
            }
        } catch (GuardViolation e) {
            throw new IllegalStateException("A commit without guards was refused", e);
        }
    }

    static void addTo(Commit commit, Stored record) {
        JobStatus status = record.status();
        Map<String, Object> fields = new TreeMap<>();
        fields.put("kind", status.kind());
        fields.put("description", status.description());
        fields.put("state", status.state().name());
        fields.put("stage", status.stage());
        fields.put("done", status.done());
        fields.put("total", status.total());
        fields.put("started", status.started());
        fields.compute("ended", (name, absent) -> status.ended());
        fields.compute("error", (name, absent) -> status.error());
        fields.put("result", status.result());
        fields.put("resumable", record.resumable());
        fields.put("parameters", record.parameters());
        fields.put("saved", record.saved());
        commit.writes().put(Keys.system(Keys.JOB, status.id()), Values.encode(fields));
    }

    private static Stored decode(long id, Fields fields) {
        return new Stored(
                new JobStatus(
                        id,
                        fields.get("kind", String.class),
                        fields.get("description", String.class),
                        JobStatus.State.valueOf(fields.get("state", String.class)),
                        fields.get("stage", String.class),
                        fields.get("done", Long.class),
                        fields.get("total", Long.class),
                        fields.get("started", Instant.class),
                        fields.find("ended", Instant.class),
                        fields.find("error", String.class),
                        fields.nested("result").values()),
                fields.get("resumable", Boolean.class),
                fields.nested("parameters").values(),
                fields.nested("saved").values());
    }
}
