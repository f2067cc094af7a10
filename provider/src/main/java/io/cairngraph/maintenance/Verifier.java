package io.cairngraph.maintenance;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Stamps;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.search.SearchIndexes;
import io.cairngraph.engine.search.SearchModule;
import io.cairngraph.maintenance.Violation.Kind;
import io.cairngraph.maintenance.Violation.Remedy;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Compares a snapshot with what its vertices and edges imply. A sound one is read twice in key order; only where the
 * {@link Digests} differ is it read again to name the keys. One fault is one violation: what merely follows from a lost
 * out copy or an unreadable row is not reported as well.
 */
final class Verifier {
    /** From after the vertex rows up to the keys of the store and the format, which start with {@code ff}. */
    private static final KeyRange AFTER_VERTICES = new KeyRange(Keys.typePrefix(Keys.EDGE), new byte[] {-1});

    private static final KeyRange BEFORE_VERTICES = new KeyRange(Bytes.EMPTY, Keys.typePrefix(Keys.TAG));
    private static final byte[] COUNTER_PREFIX = Arrays.copyOf(Keys.counter(0), Keys.counter(0).length - Long.BYTES);
    private static final int LAST_RESERVED_TYPE = 31;

    private final Subject subject;
    private final Set<Remedy> remedies;
    private final long maxBytes;
    private final Set<EdgeKey> withoutOutCopy;
    private final Findings findings;
    private final Digests digests = new Digests();
    private final Derivation derivation;

    private Verifier(Subject subject, Set<Remedy> remedies, long maxBytes, Set<EdgeKey> withoutOutCopy) {
        this.subject = subject;
        this.remedies = remedies;
        this.maxBytes = maxBytes;
        this.withoutOutCopy = new HashSet<>(withoutOutCopy);
        this.findings = new Findings(remedies);
        this.derivation = new Derivation(subject, remedies.contains(Remedy.DISCARD), findings, digests::expected);
    }

    /**
     * @param remedies for which {@link #fixes} are wanted
     * @param maxBytes of the heap, for the keys that are looked at closely
     */
    static Verifier run(Subject subject, Set<Remedy> remedies, long maxBytes) {
        Verifier verifier = new Verifier(subject, remedies, maxBytes, Set.of());
        verifier.compare();
        if (!verifier.withoutOutCopy.isEmpty()) {
            verifier = new Verifier(subject, remedies, maxBytes, verifier.withoutOutCopy);
            verifier.compare();
        }
        return verifier;
    }

    /** Also compares each search index with the data, on a snapshot of its own. */
    Verifier withSearch(SearchIndexes search) {
        for (IndexDefinition index : subject.indexes().all()) {
            SearchModule.Follower follower = search.followerOrNull(index);
            String problem =
                    follower == null || index.state() != IndexDefinition.State.READY ? null : follower.verify();
            if (problem != null) {
                findings.add(Kind.SEARCH_INDEX, () -> "the index " + index.name() + " " + problem);
            }
        }
        return this;
    }

    Verification result() {
        return findings.result(derivation.vertexCount, derivation.edgeCount);
    }

    Writes fixes() {
        return findings.fixes();
    }

    private void compare() {
        Set<EdgeKey> adopted = Set.copyOf(withoutOutCopy);
        derivation.run(adopted);
        Map<Long, byte[]> counters = new HashMap<>();
        scanRest(entry -> {
            if (isCompared(entry)) {
                digests.stored(entry.key(), entry.keyLength(), comparedValue(entry));
            } else {
                checkOther(entry, counters);
            }
            return true;
        });
        for (BitSet buckets : digests.differing(maxBytes)) {
            compareKeys(buckets, adopted);
        }
        // What an unreadable row had added to them cannot be known.
        if (derivation.unreadableVertices.isEmpty() && derivation.unreadableEdges.isEmpty()) {
            compareCounters(counters);
        }
    }

    private void scanRest(Snapshot.Visitor visitor) {
        subject.snapshot().scan(BEFORE_VERTICES, visitor);
        subject.snapshot().scan(AFTER_VERTICES, visitor);
    }

