package io.cairngraph.engine.record;

import com.carrotsearch.hppc.IntHashSet;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Lifetime;
import io.cairngraph.catalog.Lifetime.Term;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Conversions;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.codec.Stamps;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What may be stored and yet be gone, as of one commit: elements whose TTL has ended, supernodes that were dropped while
 * their edges are still being removed, and the edges of both. Immutable. It knows which labels can be concerned at all,
 * so that reads of the others check nothing.
 */
public final class Expiry {
    private static final int OWN = 1;
    private static final int SOURCE = 2;
    private static final int TARGET = 4;
    private static final byte[] CONDEMNED = Keys.systemPrefix(Keys.CONDEMNED);

    /** It describes the snapshots from this one on. */
    public final long since;

    private final Catalog catalog;
    private final long lifetimeVersion;
    private final Lifetime[] lifetimes;
    /** By label id, for what reasons one of its elements can be gone. */
    private final byte[] exposure;

    private final IntHashSet condemned = new IntHashSet();
    private final boolean concernsVertices;
    private final boolean empty;

    /** The catalog must have reached the snapshot, and no further. */
    public Expiry(Catalog catalog, Snapshot snapshot) {
        this.catalog = catalog;
        this.since = snapshot.number();
        this.lifetimeVersion = catalog.rules().lifetimeVersion();
        this.lifetimes = new Lifetime[catalog.labelLimit()];
        this.exposure = new byte[lifetimes.length];
        Arrays.fill(lifetimes, Lifetime.NONE);
        for (Label label : catalog.rules().labels()) {
            lifetimes[label.id()] = label.rules().lifetime();
            exposure[label.id()] = (byte) (lifetimes[label.id()].isActive() ? OWN : 0);
        }
        snapshot.scan(KeyRange.withPrefix(CONDEMNED), entry -> {
            int vertex = (int) Keys.systemId(entry.key());
            condemned.add(vertex);
            exposure[labelId(vertex)] = OWN;
            return true;
        });
        this.concernsVertices = catalog.labels(ElementKind.VERTEX).stream().anyMatch(this::concerns);
        this.empty =
                !concernsVertices && catalog.labels(ElementKind.EDGE).stream().noneMatch(this::concerns);
        if (concernsVertices) {
            KeyRange joins = new KeyRange(
                    Keys.counter(Counters.joins(0, 0, 0)), Keys.counter(Counters.joins(exposure.length, 0, 0)));
            snapshot.scan(joins, entry -> {
                long counter = Keys.systemId(entry.key());
                exposure[Counters.joinedBy(counter)] |=
                        (byte) byEnds(Counters.joinedFrom(counter), Counters.joinedTo(counter));
                return true;
            });
        }
    }

    public boolean isEmpty() {
        return empty;
    }

    /** Whether it no longer holds after a commit, which the catalog has applied. */
    public boolean isOutdatedBy(Writes writes) {
        if (lifetimeVersion != catalog.rules().lifetimeVersion()
                || writes.startsWith(writes.find(CONDEMNED), CONDEMNED)) {
            return true;
        }
        byte[] edges = Keys.typePrefix(Keys.EDGE);
        for (int at = concernsVertices ? writes.find(edges) : writes.size(); writes.startsWith(at, edges); at++) {
            if (writes.kind(at) == Writes.Kind.INSERT) {
                EdgeKey edge = Keys.edgeOf(writes.key(at));
                if ((byEnds(labelId(edge.source()), labelId(edge.target())) & ~exposure(edge.type())) != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private int byEnds(int fromLabelId, int toLabelId) {
        return (concerns(fromLabelId) ? SOURCE : 0) | (concerns(toLabelId) ? TARGET : 0);
    }

    private int labelId(int vertex) {
        Label label = catalog.ordinals().labelOf(vertex);
        return label == null ? 0 : label.id();
    }

    private int exposure(int labelId) {
        return labelId < exposure.length ? exposure[labelId] : 0;
    }

    /** Whether any stored element of the label can be gone. */
    public boolean concerns(int labelId) {
        return exposure(labelId) != 0;
    }

    public boolean concerns(Label label) {
        return concerns(label.id());
    }

    public Lifetime lifetime(int labelId) {
        return labelId < lifetimes.length ? lifetimes[labelId] : Lifetime.NONE;
    }

    public boolean isCondemned(int vertex) {
        return condemned.contains(vertex);
    }

    public int[] condemned() {
        return condemned.toArray();
    }

    /** Whether the element's own TTL has ended, whatever has become of an edge's ends. */
    public boolean isOver(StoredElement element, long now) {
        Lifetime lifetime = lifetime(element.label().id());
        Term term = lifetime.term();
        if (term != null && term.isOver(start(term, element), now)) {
            return true;
        }
        for (Lifetime.Ended old : lifetime.ended()) {
            if (RowLayout.writeTime(element.row()) <= old.at()
                    && old.term().isOver(start(old.term(), element), old.at())) {
                return true;
            }
        }
        return false;
    }

    /** When the element's life counts from. */
    private static long start(Term term, StoredElement element) {
        return term.countsFromWrite() ? RowLayout.writeTime(element.row()) : latest(term, element.value(term.keyId()));
    }

    /** The latest of the times that were read under a TTL's key, or {@link Long#MAX_VALUE} if there is none. */
    public static long latest(Term term, @Nullable Object read) {
        if (read instanceof MultiValue multi) {
            return multi.values().stream()
                    .mapToLong(value -> Conversions.micros(value, term.unit()))
                    .max()
                    .orElseThrow();
        }
        return read == null ? Long.MAX_VALUE : Conversions.micros(read, term.unit());
    }

    /** The value of the element's index entries, under its label's TTL as it is now. */
    public static byte[] stamp(StoredElement element) {
        Lifetime lifetime = element.label().rules().lifetime();
        Term term = lifetime.term();
        return term == null ? Bytes.EMPTY : Stamps.encode(lifetime.generation(), start(term, element));
    }
}
