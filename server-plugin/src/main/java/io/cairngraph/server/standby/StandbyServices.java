package io.cairngraph.server.standby;

import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.StartService;
import io.cairngraph.store.Epochs;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.standby.status}, and the two services with which a client reads its own write on a standby. */
final class StandbyServices {
    private static final Pattern POSITION = Pattern.compile("(\\d{1,18})@([0-7][0-9a-f]{15})");
    private static final Duration DEFAULT_WAIT = Duration.ofSeconds(10);
    private static final Duration CHECK = Duration.ofMillis(2);

    private StandbyServices() {}

    static List<StartService> all(Supplier<Map<String, Object>> status) {
        return List.of(
                new StartService(
                        "cairn.standby.status", Map.of(), false, (graph, arguments) -> IteratorUtils.of(status.get())),
                new StartService(
                        "cairn.standby.position",
                        Map.of(),
                        false,
                        (graph, arguments) -> IteratorUtils.of(positionOf(storeOf(graph)))),
                new StartService(
                        "cairn.standby.await",
                        Map.of(
                                "position", "what cairn.standby.position gave on the primary",
                                "seconds", "how long to wait for it; 10 if not given"),
                        false,
                        (graph, arguments) -> IteratorUtils.of(await(storeOf(graph), arguments))));
    }

    private static Store storeOf(BaseGraph graph) {
        return Internals.of(graph).engine().store();
    }

    static String positionOf(Store store) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.number() + "@"
                    + HexFormat.of().toHexDigits(Epochs.of(snapshot).current().id());
        }
    }

    private static String await(Store store, Arguments arguments) {
        Matcher position = POSITION.matcher(arguments.required("position", String.class));
        if (!position.matches()) {
            throw arguments.invalid("position", "what cairn.standby.position gave");
        }
        long commit = Long.parseLong(position.group(1));
        long epoch = Long.parseLong(position.group(2), 16);
        Duration longest = arguments.has("seconds") ? arguments.seconds("seconds") : DEFAULT_WAIT;
        for (long start = System.nanoTime(); ; LockSupport.parkNanos(CHECK.toNanos())) {
            try (Snapshot snapshot = store.snapshot()) {
                Epochs epochs = Epochs.of(snapshot);
                if (snapshot.number() >= commit && epochs.includes(epoch, commit)) {
                    return position.group();
                }
                if (!store.isStandby() || (epochs.includes(epoch, 0) && !epochs.includes(epoch, commit))) {
                    throw new IllegalStateException("This server will never have " + position.group()
                            + ": a promotion or a restore left it out.");
                }
            }
            if (Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(longest) > 0) {
                throw new IllegalStateException("This standby has not reached " + position.group()
                        + " in time. Wait again, or read from the primary.");
            }
        }
    }
}
