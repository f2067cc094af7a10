package io.cairngraph.engine.admin;

import io.cairngraph.Index;
import io.cairngraph.IndexType;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.IndexDefinition.State;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Fields;
import io.cairngraph.engine.commit.ExpiredHolders;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.record.Expiry;
import io.cairngraph.engine.record.IndexEntries;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.search.SearchIndexes;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Guards;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/**
 * Creates and drops indexes while writes go on, as jobs.
 *
 * <p>Once an index is defined, every commit keeps it up. The entries of the elements that were there before are then
 * written in batches, each of which fails and is read again if one of its elements has changed meanwhile. No user's
 * commit waits for the build or fails because of it, and the build waits for no transaction.
 *
 * <p>An index is made unique by building a unique one of the same name beside it. The old one serves until the new one is
 * whole, and is dropped only then, so a build that fails leaves it as it was.
 */
public final class IndexBuilder {
    public static final int MAX_KEYS = 16;

    private static final String CREATE = "index.create";
    private static final String DROP = "index.drop";

    /** An index that is asked for. Without a name, any will do. */
    record Request(
            Label label,
            List<Integer> keyIds,
            boolean unique,
            @Nullable String name,
            IndexType type,
            Map<String, Object> options) {
        Request(Label label, List<Integer> keyIds, boolean unique, @Nullable String name) {
            this(label, keyIds, unique, name, IndexType.ORDERED, Map.of());
        }
    }

    private final EngineCore engine;
    private final SearchIndexes searchIndexes;

    private final Catalog catalog;

    public IndexBuilder(EngineCore engine, SearchIndexes searchIndexes) {
        this.searchIndexes = searchIndexes;

        this.engine = engine;
        this.catalog = engine.catalog();
        engine.jobs().define(CREATE, this::create);
        engine.jobs().define(DROP, job -> {
            job.stage("dropping", 0);
            catalog.dropIndex(job.parameter("index", Integer.class));
            return Map.of();
        });
    }

    /** Returns once the index is usable. If the same index exists, that one is returned, or its build is awaited. */
    public IndexDefinition create(Index wanted) {
        Request request = request(wanted);
        Indexes indexes = catalog.indexes();
        if (existing(indexes, request)
                        .filter(index -> index.state() == State.READY)
                        .isEmpty()
                || replaced(indexes, request).isPresent()) {
            submit(request).await();
        }
        return existing(catalog.indexes(), request).orElseThrow(() -> dropped(nameOf(request)));
    }

    /** As {@link #create}, without waiting. */
    public Job start(Index wanted) {
        return submit(request(wanted));
    }

    /** Whether there was such an index. It takes one commit, whatever the size, and ends a build that is under way. */
    public boolean drop(String name) {
        engine.catchUp();
        // First, or a build that is waiting or is resumed could define it afterwards, and a new request could join
        // that.
        boolean cancelled = engine.jobs().cancelAll(CREATE, job -> name.equals(nameOf(requestOf(job))));
        List<IndexDefinition> named = catalog.indexes().all().stream()
                .filter(index -> index.name().equals(name) && !index.isInternal())
                .toList();
        for (IndexDefinition index : named) {
            engine.jobs()
                    .submit(DROP, "Drop the index " + name, Map.of("index", index.id()))
                    .await();
        }
        return cancelled || !named.isEmpty();
    }

    /** Throws if no index can be like this, whatever the graph holds. Returns its options, with their defaults. */
    public static Map<String, Object> validate(Index index) {
        List<String> keys = index.keys();
        String name = index.name();
        boolean ordered = index.type() == IndexType.ORDERED;
        ElementHelper.validateLabel(index.label());
        if (keys.isEmpty() || keys.size() > MAX_KEYS || Set.copyOf(keys).size() < keys.size()) {
            throw new IllegalArgumentException(
                    "An index needs from 1 to " + MAX_KEYS + " different keys, but got " + keys);
        }
        for (String key : keys) {
            boolean isEnd = ordered && index.isOnEdges() && (key.equals("~from") || key.equals("~to"));
            if (key.isEmpty() || (Graph.Hidden.isHidden(key) && !isEnd)) {
                throw new IllegalArgumentException("Cannot index \"" + key
                        + "\": use property keys, or in an ordered index on edges also ~from and ~to");
            }
        }
        if (name != null && (name.isEmpty() || Graph.Hidden.isHidden(name))) {
            throw new IllegalArgumentException(
                    "An index's name cannot be empty or start with ~, but got \"" + name + "\"");
        }
        if (ordered && !index.options().isEmpty()) {
            throw new IllegalArgumentException("An ordered index takes no options, but got "
                    + index.options().keySet() + ". Give the type text, geo or vector.");
        }
        if (!ordered && index.unique()) {
            throw new IllegalArgumentException("A " + index.type() + " index cannot be unique.");
        }
        return ordered ? Map.of() : SearchIndexes.complete(index.type(), keys, index.options());
    }

