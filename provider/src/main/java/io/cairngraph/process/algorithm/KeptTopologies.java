package io.cairngraph.process.algorithm;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.algorithm.kernel.Topology;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The flat copies that recent runs made, for the next run on the same data. They count against the budget, give way to
 * any run that needs the room, and go after a few minutes without use.
 */
final class KeptTopologies {
    /** A smaller graph is copied in less time than keeping it is worth. */
    static final int FEWEST_EDGES = 10_000;

    /** A topology, with the orders of its ids that runs have asked for. */
    static final class Copy {
        final VertexSet vertices;
        final Topology topology;

        /** The commit that it was read at. */
        private final long number;

        private final Memory memory;
        private final List<Memory.Reservation> reservations = new ArrayList<>();
        private final Map<VertexIds.Order, VertexIds> ids = new ConcurrentHashMap<>();
        private boolean released;

        private Copy(BaseGraph view, VertexSet vertices, Topology topology) {
            this.vertices = vertices;
            this.topology = topology;
            this.number = Internals.of(view).current().number();
            this.memory = Internals.of(view).engine().memory();
        }

        @Nullable
        VertexIds ids(VertexIds.Order order) {
            return ids.get(order);
        }

        void keep(VertexIds.Order order, VertexIds sorted) {
            if (reserve(sorted.bytes())) {
                ids.put(order, sorted);
            }
        }

        private synchronized boolean reserve(long bytes) {
            Memory.Reservation reservation = released ? null : memory.reserve(bytes);
            return reservation != null && reservations.add(reservation);
        }

        private synchronized void release() {
            released = true;
            reservations.forEach(Memory.Reservation::close);
        }
    }

    private record Key(Engine engine, Selection selection) {}

    private static final Cache<Key, Copy> COPIES = Caffeine.newBuilder()
            .executor(Runnable::run)
            .scheduler(Scheduler.systemScheduler())
            .expireAfterAccess(Duration.ofMinutes(5))
            .<Key, Copy>removalListener(
                    (key, copy, cause) -> Objects.requireNonNull(copy).release())
            .build();

    private KeptTopologies() {}

    static @Nullable Copy find(BaseGraph view, Selection selection) {
        Copy copy = isShared(view, selection)
                ? COPIES.getIfPresent(new Key(Internals.of(view).engine(), selection))
                : null;
        long number = Internals.of(view).current().number();
        boolean same = copy != null
                && (copy.number == number
                        || Internals.of(view).engine().lastDataChange() <= Math.min(copy.number, number));
        return same ? copy : null;
    }

    /** Null if it was not kept. */
    static @Nullable Copy keep(BaseGraph view, Selection selection, VertexSet vertices, Topology topology) {
        if (!isShared(view, selection) || topology.edges() < FEWEST_EDGES) {
            return null;
        }
        COPIES.asMap().entrySet().removeIf(entry -> {
            Engine engine = entry.getKey().engine();
            return engine.isClosed() || engine.lastDataChange() > entry.getValue().number;
        });
        long bytes = vertices.bytes() + Topology.bytes(topology.size(), topology.edges(), selection.weight() != null);
        Copy copy = new Copy(view, vertices, topology);
        if (!copy.reserve(bytes)) {
            // The newest is the likeliest to be asked for again.
            release(Internals.of(view).engine().memory());
            if (!copy.reserve(bytes)) {
                return null;
            }
        }
        COPIES.put(new Key(Internals.of(view).engine(), selection), copy);
        return copy;
    }

    @SuppressWarnings("ReferenceEquality") // Spaces that share a budget share the object.
    static void release(Memory memory) {
        COPIES.asMap().keySet().removeIf(key -> key.engine().memory() == memory);
    }

    /** Whether every transaction at this commit would read the same. */
    private static boolean isShared(BaseGraph view, Selection selection) {
        Transaction transaction = Internals.of(view).current();
        return Internals.of(view).optimizes()
                && selection.isPlain()
                && !transaction.hasWrites()
                && Stream.of(ElementKind.values())
                        .flatMap(kind -> selection.labels(transaction.catalog(), kind).stream())
                        .noneMatch(transaction::isFiltered);
    }
}
