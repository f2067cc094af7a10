package io.cairngraph.engine.admin;

import io.cairngraph.GraphChange.Operation;
import io.cairngraph.Ttl;
import io.cairngraph.catalog.Alterations;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Lifetime;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Conversions;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.feed.Feed;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.store.Snapshot;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** The changes to labels and keys that take one commit, however many elements they concern. */
public final class LabelChanges {
    private final EngineCore engine;
    private final Feed feed;

    private final Catalog catalog;
    private final Alterations alterations;

    public LabelChanges(EngineCore engine, Feed feed) {
        this.feed = feed;

        engine.refresh();
        this.engine = engine;
        this.catalog = engine.catalog();
        this.alterations = new Alterations(catalog);
    }

    public void rename(ElementKind kind, String name, String newName) {
        ElementHelper.validateLabel(newName);
        Label label = engine.existingLabel(kind, name);
        alterations.rename(label, newName, feed.note(Operation.ALTER, label));
    }

    public void renameKey(String key, String newKey) {
        ElementHelper.validateProperty(newKey, true);
        alterations.renameKey(key, newKey, feed.note(Operation.ALTER, null));
    }

    /** Whether the label had the key. */
    public boolean dropKey(ElementKind kind, String name, String key) {
        Label label = engine.existingLabel(kind, name);
        return alterations.dropKey(label, catalog.keyId(key), feed.note(Operation.ALTER, label));
    }

    /** Throws if no TTL can be like this, whatever the graph holds. */
    public static void validate(String label, Ttl ttl) {
        ElementHelper.validateLabel(label);
        if (ttl.key() != null) {
            ElementHelper.validateProperty(ttl.key(), true);
        }
    }

    /** Sets or, with null, removes a label's TTL, and says whether that is a change. */
    public boolean setTtl(ElementKind kind, String name, @Nullable Ttl ttl) {
        if (ttl == null) {
            return setTerm(engine.existingLabel(kind, name), null);
        }
        validate(name, ttl);
        Label label = catalog.ensureLabel(kind, name);
        int keyId = ttl.key() == null ? Reserved.UNKNOWN : catalog.ensureKey(ttl.key());
        checkHoldsTimes(label, keyId);
        return setTerm(label, new Lifetime.Term(keyId, ttl.unit(), TimeUnit.MICROSECONDS.convert(ttl.duration())));
    }

    private boolean setTerm(Label label, Lifetime.@Nullable Term term) {
        return engine.clock()
                .holding(now -> catalog.rules()
                        .change(label, rules -> rules.with(rules.lifetime().changedTo(term, now))));
    }

    private void checkHoldsTimes(Label label, int keyId) {
        try (Snapshot snapshot = engine.snapshot()) {
            Declaration.KeyRule rule = label.rules().of(keyId);
            Stream<ValueType> stored = label.columns(keyId).stream()
                    .filter(column -> engine.count(snapshot, Counters.owners(label.id(), column.id())) > 0)
                    .map(Column::type);
            Optional<ValueType> other = Stream.concat(stored, Stream.ofNullable(rule == null ? null : rule.type()))
                    .filter(type -> !Conversions.isTime(type))
                    .findFirst();
            if (other.isPresent()) {
                throw new IllegalArgumentException(
                        "The TTL of " + label + " cannot count from " + catalog.keyName(keyId) + ", which has the type "
                                + other.get().title() + ". It needs datetimes or numbers.");
            }
        }
    }

    /** Empty too if its time key is hidden from the caller. */
    public static Optional<Ttl> ttlOf(Catalog catalog, Label label, Access access) {
        return Optional.ofNullable(label.rules().lifetime().term())
                .map(term -> new Ttl(
                        Duration.of(term.micros(), ChronoUnit.MICROS),
                        term.countsFromWrite() ? null : catalog.keyName(term.keyId()),
                        term.unit()))
                .filter(ttl -> ttl.key() == null || access.sees(label, ttl.key()));
    }
}