    private boolean isCompared(Snapshot.Entry entry) {
        int type = entry.keyLength() == 0 ? 0 : Keys.type(entry.key());
        return switch (type) {
            case Keys.INDEX -> {
                Optional<IndexDefinition> index = indexOf(entry.key(), entry.keyLength());
                yield index.isEmpty()
                        || (index.get().state() == IndexDefinition.State.READY
                                && !index.get().isSearch());
            }
            case Keys.SYSTEM, Keys.VARIABLE, Keys.EDGE_SOURCE -> false;
            default -> type < Keys.CATALOG || type > LAST_RESERVED_TYPE;
        };
    }

    /** An occurrence's value is itself the data, and was checked by decoding it. */
    private static byte[] comparedValue(Snapshot.Entry entry) {
        return Keys.type(entry.key()) == Keys.OCCURRENCE ? Bytes.EMPTY : entry.value();
    }

    private Optional<IndexDefinition> indexOf(byte[] key, int length) {
        return length < Keys.INDEX_PREFIX_LENGTH
                ? Optional.empty()
                : subject.indexes().withId(Bytes.intLittle(key, Keys.ITEM_LENGTH));
    }

    private void checkOther(Snapshot.Entry entry, Map<Long, byte[]> counters) {
        byte[] buffer = entry.key();
        if (entry.keyLength() == COUNTER_PREFIX.length + Long.BYTES
                && Arrays.equals(buffer, 0, COUNTER_PREFIX.length, COUNTER_PREFIX, 0, COUNTER_PREFIX.length)) {
            counters.put(Bytes.longBig(buffer, COUNTER_PREFIX.length), entry.value());
        } else if (Keys.type(buffer) == Keys.VARIABLE) {
            byte[] key = entry.copyKey();
            byte[] value = entry.value();
            try {
                Values.decode(value);
            } catch (RuntimeException undecodable) {
                findings.add(
                        Kind.UNREADABLE_ROW,
                        key,
                        null,
                        () -> "the variable with the key " + Findings.show(key) + " does not decode");
            }
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole key.
    private void compareKeys(BitSet buckets, Set<EdgeKey> adopted) {
        Map<ByteBuffer, byte[]> expected = new LinkedHashMap<>();
        Set<ByteBuffer> contested = new HashSet<>();
        new Derivation(subject, remedies.contains(Remedy.DISCARD), new Findings(Set.of()), (key, value) -> {
                    if (buckets.get(Digests.bucket(key, key.length))
                            && expected.put(ByteBuffer.wrap(key), value) != null) {
                        contested.add(ByteBuffer.wrap(key));
                        findings.add(
                                Kind.DUPLICATE_ID, () -> describe(key, value) + " is claimed by another element too");
                    }
                })
                .run(adopted);
        expected.keySet().removeAll(contested);
        scanRest(entry -> {
            if (isCompared(entry) && buckets.get(Digests.bucket(entry.key(), entry.keyLength()))) {
                byte[] key = entry.copyKey();
                byte[] proper = expected.remove(ByteBuffer.wrap(key));
                if (proper == null && !contested.contains(ByteBuffer.wrap(key))) {
                    superfluous(key, entry.value());
                } else if (proper != null && !isSound(entry, proper)) {
                    findings.add(kindOf(key), key, proper, () -> describe(key, proper) + " has the wrong content");
                }
            }
            return true;
        });
        expected.forEach((key, proper) -> findings.add(
                kindOf(key.array()), key.array(), proper, () -> describe(key.array(), proper) + " is missing"));
    }

    private static boolean isSound(Snapshot.Entry entry, byte[] proper) {
        return Keys.type(entry.key()) == Keys.INDEX
                ? Stamps.isSound(entry.value(), proper)
                : Arrays.equals(proper, comparedValue(entry));
    }

    private void superfluous(byte[] key, byte[] value) {
        if (belongsToUnreadable(key, value)) {
            return;
        }
        EdgeKey edge = subject.edge(key);
        if (edge != null && subject.snapshot().get(subject.keys().outCopy(edge)) == null) {
            withoutOutCopy.add(edge);
        }
        Kind kind = kindOf(key) == Kind.EDGE_COPY ? Kind.STRAY_KEY : kindOf(key);
        findings.add(kind, key, null, () -> "no element accounts for " + noun(key) + " " + Findings.show(key));
    }

    private boolean belongsToUnreadable(byte[] key, byte[] value) {
        try {
            return switch (Keys.type(key)) {
                case Keys.EDGE -> derivation.unreadableEdges.contains(Keys.edgeOf(key));
                case Keys.EDGE_ID -> derivation.unreadableEdges.contains(Keys.edgeOfIdValue(value));
                case Keys.OCCURRENCE -> derivation.unreadableVertices.get(Keys.vertex(key));
                case Keys.VERTEX_ID -> derivation.unreadableVertices.get(Keys.vertexOfIdValue(value));
                case Keys.INDEX ->
                    indexOf(key, key.length)
                            .map(IndexDefinition::label)
                            .filter(label -> label.kind() == ElementKind.VERTEX
                                    ? derivation.unreadableVertices.get(Keys.vertexOfEntry(key))
                                    : derivation.unreadableEdges.contains(Keys.edgeOfEntry(key, label.id())))
                            .isPresent();
                default -> false;
            };
        } catch (IndexOutOfBoundsException namesNoElement) {
            return false;
        }
    }

    private static Kind kindOf(byte[] key) {
        return switch (key.length == 0 ? 0 : Keys.type(key)) {
            case Keys.EDGE -> Kind.EDGE_COPY;
            case Keys.INDEX -> Kind.INDEX_ENTRY;
            case Keys.VERTEX_ID, Keys.EDGE_ID -> Kind.ID_ROW;
            default -> Kind.STRAY_KEY;
        };
    }

    private String noun(byte[] key) {
        return switch (kindOf(key)) {
            case INDEX_ENTRY ->
                indexOf(key, key.length)
                        .map(index -> "the entry of " + index.name())
                        .orElse("the index entry");
            case ID_ROW -> "the id row";
            default -> "the key";
        };
    }

    /** For a key and value that were derived, and are therefore well formed. */
    private String describe(byte[] key, byte[] value) {
        return switch (Keys.type(key)) {
            case Keys.EDGE ->
                "the " + (Keys.labelId(key) > 0 ? "out" : "in") + " copy of " + subject.name(Keys.edgeOf(key));
            case Keys.VERTEX_ID -> "the id row of " + subject.name(Keys.vertexOfIdValue(value));
            case Keys.EDGE_ID -> "the id row of " + subject.name(Keys.edgeOfIdValue(value));
            case Keys.INDEX ->
                noun(key) + " for " + subject.owner(indexOf(key, key.length).orElseThrow(), key);
            default -> "the key " + Findings.show(key);
        };
    }

    private void compareCounters(Map<Long, byte[]> stored) {
        LongLongHashMap proper = derivation.counters;
        Set<Long> names = new TreeSet<>(stored.keySet());
        for (LongLongCursor counter : proper) {
            names.add(counter.key);
        }
        subject.indexes().all().stream()
                .filter(index -> index.state() != IndexDefinition.State.READY)
                .forEach(index -> names.remove(Counters.entries(index.id())));
        for (long name : names) {
            long count = proper.get(name);
            byte[] value = stored.get(name);
            if (!Arrays.equals(value == null ? Counters.encode(0) : value, Counters.encode(count))) {
                findings.add(
                        Kind.COUNTER,
                        Keys.counter(name),
                        count == 0 ? null : Counters.encode(count),
                        () -> counterName(name) + " is " + shown(value) + ", but the data has " + count);
            }
        }
    }

    private static Object shown(byte @Nullable [] counter) {
        return counter == null || counter.length == Long.BYTES ? Counters.decode(counter) : "unreadable";
    }

    private String counterName(long counter) {
        for (ElementKind kind : ElementKind.values()) {
            for (Label label : subject.catalog().labels(kind)) {
                if (counter == Counters.elements(label.id())) {
                    return "the count of the " + kind + " label " + label;
                }
                for (Column column : label.columns()) {
                    if (counter == Counters.owners(label.id(), column.id())) {
                        return "the count of " + label + " with "
                                + subject.catalog().keyName(column.keyId());
                    }
                }
            }
        }
        return subject.indexes().all().stream()
                .filter(index -> counter == Counters.entries(index.id()))
                .map(index -> "the count of entries in " + index.name())
                .findFirst()
                .orElse("the counter " + Long.toHexString(counter));
    }
}
