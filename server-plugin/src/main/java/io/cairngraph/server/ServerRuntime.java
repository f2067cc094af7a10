package io.cairngraph.server;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import io.cairngraph.process.service.StartService;
import io.cairngraph.server.access.Logins;
import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.access.Users;
import io.cairngraph.server.execution.Dispatcher;
import io.cairngraph.server.execution.QueryRunner;
import io.cairngraph.server.execution.Request;
import io.cairngraph.server.execution.ServedSpaces;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.output.Outboxes;
import io.cairngraph.server.service.ActivityServices;
import io.cairngraph.server.service.FileService;
import io.cairngraph.server.service.ServedSpaceServices;
import io.cairngraph.server.service.UserServices;
import io.cairngraph.server.settings.Exposure;
import io.cairngraph.server.settings.ServerSettings;
import io.cairngraph.server.standby.Replication;
import io.cairngraph.server.wire.Backend;
import io.cairngraph.server.wire.Endpoints;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything that a server holds open apart from its port, put together and taken apart in order. */
final class ServerRuntime implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ServerRuntime.class);
    private static final Duration USER_REFRESH = Duration.ofMillis(250);

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final Backend backend;

    ServerRuntime(ServerSettings settings, String host, boolean secure) {
        Replication replication = new Replication(settings);
        Users users = Users.of(Settings.of(settings.graph()), settings.folder());
        closers.push(users::close);
        try {
            checkExposure(host, users, secure || settings.plainText());
            backend = assemble(settings, users, replication);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
        DrainOnShutdown.RUNNING.add(this);
    }

    private static void checkExposure(String host, Users users, boolean secureOrVouchedFor) {
        if (!users.loginRequired() && Exposure.isBeyondLoopback(host)) {
            throw new IllegalArgumentException(
                    "Listening on " + host + " needs a user, or anyone could change the graph."
                            + " Add one first: cairn user add --data DIR --role admin NAME");
        }
        if (!secureOrVouchedFor) {
            Exposure.refusePlainText(
                    host,
                    "passwords and data would cross the network in the clear",
                    "Set cairn.server.keyStore to turn it on",
                    "pass --plain-text, or set cairn.server.plainText=true");
        }
    }

    private Backend assemble(ServerSettings settings, Users users, Replication replication) {
        // The graph comes first, since it refuses a folder that is locked or not Cairn's before anything is written
        // there.
        ServedSpaces spaces = new ServedSpaces(settings);
        closers.push(spaces::close);
        closers.push(replication::close);
        ServerFiles.createPrivate(settings.folder());
        closers.push(() -> ServerAddress.withdraw(settings.folder()));
        JsonLog audit = new JsonLog(settings.folder(), "audit");
        closers.push(audit::close);
        JsonLog slowLog = new JsonLog(settings.folder(), "slow-queries");
        closers.push(slowLog::close);
        Dispatcher dispatcher = new Dispatcher(settings);
        closers.push(dispatcher::close);
        dispatcher.every(USER_REFRESH, users::refresh);
        Outboxes outboxes = new Outboxes(
                settings.limits(), settings.folder(), Runtime.getRuntime().maxMemory());
        dispatcher.every(Dispatcher.WATCH_INTERVAL, outboxes::enforce);

        ServerFiles files = new ServerFiles(settings.files());
        List<StartService> services = new ArrayList<>(new UserServices(users, audit).all());
        services.addAll(new ActivityServices(dispatcher, audit).all());
        services.addAll(new ServedSpaceServices(spaces, users, dispatcher).all());
        spaces.prepareEach(graph -> {
            FileService.confineAll(graph.getServiceRegistry(), files);
            services.forEach(graph.getServiceRegistry()::registerService);
            replication.prepare(graph);
        });
        replication.start(spaces.all());
        dispatcher.every(Duration.ofSeconds(10), replication::tidy);
        return new Backend(
                settings,
                users,
                new Logins(users, audit, settings.limits().loginFailures()),
                audit,
                files,
                spaces,
                dispatcher,
                outboxes,
                replication,
                new QueryRunner(settings, spaces, dispatcher, audit, slowLog));
    }

    void announce(URI address) {
        ServerAddress.announce(backend.settings().folder(), address);
    }

    Backend backend() {
        return backend;
    }

    Endpoints endpoints() {
        return new Endpoints(backend);
    }

    CairnGraph graph(String source) {
        return backend.spaces().graph(backend.spaces().spaceOf(source));
    }

    /**
     * By the name of their traversal source. It asks no cluster: Gremlin Server lists them as it stops, and would never
     * end after a failure.
     */
    Map<String, CairnGraph> openGraphs() {
        Map<String, CairnGraph> graphs =
                new HashMap<>(isOpen() ? backend.spaces().openGraphs() : Map.of());
        CairnGraph usual = graphs.get(backend.spaces().defaultSpace());
        if (usual != null) {
            graphs.put(Request.DEFAULT_SOURCE, usual);
        }
        return graphs;
    }

    void drain() {
        backend.dispatcher().drain(backend.settings().drainTime());
    }

    synchronized boolean isOpen() {
        return !closers.isEmpty();
    }

    @Override
    public synchronized void close() {
        DrainOnShutdown.RUNNING.remove(this);
        while (!closers.isEmpty()) {
            try {
                closers.pop().run();
            } catch (RuntimeException e) {
                LOG.error("A part of the server failed to close", e);
            }
        }
    }
}
