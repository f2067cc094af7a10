package io.cairngraph.server.standby;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import io.cairngraph.Spaces;
import io.cairngraph.StorageException;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.NewEpoch;
import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.ServerSettings;
import io.cairngraph.server.settings.StandbySettings;
import io.cairngraph.server.standby.Protocol.SpaceState;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Store;
import io.cairngraph.store.rocks.CommitStream;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's role as a primary or a standby, and its change. Any server ships its commits to whoever may ask. */
public final class Replication implements AutoCloseable {
    public static final String ROOT = "/replication/";

    static final String USERS = "users.json";

    private static final Logger LOG = LoggerFactory.getLogger(Replication.class);

    private final ServerSettings settings;
    private final Settings graphSettings;
    private final String run = UUID.randomUUID().toString();
    /** Not the server's workers: a standby's requests mostly wait, and would count as queries that a drain waits for. */
    private final ExecutorService threads = Executors.newCachedThreadPool(BasicThreadFactory.builder()
            .namingPattern("cairn-ship-%d")
            .daemon(true)
            .build());

    private final Object roleLock = new Object();
    private volatile @Nullable Follower follower;
    private volatile @Nullable Spaces spaces;
    private volatile @Nullable Shipper shipper;

    /** A server that is to follow another gets its spaces and users here, before anything opens them. */
    public Replication(ServerSettings settings) {
        this.settings = settings;
        this.graphSettings = Settings.of(settings.graph());
        URI primary = settings.standby().primary();
        if (graphSettings.isOnCluster()
                && (primary != null || settings.standby().waitForStandby())) {
            throw new IllegalArgumentException(
                    "A server on a cluster can neither follow another nor wait for a standby.");
        }
        if (primary != null) {
            try {
                DataFolder.claim(graphSettings.directory());
                Follower preparing = new Follower(primary, id(), settings);
                preparing.prepareFolder();
                follower = preparing;
            } catch (IOException e) {
                throw new IllegalStateException(SpaceFollower.describe(e), e);
            }
        }
    }

    /** For each graph, before it is served. */
    public void prepare(CairnGraph graph) {
        StandbyServices.all(this::status).forEach(graph.getServiceRegistry()::registerService);
        Store store = Internals.of(graph).engine().store();
        if (settings.standby().waitForStandby() && !store.isStandby()) {
            CommitStream.of(store).requireStandby(settings.standby().timeout());
        }
    }

    public void start(Spaces served) {
        spaces = served;
        shipper = new Shipper(served, threads);
        Optional.ofNullable(follower).ifPresent(following -> following.start(served));
    }

    /** Frees what standbys that went away left behind. Call it now and then. */
    public void tidy() {
        Objects.requireNonNull(shipper).closeIdle();
    }

