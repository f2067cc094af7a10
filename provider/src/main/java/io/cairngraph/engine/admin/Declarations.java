package io.cairngraph.engine.admin;

import io.cairngraph.ConstraintException;
import io.cairngraph.GraphChange.Operation;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.catalog.Alterations;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.Declaration.KeyRule;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Fields;
import io.cairngraph.engine.commit.RuleCheck;
import io.cairngraph.engine.feed.Feed;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.record.Conformance;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.store.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Declares labels while writes go on, as jobs. A new declaration is first only proposed: from then on every commit keeps
 * to it, the stored elements are checked, and only if they all conform does it replace the old one.
 *
 * <p>A multiplicity is held by unique indexes on the edges' ends, which settle its races as they do any other.
 */
public final class Declarations {
    private static final String DECLARE = "label.declare";
    private static final int OFFENDERS_NAMED = 5;

    private final EngineCore engine;
    private final IndexBuilder indexBuilder;
    private final Feed feed;

    private final Catalog catalog;

    public Declarations(EngineCore engine, IndexBuilder indexBuilder, Feed feed) {
        this.indexBuilder = indexBuilder;
        this.feed = feed;

        this.engine = engine;
        this.catalog = engine.catalog();
        engine.jobs().define(DECLARE, this::declare);
    }

    /** Returns once the label is declared so, and says whether that is a change. */
    public boolean declare(LabelSchema schema) {
        engine.refresh();
        Declaration declaration = LabelSchemas.resolve(catalog, schema);
        Label label = catalog.ensureLabel(LabelSchemas.kindOf(schema), schema.label());
        engine.catchUp();
        if (declaration.equals(label.rules().declared()) && label.rules().proposed() == null) {
            return false;
        }
        start(schema).await();
        return true;
    }

    public Job start(LabelSchema schema) {
        engine.refresh();
        Declaration declaration = LabelSchemas.resolve(catalog, schema);
        return submit(
                catalog.ensureLabel(LabelSchemas.kindOf(schema), schema.label()), "Declare", declaration.encode());
    }

    /** Whether the label was declared. */
    public boolean undeclare(ElementKind kind, String name) {
        Label label = engine.existingLabel(kind, name);
        boolean declared = label.rules().newest() != null;
        if (declared) {
            submit(label, "Undeclare", Map.of()).await();
        }
        return declared;
    }

    /** Makes the whole graph refuse labels and keys that are not declared, or no longer. Says whether that is a change. */
    public synchronized boolean setStrict(boolean strict) {
        if (strict) {
            checkAllDeclared();
        }
        boolean changed = catalog.rules().changeSpace((space, commit) -> space.withStrict(strict));
        if (changed && strict) {
            try {
                // Only now can nothing more slip in.
                checkAllDeclared();
            } catch (ConstraintException e) {
                setStrict(false);
                throw e;
            }
        }
        return changed;
    }

    private void checkAllDeclared() {
        try (Snapshot snapshot = engine.snapshot()) {
            List<String> undeclared = new ArrayList<>();
            for (ElementKind kind : ElementKind.values()) {
                for (Label label : catalog.labels(kind)) {
                    Declaration declared = label.rules().declared();
                    if (declared != null) {
                        undeclaredKeys(snapshot, label, declared)
                                .forEach(key -> undeclared.add("the key " + key + " of " + label));
                    } else if (hasElements(snapshot, label)) {
                        undeclared.add("the " + kind + " label " + label);
                    }
                }
            }
            if (!undeclared.isEmpty()) {
                throw new ConstraintException("Cannot make the schema strict: the graph has data under "
                        + String.join(", ", undeclared.subList(0, Math.min(undeclared.size(), 4 * OFFENDERS_NAMED)))
                        + ". Declare or drop each first.");
            }
        }
    }

    private Job submit(Label label, String verb, Map<String, Object> declaration) {
        return engine.jobs()
                .submit(
                        DECLARE,
                        verb + " the " + label.kind() + " label " + label,
                        Map.of("label", label.id(), "declaration", declaration));
    }

    private Map<String, Object> declare(Job job) {
        Label label = catalog.label(job.parameter("label", Integer.class));
        Fields stored = Fields.of(job.parameter("declaration", Map.class));
        return job.whileHolding(engine.lockOf(label), () -> {
            job.undoing(
                    () -> stored.values().isEmpty()
                            ? undeclare(label)
                            : declare(job, label, Declaration.decode(stored)),
                    () -> {
                        catalog.rules().change(label, rules -> rules.proposing(null));
                        dropNeedlessIndexes(label);
                    });
            dropNeedlessIndexes(label);
            return Map.of();
        });
    }

    private boolean undeclare(Label label) {
        return catalog.rules().change(label, rules -> {
            if (catalog.rules().space().strict()) {
                throw new ConstraintException("Cannot undeclare " + label
                        + " while the graph's schema is strict. Drop the label, or end the strict mode first.");
            }
            return rules.declaring(null);
        });
    }

