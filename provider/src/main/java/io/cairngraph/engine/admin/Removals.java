package io.cairngraph.engine.admin;

import io.cairngraph.GraphChange.Operation;
import io.cairngraph.catalog.Alterations;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Ordinals.Range;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.commit.RemovalBatch;
import io.cairngraph.engine.feed.Feed;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Upkeep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The jobs that remove more than a transaction can, and the one that gives the space back. */
public final class Removals {
    private static final String EMPTY = "label.empty";
    private static final String DROP = "label.drop";
    private static final String CLEAR = "clear";
    private static final String COMPACT = "compact";
    private static final int[] ELEMENT_KEYS = {
        Keys.TAG, Keys.EDGE, Keys.INDEX, Keys.VERTEX_ID, Keys.EDGE_ID, Keys.EDGE_SOURCE, Keys.OCCURRENCE
    };

    private final EngineCore engine;
    private final Sweeper sweeper;
    private final Feed feed;

    public Removals(EngineCore engine, Sweeper sweeper, Feed feed) {
        this.sweeper = sweeper;
        this.feed = feed;

        this.engine = engine;
        engine.jobs().define(EMPTY, this::empty);
        engine.jobs().define(DROP, this::drop);
        engine.jobs().define(CLEAR, this::clear);
        engine.jobs().define(COMPACT, this::compact);
    }

    /** Whether jobs of this kind change what readers see. */
    public static boolean removesElements(String kind) {
        return kind.equals(EMPTY) || kind.equals(DROP) || kind.equals(CLEAR);
    }

    /** Removes, batch by batch, the elements that the label has now. What is added meanwhile stays. */
    public Job empty(ElementKind kind, String name) {
        Label label = engine.existingLabel(kind, name);
        Ordinals ordinals = engine.catalog().ordinals();
        engine.catalog().sequence().overtake();
        List<Integer> bounds = ordinals.revokeLeases(label).stream()
                .flatMap(range -> Stream.of(range.from(), range.to()))
                .toList();
        return engine.jobs()
                .submit(
                        EMPTY,
                        "Empty the " + kind + " label " + name,
                        Map.of(
                                "label",
                                label.id(),
                                "ordinals",
                                bounds,
                                "leases",
                                ordinals.mark(),
                                "rank",
                                engine.catalog().sequence().mark()));
    }

    /** Removes a label with its elements, indexes, declaration and TTL. Until it is done the label takes nothing new. */
    public Job drop(ElementKind kind, String name) {
        Label label = engine.existingLabel(kind, name);
        checkNoneJoins(label);
        return engine.jobs().submit(DROP, "Drop the " + kind + " label " + name, Map.of("label", label.id()));
    }

    /** Removes every element in one commit, then compacts. Schemas, indexes and variables stay. */
    public Job clear() {
        engine.refresh();
        return engine.jobs()
                .submit(
                        CLEAR,
                        "Clear the graph",
                        Map.of("after", engine.catalog().rules().space().clears()));
    }

    public Job compact() {
        return engine.jobs().submit(COMPACT, "Compact the graph", Map.of());
    }

    private Map<String, Object> empty(Job job) {
        List<?> bounds = job.parameter("ordinals", List.class);
        List<Range> ranges = new ArrayList<>();
        for (int i = 0; i < bounds.size(); i += 2) {
            ranges.add(new Range((Integer) bounds.get(i), (Integer) bounds.get(i + 1)));
        }
        Label label = engine.catalog().label(job.parameter("label", Integer.class));
        return remove(
                job,
                new LabelScan(
                        engine,
                        label,
                        ranges,
                        job.optionalParameter("leases", Long.class).orElse(0L)),
                job.parameter("rank", Long.class));
    }

    private Map<String, Object> remove(Job job, LabelScan walk, long rankLimit) {
        Predicate<StoredElement> isOld = element ->
                !(element instanceof StoredElement.OfEdge edge) || edge.key().rank() < rankLimit;
        long removed = walk.run(
                job,
                "removing",
                "removal",
                (transaction, contended) -> new RemovalBatch(transaction, isOld, contended));
        if (engine.expiry().condemned().length > 0) {
            sweeper.purge(job);
        }
        return Map.of("removed", removed);
    }

    private Map<String, Object> drop(Job job) {
        Catalog catalog = engine.catalog();
        Label label = catalog.label(job.parameter("label", Integer.class));
        return job.whileHolding(engine.lockOf(label), () -> {
            if (label.isRetired()) {
                return Map.of("removed", 0L);
            }
            return job.undoing(
                    () -> {
                        catalog.rules().change(label, rules -> {
                            checkNoneJoins(label);
                            return rules.withClosed(true);
                        });
                        Map<String, Object> result = remove(job, new LabelScan(engine, label), Long.MAX_VALUE);
                        catalog.indexes().on(label).forEach(index -> catalog.dropIndex(index.id()));
                        new Alterations(catalog).retire(label);
                        return result;
                    },
                    () -> catalog.rules().change(label, rules -> rules.withClosed(false)));
        });
    }

    private void checkNoneJoins(Label label) {
        for (Label other : engine.catalog().rules().labels()) {
            if (Stream.of(other.rules().declared(), other.rules().proposed())
                    .anyMatch(declaration -> declaration != null && declaration.joins(label))) {
                throw new IllegalArgumentException("Cannot drop " + label + ": it is a declared end of the edge label "
                        + other + ". Drop that label or change its ends first.");
            }
        }
    }

    private Map<String, Object> clear(Job job) {
        job.stage("clearing", 0);
        job.checkStopping();
        // A resumed job must not clear again: what it finds was written after its own commit.
        engine.catalog().rules().changeSpace((space, commit) -> {
            if (space.clears() > job.parameter("after", Long.class)
                    && !job.saved().isEmpty()) {
                return space;
            }
            for (int type : ELEMENT_KEYS) {
                commit.deleteRange(KeyRange.withPrefix(Keys.typePrefix(type)));
            }
            commit.deleteRange(KeyRange.withPrefix(Keys.systemPrefix(Keys.COUNTER)));
            commit.deleteRange(KeyRange.withPrefix(Keys.systemPrefix(Keys.CONDEMNED)));
            feed.note(Operation.CLEAR, null).accept(commit);
            job.saveWith(commit, Map.of("cleared", true));
            return space.cleared();
        });
        return compact(job);
    }

    private Map<String, Object> compact(Job job) {
        job.stage("compacting", 0);
        Upkeep upkeep = engine.store().upkeep();
        if (!upkeep.compact(job::isStopping)) {
            job.checkStopping();
        }
        return Map.of("fileBytes", upkeep.statistics().getOrDefault("fileBytes", 0L));
    }
}
