package io.cairngraph.catalog;

import io.cairngraph.codec.Fields;
import io.cairngraph.store.Commit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** What commits must check and derive beyond their indexes, for the whole space. Each {@link Label} holds its own part. */
public final class Rules {
    /**
     * What is set for a whole space.
     *
     * @param feedMicros how long the change feed is kept; 0 while it is off
     * @param clears how often the graph has been cleared
     */
    public record Space(boolean strict, long feedMicros, long clears) {
        public Space withStrict(boolean isStrict) {
            return new Space(isStrict, feedMicros, clears);
        }

        public Space withFeed(long micros) {
            return new Space(strict, micros, clears);
        }

        public Space cleared() {
            return new Space(strict, feedMicros, clears + 1);
        }
    }

    private final Catalog catalog;
    private final AtomicLong version = new AtomicLong();
    private final AtomicLong lifetimeVersion = new AtomicLong();
    private final Set<Label> ruled = ConcurrentHashMap.newKeySet();
    private volatile Space space = new Space(false, 0, 0);
    private volatile boolean empty = true;
    private volatile long clearedAt;
    private volatile long lastTtlChange;

    Rules(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Whether there is nothing to check: no strict mode, declaration or TTL, and no label that is being dropped. */
    public boolean isEmpty() {
        return empty;
    }

    /** Changes whenever a row that was built and checked earlier may no longer be fit to store. */
    public long version() {
        return version.get();
    }

    /** Changes whenever a {@link Lifetime} does. */
    public long lifetimeVersion() {
        return lifetimeVersion.get();
    }

    public Space space() {
        return space;
    }

    /** A transaction that read an earlier commit has read elements that were cleared away. */
    public long clearedAt() {
        return clearedAt;
    }

    /** The greatest {@link Lifetime#changedAt}. */
    public long lastTtlChange() {
        return lastTtlChange;
    }

    /** The labels whose rules are not empty. */
    public Set<Label> labels() {
        return Collections.unmodifiableSet(ruled);
    }

    /** Stores what the plan makes of a label's rules, and says whether that changed them. The plan may run twice. */
    public boolean change(Label label, UnaryOperator<LabelRules> plan) {
        return catalog.changeRules(commit -> {
            label.checkNotRetired();
            LabelRules next = plan.apply(label.rules());
            return next.equals(label.rules()) ? List.of() : List.of(next.toRow(label));
        });
    }

    /** As {@link #change}, for the space. The plan may add to the commit. */
    public boolean changeSpace(BiFunction<Space, Commit, Space> plan) {
        return catalog.changeRules(commit -> {
            Space next = plan.apply(space, commit);
            return next.equals(space)
                    ? List.of()
                    : List.of(new CatalogRow(
                            CatalogRow.SPACE_RULES,
                            0,
                            0,
                            Map.of("strict", next.strict(), "feedMicros", next.feedMicros(), "clears", next.clears())));
        });
    }

    void applyToLabel(CatalogRow row) {
        Label label = catalog.label(row.id());
        LabelRules before = label.rules();
        LabelRules after = LabelRules.decode(new Fields(row.fields()));
        if (after.equals(before)) {
            return;
        }
        lastTtlChange = Math.max(lastTtlChange, after.lifetime().changedAt());
        label.setRules(after);
        if (after.isEmpty()) {
            ruled.remove(label);
        } else {
            ruled.add(label);
        }
        if (!after.lifetime().equals(before.lifetime())) {
            lifetimeVersion.incrementAndGet();
        }
        // The end of a sweep changes nothing for writers.
        if (!after.equals(before.with(before.lifetime().settled(before.lifetime())))) {
            version.incrementAndGet();
        }
        empty = ruled.isEmpty() && !space.strict();
    }

    void applyToSpace(CatalogRow row, long number) {
        Space after = new Space(
                row.get("strict", Boolean.class), row.get("feedMicros", Long.class), row.get("clears", Long.class));
        if (after.clears() != space.clears()) {
            clearedAt = number;
        }
        if (after.clears() != space.clears() || after.strict() != space.strict()) {
            version.incrementAndGet();
        }
        space = after;
        empty = ruled.isEmpty() && !after.strict();
    }

    void noteReshaped() {
        version.incrementAndGet();
    }
}