    private boolean declare(Job job, Label label, Declaration declaration) {
        Alterations alterations = new Alterations(catalog);
        List<Integer> filled = keysToFill(label, declaration);
        filled.forEach(keyId -> alterations.checkUnused(label, keyId, "give stored elements a default for"));
        Declaration proposal = declaration.without(filled);
        catalog.rules().change(label, rules -> {
            label.checkOpen();
            proposal.ends()
                    .forEach(join -> List.of(join.from(), join.to())
                            .forEach(id -> catalog.label(id).checkOpen()));
            return rules.proposing(proposal);
        });
        if (needsCheck(label, proposal)) {
            check(job, label, proposal);
        }
        for (IndexBuilder.Request index : indexesFor(label, proposal)) {
            indexBuilder.build(job, index);
        }
        job.checkStopping();
        if (filled.isEmpty()) {
            return catalog.rules().change(label, rules -> rules.declaring(declaration));
        }
        alterations.declareWithDefaults(label, declaration, filled, feed.note(Operation.ALTER, label));
        return true;
    }

    /** The keys with a default that are new to a label with elements, all of which then read that default. */
    private List<Integer> keysToFill(Label label, Declaration declaration) {
        Declaration before = label.rules().declared();
        try (Snapshot snapshot = engine.snapshot()) {
            return declaration.keys().entrySet().stream()
                    .filter(rule -> rule.getValue().defaultValue() != null && hasElements(snapshot, label))
                    .map(Map.Entry::getKey)
                    .filter(keyId ->
                            (before == null || !before.keys().containsKey(keyId)) && !label.hasValues(snapshot, keyId))
                    .toList();
        }
    }

    /** False where the old declaration and the counters vouch for every element, as when an optional key is added. */
    private boolean needsCheck(Label label, Declaration proposal) {
        Declaration before = Objects.requireNonNullElse(
                label.rules().declared(), new Declaration(Map.of(), Multiplicity.MULTI, Set.of(), false));
        try (Snapshot snapshot = engine.snapshot()) {
            boolean narrowsEnds = !proposal.ends().isEmpty()
                    && (before.ends().isEmpty() || !proposal.ends().containsAll(before.ends()));
            boolean strict = proposal.strict() || catalog.rules().space().strict();
            boolean narrowsKeys = proposal.keys().keySet().stream().anyMatch(keyId -> {
                KeyRule rule = Objects.requireNonNull(proposal.keys().get(keyId));
                return !rule.equals(before.keys().get(keyId)) && (rule.required() || label.hasValues(snapshot, keyId));
            });
            return hasElements(snapshot, label)
                    && (narrowsEnds
                            || narrowsKeys
                            || (strict
                                    && !undeclaredKeys(snapshot, label, proposal)
                                            .isEmpty()));
        }
    }

    private List<String> undeclaredKeys(Snapshot snapshot, Label label, Declaration declaration) {
        return label.columns().stream()
                .map(Column::keyId)
                .distinct()
                .filter(keyId -> !declaration.keys().containsKey(keyId) && label.hasValues(snapshot, keyId))
                .map(catalog::keyName)
                .toList();
    }

    private boolean hasElements(Snapshot snapshot, Label label) {
        return engine.count(snapshot, Counters.elements(label.id())) > 0;
    }

    private void check(Job job, Label label, Declaration proposal) {
        new LabelScan(engine, label)
                .run(job, "checking " + label, "check", (transaction, contended) -> new LabelScan.Batch() {
                    private final List<String> offenders = new ArrayList<>();

                    @Override
                    public int add(StoredElement element) {
                        Declaration.Join ends = element instanceof StoredElement.OfEdge edge
                                ? RuleCheck.endsOf(transaction, edge.key())
                                : null;
                        String problem =
                                Conformance.problem(catalog, proposal, element.properties(), keyId -> false, ends);
                        if (problem != null && !transaction.hasExpired(element)) {
                            offenders.add(label.kind() + " " + element.id(catalog.ids()) + " " + problem);
                        }
                        return offenders.size() < OFFENDERS_NAMED ? 1 : LabelScan.BATCH;
                    }

                    @Override
                    public long commit() {
                        if (!offenders.isEmpty()) {
                            throw new ConstraintException(
                                    "Cannot declare " + label + ", since stored elements do not conform: "
                                            + String.join("; ", offenders) + ". Mend them, and any like them, first.");
                        }
                        return 0;
                    }
                });
    }

    private static List<IndexBuilder.Request> indexesFor(Label label, @Nullable Declaration declaration) {
        List<List<Integer>> keys = switch (declaration == null ? Multiplicity.MULTI : declaration.multiplicity()) {
            case MULTI -> List.of();
            case SIMPLE -> List.of(List.of(Reserved.FROM, Reserved.TO));
            case MANY2ONE -> List.of(List.of(Reserved.FROM));
            case ONE2MANY -> List.of(List.of(Reserved.TO));
            case ONE2ONE -> List.of(List.of(Reserved.FROM), List.of(Reserved.TO));
        };
        return keys.stream()
                .map(ids -> new IndexBuilder.Request(
                        label,
                        ids,
                        true,
                        "~multiplicity" + label.id()
                                + (ids.size() > 1 ? "(~from,~to)" : ids.get(0) == Reserved.FROM ? "(~from)" : "(~to)")))
                .toList();
    }

    private void dropNeedlessIndexes(Label label) {
        List<IndexBuilder.Request> needed = indexesFor(label, label.rules().declared());
        catalog.indexes().on(label).stream()
                .filter(index -> index.isInternal()
                        && needed.stream().noneMatch(each -> each.keyIds().equals(index.keyIds())))
                .forEach(index -> catalog.dropIndex(index.id()));
    }
}
