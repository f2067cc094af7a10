package io.cairngraph.server.standby;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import io.cairngraph.Settings;
import io.cairngraph.Spaces;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.settings.ServerSettings;
import io.cairngraph.server.standby.Protocol.ServerState;
import io.cairngraph.server.standby.Protocol.SpaceState;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The standby's side: keeps its users and its set of spaces as the primary's, with a {@link SpaceFollower} for each. */
final class Follower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final long REFRESH_MILLIS = 250;
    /** A promotion is wanted when the primary may be dead, and should not wait long to find that out. */
    private static final Duration DEMOTION_PATIENCE = Duration.ofMillis(1200);

    private static final int DEMOTION_ATTEMPTS = 25;
    private static final int START_ATTEMPTS = 4;
    private static final Duration LONGEST_FAILURE = Duration.ofSeconds(5);
    private static final Duration CATCH_UP_CHECK = Duration.ofMillis(5);

    final SpaceCopier copier;
    private final ServerSettings settings;
    private final PrimaryLink link;
    private final ScheduledThreadPoolExecutor timer = Daemons.scheduler("cairn-follow", 1);
    private final Map<String, SpaceFollower> followers = new ConcurrentHashMap<>();
    private @Nullable ServerState previous;
    private volatile @Nullable String failure;
    private volatile boolean closed;

    Follower(URI primary, String id, ServerSettings settings) throws IOException {
        this.settings = settings;
        this.link = new PrimaryLink(primary, settings.standby());
        this.copier =
                new SpaceCopier(DataFolder.claim(Settings.of(settings.graph()).directory()), link, id, settings);
    }

    /**
     * Before the spaces are opened. A folder that is a standby already can be served while its primary is away. Any other
     * becomes one, and is served only once it holds nothing but the primary's commits.
     */
    void prepareFolder() throws IOException {
        Settings graph = Settings.of(settings.graph());
        boolean wasStandby = DataFolder.primaryOf(graph.directory()).isPresent()
                && copier.folder.spaceNames().contains(graph.space());
        for (int attempt = 1; ; attempt++) {
            try {
                prepareFolder(wasStandby);
                return;
            } catch (IOException e) {
                // A start may have been copying for long, and a primary that has just been promoted is at its busiest.
                if (attempt == START_ATTEMPTS || !PrimaryLink.mayPass(e)) {
                    throw e;
                }
                LOG.warn("Becoming a standby starts again. {}", e.getMessage());
            }
        }
    }

    private void prepareFolder(boolean wasStandby) throws IOException {
        ServerState primary;
        try {
            primary = copier.checkedState();
        } catch (IOException e) {
            if (wasStandby) {
                return;
            }
            throw e;
        }
        copier.folder.setPrimary(link.address.toString());
        copyUsers(primary);
        for (Map.Entry<String, SpaceState> space : primary.spaces().entrySet()) {
            if (!wasStandby) {
                SpaceState ours = copier.stateOf(space.getKey());
                if (ours == null || ours.lastSharedWith(space.getValue()) < ours.commit()) {
                    copier.copy(space.getKey());
                }
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    void start(Spaces spaces) {
        copier.serve(spaces);
        spaces.names().forEach(name -> follow(spaces, name));
        timer.scheduleWithFixedDelay(() -> refreshQuietly(spaces), 0, REFRESH_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void follow(Spaces spaces, String name) {
        followers.computeIfAbsent(name, any -> new SpaceFollower(name, spaces, link, copier).start());
    }

    private void refreshQuietly(Spaces spaces) {
        try {
            refresh(spaces);
            failure = null;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (failure == null && !closed) {
                LOG.warn("Cannot follow the primary's spaces and users just now. {}", SpaceFollower.describe(e));
            }
            failure = SpaceFollower.describe(e);
        }
    }

    private synchronized ServerState refresh(Spaces spaces) throws IOException {
        ServerState primary = copier.checkedState();
        copyUsers(primary);
        primary.spaces().keySet().forEach(name -> follow(spaces, name));
        for (String name : List.copyOf(followers.keySet())) {
            if (!primary.names().contains(name)) {
                Objects.requireNonNull(followers.get(name)).stopAndWait();
                copier.drop(
                        name,
                        previous != null
                                && previous.run().equals(primary.run())
                                && previous.names().contains(name));
                followers.remove(name);
            }
        }
        previous = primary;
        return primary;
    }

    /** A primary without users never opens a standby that has some to everyone. */
    private void copyUsers(ServerState primary) throws IOException {
        String users = primary.users();
        if (users != null && !users.equals(Replication.usersOf(settings))) {
            // A temporary file is readable by its owner alone.
            Path next = Files.createTempFile(ServerFiles.createPrivate(settings.folder()), "users", ".tmp");
            Files.writeString(next, users, WRITE, SYNC);
            Folders.rename(next, settings.folder().resolve(Replication.USERS));
        }
    }

    /** Null while all is well. */
    @Nullable
    String failure(String space) {
        SpaceFollower follower = followers.get(space);
        String own = follower == null ? null : follower.failureFor(Duration.ZERO);
        return own != null ? own : failure;
    }

    /**
     * Makes the primary refuse writes, and takes all that it has. Throws if it answers and this fails.
     *
     * @return the demoted primary's id, or null if it gave no answer
     */
    @Nullable
    String takeOver(Spaces spaces, String ownAddress) throws IOException {
        if (!demote(ownAddress)) {
            return null;
        }
        try {
            ServerState last = refresh(spaces);
            for (Map.Entry<String, SpaceState> space : last.spaces().entrySet()) {
                while (!space.getValue().equals(copier.stateOf(space.getKey()))) {
                    String stuck = Objects.requireNonNull(followers.get(space.getKey()))
                            .failureFor(LONGEST_FAILURE);
                    if (stuck != null || closed) {
                        throw new IOException(Objects.requireNonNullElse(stuck, "This server is closing."));
                    }
                    LockSupport.parkNanos(CATCH_UP_CHECK.toNanos());
                }
            }
            return last.id();
        } catch (IOException e) {
            throw new IOException(
                    "The old primary now only reads, but this server could not get its last commits. Promote either of them"
                            + " again. " + e.getMessage(),
                    e);
        }
    }

    /** False if the primary is silent. One that answers other requests meanwhile is only busy, and is asked again. */
    private boolean demote(String ownAddress) throws IOException {
        for (int attempt = 0; attempt < DEMOTION_ATTEMPTS; attempt++) {
            long answers = link.answers();
            try {
                link.send("demote", new Protocol.Handover(ownAddress), DEMOTION_PATIENCE);
                return true;
            } catch (PrimaryLink.UnreachableException e) {
                if (link.answers() == answers) {
                    LOG.warn("Taking over without the old primary. {}", e.getMessage());
                    return false;
                }
            }
        }
        throw new IOException("The old primary at " + link.address + " answers, but has yet to give up its role."
                + " Promote again, or stop it first.");
    }

    /** Returns once nothing more is applied. */
    @Override
    public void close() {
        closed = true;
        timer.shutdown();
        followers.values().forEach(SpaceFollower::stop);
        link.close();
        Daemons.awaitEnd(timer);
        followers.values().forEach(SpaceFollower::stopAndWait);
    }
}
