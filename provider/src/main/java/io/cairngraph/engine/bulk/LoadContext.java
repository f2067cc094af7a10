package io.cairngraph.engine.bulk;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.record.Conformance;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.Snapshot;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** What the loading of vertices and of edges share. */
final class LoadContext {
    final Catalog catalog;
    /** The graph as it was when the load began. */
    final Transaction existing;

    final BulkLoad.Settings settings;
    final Indexes indexes;
    final Scratch scratch;
    final ExternalSort sort;
    final Claims claims;
    final UniqueEntries uniqueEntries;
    final SourceMarks sourceMarks = new SourceMarks();
    final long writeTime;

    /** Whether any label has a schema or a TTL, or the graph is strict. A change of those fails the load. */
    final boolean hasRules;
    /** Whether the graph or this load has a supplied id that could also be generated. */
    boolean hasAmbiguousIds;

    boolean generatesIds;

    private final Snapshot start;

    LoadContext(Transaction existing, Snapshot start, BulkLoad.Settings settings, Scratch scratch, ExternalSort sort) {
        this.catalog = existing.catalog();
        this.existing = existing;
        this.settings = settings;
        this.indexes = catalog.indexes();
        this.scratch = scratch;
        this.sort = sort;
        this.claims = new Claims(scratch);
        this.uniqueEntries = new UniqueEntries(existing, indexes, start, scratch, claims);
        this.start = start;
        this.writeTime = existing.engine().writeTime();
        this.hasRules = !catalog.rules().isEmpty();
        this.hasAmbiguousIds = existing.stored(Counters.AMBIGUOUS_IDS) > 0;
    }

    boolean hadAny(ElementKind kind) {
        return catalog.labels(kind).stream().anyMatch(label -> existing.stored(Counters.elements(label.id())) > 0);
    }

    String defaultLabel(ElementKind kind) {
        return kind == ElementKind.VERTEX ? settings.vertexLabel() : settings.edgeLabel();
    }

    /** The id row of a new element. One that is stored all the same can only be an expired element's. */
    void claimId(byte[] key) {
        claims.untaken(key, key);
        if (existing.isFiltered() && start.get(key) != null) {
            claims.vacated(key);
        }
    }

    /** The row of a stored element that the load updates. */
    void claimRow(Label label, byte[] key) {
        claims.unchanged(key, key);
        if (existing.isFiltered(label)) {
            claims.alive(key);
        }
    }

    /** The label of a new element; null stands for the default one. */
    Label label(ElementKind kind, @Nullable String given) {
        String name = given != null ? given : defaultLabel(kind);
        Label known = catalog.label(kind, name);
        if (hasRules) {
            Conformance.checkLabel(catalog, kind, name, known);
            if (known != null) {
                known.checkOpen();
            }
        }
        return known != null ? known : catalog.ensureLabel(kind, checkedName(RejectedException.LABEL, "a label", name));
    }

    int keyId(String key) {
        int known = catalog.keyId(key);
        return known >= 0 ? known : catalog.ensureKey(checkedName(key, "a property key", key));
    }

    private static String checkedName(String part, String what, String name) {
        if (name.isEmpty() || Graph.Hidden.isHidden(name)) {
            throw new RejectedException(part, what + " may not be empty or start with ~, as " + quote(name) + " does");
        }
        return name;
    }

    static Object canonical(Object id) {
        if (!Ids.canBeSupplied(id)) {
            throw new RejectedException(
                    RejectedException.ID,
                    "an id must be a String, Long, Integer or UUID, but " + quote(id) + " is a "
                            + id.getClass().getSimpleName());
        }
        if (id instanceof String text && text.length() > Ids.MAX_TEXT_LENGTH) {
            throw new RejectedException(
                    RejectedException.ID, "an id may have at most " + Ids.MAX_TEXT_LENGTH + " characters");
        }
        return Objects.requireNonNull(Ids.canonical(id));
    }

    /** The text of an id that is none, or the number or UUID that a text spells. */
    static @Nullable Object twinOf(Object id) {
        if (!(id instanceof String text)) {
            return id.toString();
        }
        Object spelled = Ids.spelledBy(text);
        return spelled != null && spelled.toString().equalsIgnoreCase(text) ? spelled : null;
    }

    /** Whether an element that the graph has already is to be updated; false if it is to be left alone. */
    boolean updates(ElementKind kind, Object id) {
        if (settings.onExisting() == OnExisting.FAIL) {
            throw new RejectedException(
                    RejectedException.ID,
                    "the graph already has " + (kind == ElementKind.EDGE ? "an " : "a ") + kind + " with the id "
                            + quote(id) + ". To keep or change it, pass --on-existing skip or update");
        }
        return settings.onExisting() == OnExisting.UPDATE;
    }

    static RejectedException repeated(ElementKind kind, Object id) {
        return RejectedException.repeatedId("an earlier " + kind + " of this load has the id " + quote(id) + " too");
    }

    static RejectedException generatedAlready(Object id) {
        return new RejectedException(
                RejectedException.ID,
                "the id " + quote(id) + " may be one that this load has generated for another element");
    }

    static RejectedException secondValue(Value value, @Nullable Object first) {
        return new RejectedException(
                value.key(),
                "the single property " + quote(value.key()) + " is given twice, as " + quote(first) + " and as "
                        + quote(value.value()));
    }

    static String quote(@Nullable Object value) {
        return '"' + StringUtils.abbreviate(String.valueOf(value), 60).replaceAll("\\p{Cntrl}", "?") + '"';
    }
}