    private Request request(Index index) {
        Map<String, Object> options = validate(index);
        engine.catchUp();
        return new Request(
                catalog.ensureLabel(ElementKind.of(index.isOnEdges()), index.label()),
                index.keys().stream().map(catalog::ensureKey).toList(),
                index.unique(),
                index.name(),
                index.type(),
                options);
    }

    private Job submit(Request request) {
        String name = nameIn(catalog.indexes(), request);
        Map<String, Object> parameters = new HashMap<>(Map.of(
                "label", request.label().id(),
                "keys", request.keyIds(),
                "unique", request.unique(),
                "type", request.type().name(),
                "options", new TreeMap<>(request.options())));
        // A default name is left out, since it follows a rename of the label or a key.
        if (!name.equals(defaultName(request))) {
            parameters.put("name", name);
        }
        return engine.jobs().submit(CREATE, "Create the index " + name, parameters);
    }

    private Request requestOf(Job job) {
        List<?> keyIds = job.parameter("keys", List.class);
        return new Request(
                catalog.label(job.parameter("label", Integer.class)),
                keyIds.stream().map(Integer.class::cast).toList(),
                job.parameter("unique", Boolean.class),
                job.optionalParameter("name", String.class).orElse(null),
                IndexType.valueOf(job.parameter("type", String.class)),
                Fields.of(job.parameter("options", Map.class)).values());
    }

    private Map<String, Object> create(Job job) {
        Request request = requestOf(job);
        return Map.of(
                "name",
                job.whileHolding(engine.lockOf(request.label()), () -> build(job, request))
                        .name());
    }

    /** The caller holds the label's lock. A build that fails or is cancelled leaves nothing. */
    IndexDefinition build(Job job, Request request) {
        IndexDefinition index = buildBeside(job, request);
        replaced(catalog.indexes(), request).ifPresent(old -> catalog.dropIndex(old.id()));
        return index;
    }

    private IndexDefinition buildBeside(Job job, Request request) {
        catalog.defineIndex((indexes, commit) -> {
            request.label().checkOpen();
            return existing(indexes, request).isPresent()
                    ? Optional.empty()
                    : Optional.of(new IndexDefinition(
                            catalog.nextIndexId(),
                            nameIn(indexes, request),
                            request.label(),
                            request.keyIds(),
                            request.unique(),
                            request.type(),
                            request.options(),
                            State.BUILDING,
                            0));
        });
        IndexDefinition index = existing(catalog.indexes(), request).orElseThrow(() -> dropped(nameOf(request)));
        if (index.state() == State.READY) {
            return index;
        }
        return job.undoing(
                () -> {
                    if (index.isSearch()) {
                        return buildSearch(job, index);
                    }
                    fill(job, index);
                    if (index.unique()) {
                        // Commits that checked uniqueness against the partial index must check again.
                        catalog.defineIndex((indexes, commit) -> indexes.withId(index.id()));
                    }
                    return finish(job, index);
                },
                () -> catalog.dropIndex(index.id()));
    }

    private IndexDefinition buildSearch(Job job, IndexDefinition index) {
        searchIndexes.follower(index).awaitCurrent(job);
        catalog.defineIndex((indexes, commit) -> indexes.withId(index.id()).map(built -> built.in(State.READY)));
        return catalog.indexes().withId(index.id()).orElseThrow(() -> dropped(index.name()));
    }

    private String nameOf(Request request) {
        return request.name() != null ? request.name() : defaultName(request);
    }

    private String defaultName(Request request) {
        Label label = request.label();
        String name = IndexDefinition.defaultName(
                request.type(),
                label.name(),
                request.keyIds().stream().map(catalog::keyName).toList());
        boolean clash = catalog.indexes()
                .named(name)
                .filter(other -> other.label().kind() != label.kind())
                .isPresent();
        return clash ? label.kind() + ":" + name : name;
    }

    /** An index that is there, or is to be made unique, keeps its name. */
    private String nameIn(Indexes indexes, Request request) {
        return existing(indexes, request)
                .or(() -> replaced(indexes, request))
                .map(IndexDefinition::name)
                .orElseGet(() -> nameOf(request));
    }

