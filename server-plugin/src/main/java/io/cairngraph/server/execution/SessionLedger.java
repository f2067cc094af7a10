package io.cairngraph.server.execution;

import io.cairngraph.server.query.RequestException;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What became of transactions whose clients may think that they are still open. The protocol has no "begin", and drivers
 * reconnect by themselves, so without this record a request after a rollback would start a new transaction, and its
 * commit would report success for half of the work.
 *
 * <p>Each transaction has an empty file until its client ends it, so that the record outlives the process. Thread-safe;
 * the calls for one key come from one thread at a time.
 */
final class SessionLedger {
    private static final Logger LOG = LoggerFactory.getLogger(SessionLedger.class);
    private static final String COMMITTING = ".committing";
    private static final int REMEMBERED = 50_000;

    private final Path folder;
    private final boolean sync;
    /** Why transactions were rolled back, until their clients end them. */
    private final Map<String, String> rolledBack = new LinkedHashMap<>();
    /** The answer to a commit that is repeated after it failed. */
    private final Map<String, RequestException> failedCommits = new LinkedHashMap<>();

    /** Takes in what an earlier process left open. */
    SessionLedger(Path folder, boolean sync) {
        this.folder = folder;
        this.sync = sync;
        try {
            for (Path file : Folders.list(Files.createDirectories(folder))) {
                String name = file.getFileName().toString();
                if (name.endsWith(COMMITTING)) {
                    String key = name.replace(COMMITTING, "");
                    String message = "The server was stopped during this commit, so its outcome is not known.";
                    remember(failedCommits, key, new RequestException(ResponseStatusCode.SERVER_ERROR, message));
                } else {
                    rolledBack(name, "the server was stopped");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized @Nullable String whyRolledBack(String key) {
        return rolledBack.get(key);
    }

    synchronized @Nullable RequestException failedCommit(String key) {
        return failedCommits.get(key);
    }

    void opened(String key) {
        if (failedCommit(key) != null) {
            ended(key);
        }
        record(() -> Files.write(folder.resolve(key), new byte[0]));
    }

    /** Comes before a transaction's first write, so that a power cut loses the write but not the knowledge of it. */
    void makeDurable() {
        if (sync) {
            record(() -> Folders.syncEntries(folder));
        }
    }

    void committing(String key) {
        record(() -> Files.move(folder.resolve(key), folder.resolve(key + COMMITTING), StandardCopyOption.ATOMIC_MOVE));
    }

    void rolledBack(String key, String reason) {
        remember(rolledBack, key, reason);
    }

    void commitFailed(String key, RequestException failure) {
        ended(key);
        String message = "There is nothing to commit, because the last commit failed: " + failure.reason();
        remember(failedCommits, key, new RequestException(failure.status(), message));
    }

    /** Never fails, since it may follow a commit. */
    void ended(String key) {
        synchronized (this) {
            rolledBack.remove(key);
            failedCommits.remove(key);
        }
        try {
            Files.deleteIfExists(folder.resolve(key));
            Files.deleteIfExists(folder.resolve(key + COMMITTING));
        } catch (IOException e) {
            LOG.warn("The record of an ended transaction could not be deleted", e);
        }
    }

    private synchronized <V> void remember(Map<String, V> outcomes, String key, V outcome) {
        outcomes.put(key, outcome);
        if (outcomes.size() > REMEMBERED) {
            ended(outcomes.keySet().iterator().next());
        }
    }

    private interface Change {
        void make() throws IOException;
    }

    private static void record(Change change) {
        try {
            change.make();
        } catch (IOException e) {
            throw new RequestException(
                    ResponseStatusCode.SERVER_ERROR,
                    "The server could not keep its record of the transaction: " + e,
                    e);
        }
    }
}