    /** Answers a request of a server's admin, on a thread of its own. */
    public CompletableFuture<byte[]> answer(String operation, byte[] body) {
        if (graphSettings.isOnCluster()) {
            throw RequestException.invalid("A server on a cluster has no standby, and is none.");
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        Object reply = route(operation, body);
                        return reply instanceof byte[] frames ? frames : Protocol.JSON.writeValueAsBytes(reply);
                    } catch (IOException | InterruptedException e) {
                        throw new CompletionException(e);
                    }
                },
                threads);
    }

    private Object route(String operation, byte[] body) throws IOException, InterruptedException {
        Shipper shipping = Objects.requireNonNull(shipper);
        return switch (operation) {
            case "state" -> state();
            case "commits" -> shipping.commits(Protocol.JSON.readValue(body, Protocol.Commits.class));
            case "copy" -> shipping.copy(Protocol.JSON.readValue(body, Protocol.Series.class));
            case "piece" -> shipping.piece(Protocol.JSON.readValue(body, Protocol.Piece.class));
            case "demote" -> demote(successor(body));
            case "promote" -> promote(successor(body));
            default -> throw RequestException.invalid("Nothing answers " + ROOT + operation + ".");
        };
    }

    private static String successor(byte[] body) throws IOException {
        String address = Protocol.JSON.readTree(body).path("address").asText();
        return StandbySettings.address(address, "The field address").toString();
    }

    private Protocol.ServerState state() throws IOException {
        List<String> names = served().names();
        Map<String, SpaceState> states = new TreeMap<>();
        stores().forEach((name, store) -> states.put(name, SpaceState.of(store)));
        states.keySet().retainAll(names);
        return new Protocol.ServerState(id(), run, names, states, usersOf(settings));
    }

    /** From now on, and after any restart, it only reads. */
    private Map<String, Object> demote(String successor) {
        synchronized (roleLock) {
            served().whileClosed(List.of(), () -> {
                setPrimary(successor);
                String refusal =
                        DataFolder.standbyRefusal(graphSettings.directory()).orElseThrow();
                for (Store store : stores().values()) {
                    CommitStream stream = CommitStream.of(store);
                    stream.becomeStandby(refusal);
                    stream.syncAll();
                }
            });
            LOG.warn(
                    "This server now only reads, since {} takes over. Start it with --follow to follow that.",
                    successor);
            return Map.of("primary", successor);
        }
    }

    /** The folder stays a standby's until every space has its new epoch, so one that is cut short can be done again. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private Map<String, Object> promote(String ownAddress) throws IOException {
        synchronized (roleLock) {
            String former = DataFolder.primaryOf(graphSettings.directory())
                    .orElseThrow(() -> RequestException.invalid("This server is the primary already."));
            // Closing would flush, so that is done while the old primary is waited for. A failure shows at the close.
            stores().values().forEach(store -> threads.submit(store.upkeep()::flush));
            Follower following = follower;
            String demoted = following == null ? null : following.takeOver(served(), ownAddress);
            if (following != null) {
                following.close();
                follower = null;
            }
            DataFolder folder = DataFolder.existing(graphSettings.directory());
            List<String> names = served().names();
            Map<String, Long> commits = new TreeMap<>();
            served().whileClosed(names, () -> {
                names.forEach(name -> commits.put(name, folder.withStore(name, store -> {
                    CommitStream stream = CommitStream.of(store);
                    long last = stream.durable();
                    if (demoted != null) {
                        // So that it can follow without a new copy.
                        stream.hold(Shipper.holdOf(demoted), last, false);
                    }
                    NewEpoch.begin(store, true);
                    return last;
                })));
                setPrimary(null);
            });
            LOG.warn("This server is now the primary, in place of {}.", former);
            return Map.of("former", former, "demoted", demoted != null, "commits", commits);
        }
    }

    private Map<String, Object> status() {
        Optional<String> primary = DataFolder.primaryOf(graphSettings.directory());
        Follower following = follower;
        Map<String, Object> positions = new TreeMap<>();
        Map<String, Object> failures = new TreeMap<>();
        stores().forEach((name, store) -> {
            positions.put(name, StandbyServices.positionOf(store));
            Optional.ofNullable(following).map(each -> each.failure(name)).ifPresent(text -> failures.put(name, text));
        });
        Map<String, Object> status = new LinkedHashMap<>();
        status.put("role", primary.isPresent() ? "standby" : "primary");
        primary.ifPresent(address -> status.put("primary", address));
        status.put("following", following != null);
        status.put("positions", positions);
        status.put("failures", failures);
        status.put("diverged", new ArrayList<>(following == null ? List.of() : following.copier.divergences()));
        return status;
    }

    /** Without any that cannot be opened. */
    private Map<String, Store> stores() {
        Map<String, Store> stores = new TreeMap<>();
        for (String name : served().names()) {
            try {
                CairnGraph graph = served().get(name);
                if (graph != null) {
                    stores.put(name, Internals.of(graph).engine().store());
                }
            } catch (StorageException e) {
                LOG.debug("The space {} is left out", name, e);
            }
        }
        return stores;
    }

    private Spaces served() {
        return Objects.requireNonNull(spaces);
    }

    private void setPrimary(@Nullable String address) {
        try {
            DataFolder.existing(graphSettings.directory()).setPrimary(address);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Names this folder to its primary, which keeps commits for it across restarts. */
    private synchronized String id() throws IOException {
        Path file = settings.folder().resolve("id");
        if (!Files.exists(file)) {
            ServerFiles.createPrivate(settings.folder());
            Folders.write(file, UUID.randomUUID() + "\n");
        }
        return Files.readString(file).strip();
    }

    static @Nullable String usersOf(ServerSettings settings) throws IOException {
        Path file = settings.folder().resolve(USERS);
        return Files.exists(file) ? Files.readString(file) : null;
    }

    /** Before the spaces close. */
    @Override
    public void close() {
        Optional.ofNullable(follower).ifPresent(Follower::close);
        Optional.ofNullable(shipper).ifPresent(Shipper::close);
        threads.shutdown();
    }
}