    /** The index that is asked for, in any state. Throws if another is in its way. */
    private Optional<IndexDefinition> existing(Indexes indexes, Request request) {
        List<IndexDefinition> alike = alike(indexes, request);
        IndexDefinition found = indexes.named(nameOf(request))
                .or(() -> alike.stream().findFirst())
                .orElse(null);
        if (found == null) {
            return Optional.empty();
        }
        if (!alike.contains(found)) {
            throw inTheWay(
                    found,
                    found.isSearch() || request.type() != IndexType.ORDERED
                            ? "another type, other keys or other options"
                            : "other keys");
        }
        if (found.unique() && !request.unique()) {
            throw inTheWay(found, "unique: true");
        }
        if (request.name() != null && !request.name().equals(found.name())) {
            throw inTheWay(found, "the same keys");
        }
        return alike.stream()
                .filter(index -> index.unique() == request.unique())
                .findFirst();
    }

    /** The index that the request makes unique. */
    private Optional<IndexDefinition> replaced(Indexes indexes, Request request) {
        return alike(indexes, request).stream()
                .filter(index -> request.unique() && !index.unique())
                .findFirst();
    }

    /** Those that differ from the request at most in name and uniqueness, oldest first. */
    private static List<IndexDefinition> alike(Indexes indexes, Request request) {
        boolean internal = request.name() != null && Graph.Hidden.isHidden(request.name());
        return indexes.on(request.label()).stream()
                .filter(index -> index.keyIds().equals(request.keyIds())
                        && index.type() == request.type()
                        && index.options().equals(request.options())
                        && index.isInternal() == internal)
                .toList();
    }

    private static IllegalArgumentException inTheWay(IndexDefinition index, String difference) {
        return new IllegalArgumentException(
                "The index " + index.name() + " already exists with " + difference + ". Drop it first to change it.");
    }

    /** Writes the entries of every stored element. It stops early if the index is dropped. */
    void fill(Job job, IndexDefinition index) {
        try {
            new LabelScan(engine, index.label())
                    .run(
                            job,
                            "filling " + index.name(),
                            "index " + index.id(),
                            (transaction, contended) -> new Batch(transaction, index));
        } catch (IndexGone gone) {
            // Whoever needs the index finds that out for themselves.
        }
    }

    private static final class IndexGone extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final class Batch implements LabelScan.Batch {
        private final Commit commit = new Commit();
        private final Transaction transaction;
        private final IndexDefinition index;
        private int lastSource = -1;

        Batch(Transaction transaction, IndexDefinition index) {
            if (catalog.indexes().withId(index.id()).isEmpty()) {
                throw new IndexGone();
            }
            this.transaction = transaction;
            this.index = index;
            check(Catalog.RULES_GUARD);
        }

        @Override
        public int add(StoredElement element) {
            List<IndexEntries.Entry> entries = element.entries(catalog.keys(), index);
            if (entries.isEmpty()) {
                return 1;
            }
            byte[] stamp = Expiry.stamp(element);
            entries.forEach(entry -> commit.writes().put(entry.key(), stamp));
            if (element instanceof StoredElement.OfVertex vertex) {
                check(Guards.vertex(vertex.record().ordinal()));
            } else if (element instanceof StoredElement.OfEdge edge) {
                check(Guards.edge(edge.key()));
                check(Guards.existence(edge.key().target()));
                if (edge.key().source() != lastSource) {
                    lastSource = edge.key().source();
                    check(Guards.existence(lastSource));
                }
            }
            // Long values count for several, which bounds the batch's bytes.
            return entries.size() * (1 + entries.get(0).key().length / 256);
        }

        private void check(long guard) {
            commit.guard(guard, Commit.Mode.CHECK, transaction.number());
        }

        @Override
        public long commit() throws GuardViolation {
            int entries = commit.writes().size();
            if (entries > 0) {
                engine.commit(commit);
            }
            return entries;
        }
    }

    /** Looks for duplicates and sets the counter, which commits have so far changed without knowing what was there. */
    private IndexDefinition finish(Job job, IndexDefinition index) {
        while (true) {
            IndexDefinition present = catalog.indexes().withId(index.id()).orElseThrow(() -> dropped(index.name()));
            if (present.state() == State.READY) {
                return present;
            }
            try (Transaction transaction = engine.beginUnfiltered()) {
                ExpiredHolders expired = new ExpiredHolders();
                long counter = Counters.entries(index.id());
                long missing = new IndexCheck(transaction, index, expired).count(job) - transaction.stored(counter);
                if (expired.isEmpty()) {
                    catalog.defineIndex((indexes, commit) -> {
                        commit.count(counter, missing);
                        return indexes.withId(index.id())
                                .filter(built -> built.state() == State.BUILDING
                                        && catalog.rules().clearedAt() <= transaction.number())
                                .map(built -> built.in(State.READY));
                    });
                }
                expired.remove(engine);
            }
        }
    }

    private static CancellationException dropped(String name) {
        return new CancellationException("The index " + name + " was dropped while it was being built.");
    }
}
