package io.cairngraph.process;

import io.cairngraph.CairnGraph;
import io.cairngraph.process.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** Holds Cairn's answer to a traversal against the {@link Oracle}'s. */
final class Judge {
    enum Verdict {
        SAME_ROWS,
        BOTH_EMPTY,
        BOTH_THROW,
        /** Too much work for the oracle. */
        GIVEN_UP,
        /** TinkerPop's own steps give another answer each time, as they do for a new element's id. */
        UNDETERMINED,
        /** A limit on unsorted rows took others than the oracle's, as it may. */
        OTHER_ROWS,
        /** The steps throw for a row that the plan had no need to look at. */
        SPARES_AN_ERROR,
        /** The answer is the one that the steps give once the {@linkplain Oracle#mended faults} in them are mended. */
        MENDS_A_STEP,
        /** A sort has met keys that {@linkplain SortWatcher have no order}. */
        NO_ORDER,
        /** A lookup through an index has not seen what the traversal wrote meanwhile, as it may. */
        INDEX_MISSES_A_WRITE,
        WRONG,
        /** Wrong, but by steps that show the order of rows. */
        ORDER,
        /** A limit took rows that it may not. */
        BAD_LIMIT,
        THROWS,
        MISSES_AN_ERROR,
        HANGS,
        /** TinkerPop's steps give another answer on Cairn's structure than on TinkerGraph. */
        STRUCTURE;

        boolean isFault() {
            return compareTo(WRONG) >= 0;
        }
    }

    record Finding(Verdict verdict, Gremlin gremlin, Answer expected, Answer actual) {
        @Override
        public String toString() {
            return "%s %s%n    expected %s%n    but was  %s"
                    .formatted(verdict, gremlin.text(), expected.beside(actual), actual.beside(expected));
        }
    }

    /** The one rewrite that may change an answer: it lets a limit on unsorted rows take any of them. */
    static final String FREEDOM = "AnyRowsUnderLimit";

    static final String REWRITES_OFF = "cairn.rewrites.off";

    /** With the one choice of the builder that spares work as they do. */
    static final List<String> REWRITES = Stream.concat(Rewrites.names().stream(), Stream.of("LateProjection"))
            .toList();

    private static final Answer NONE = new Answer(List.of(), null);
    private static final Set<String> LIMITS = Set.of("limit", "range", "skip");
    private static final Set<String> WRITES = Set.of("addV", "addE", "property", "drop", "mergeV", "mergeE");

    /** They show the order or the ids of properties, which each graph may choose. */
    private static final Set<String> SHOW_PROPERTIES =
            Set.of("properties", "valueMap", "elementMap", "propertyMap", "subgraph");

    private static final Set<String> SHOW_ORDER = Set.of(
            "order", "limit", "range", "skip", "tail", "dedup", "fold", "group", "aggregate", "groupCount", "tree");

    private static final int PATIENCE_SECONDS = Integer.getInteger("cairn.patience", 60);

    private final CairnGraph graph;
    private final GraphTraversalSource g;
    private final GraphTraversalSource exact;
    private final Oracle oracle;

    /** What a traversal writes is rolled back, so the transaction must hold no other writes then. */
    Judge(CairnGraph graph, TinkerGraph model) {
        this.graph = graph;
        this.g = graph.traversal();
        this.exact = g.with(REWRITES_OFF, List.of(FREEDOM));
        this.oracle = new Oracle(model, graph);
    }

    Finding judge(Gremlin gremlin) {
        Finding finding = judge(gremlin, () -> compiled(gremlin, exact));
        if (finding.verdict().compareTo(Verdict.GIVEN_UP) >= 0 || !hasLimit(gremlin)) {
            return finding;
        }
        Answer free = compiled(gremlin, g);
        try {
            return free.agreesWith(finding.expected())
                    ? finding
                    : new Finding(verdictOnOtherRows(gremlin, free), gremlin, finding.expected(), free);
        } catch (CancellationException tooMuchWork) {
            return finding;
        }
    }

    private static boolean hasLimit(Gremlin gremlin) {
        return gremlin.hasStep(Judge::isLimit);
    }

    private static boolean isLimit(Gremlin.Call step) {
        return LIMITS.contains(step.name()) && !step.arguments().contains(Scope.local);
    }

    /** What the first limit lets through must be as many rows as the oracle's, all from among those that reach it. */
    private Verdict verdictOnOtherRows(Gremlin gremlin, Answer free) {
        if (free.failure() instanceof TraversalInterruptedException) {
            return Verdict.HANGS;
        }
        List<Gremlin.Call> steps = gremlin.steps();
        int limit = 0;
        while (!hasLimit(Gremlin.of(steps.get(limit)))) {
            limit++;
        }
        if (!isLimit(steps.get(limit)) || writes(gremlin)) {
            return Verdict.OTHER_ROWS;
        }
        Gremlin before = gremlin.replace(limit, steps.size(), List.of());
        Gremlin through = gremlin.replace(limit + 1, steps.size(), List.of());
        boolean showsPath = steps.size() > limit + 1 && steps.get(limit + 1).equals(Gremlin.Call.of("path"));
        Answer all = plain(showsPath ? before.then("path") : before);
        Answer expected = plain(showsPath ? through.then("path") : through);
        Answer taken = compiled(showsPath ? through.then("path") : through, g);
        List<String> left = new ArrayList<>(all.rows());
        boolean right = taken.agreesWith(expected)
                || all.failure() != null
                || (!Answer.sorts(before)
                        && taken.rows().size() == expected.rows().size()
                        && taken.rows().stream().allMatch(left::remove)
                        && keepsLengths(through));
        return right ? Verdict.OTHER_ROWS : Verdict.BAD_LIMIT;
    }

    /** From one vertex a loop finds the shortest paths first, and people rely on that. */
    private boolean keepsLengths(Gremlin limited) {
        Gremlin lengths = limited.then("path").then("count", Scope.local);
        return limited.steps().get(0).arguments().size() != 1
                || !limited.steps().stream()
                        .skip(1)
                        .allMatch(step ->
                                step.name().matches("repeat|until|emit|times|filter|has.*|dedup|limit|range|skip"))
                || compiled(lengths, g).agreesWith(plain(lengths));
    }

    /** Runs Cairn before the oracle has filled its caches. Only for a traversal that is known to end. */
    Finding judgeCold(Gremlin gremlin) {
        Answer actual = compiled(gremlin, exact);
        return judge(gremlin, () -> actual);
    }

    /** The first of the variants whose answer has moved, and not as the oracle's has; else the traversal's own finding. */
    Finding judge(Gremlin gremlin, Variants variants) {
        Finding own = judge(gremlin);
        if (own.verdict().compareTo(Verdict.GIVEN_UP) >= 0) {
            return own;
        }
        for (Gremlin variant : variants.of(gremlin)) {
            Answer actual = compiled(variant, exact);
            Finding finding = actual.agreesWith(own.expected()) ? own : judge(variant, () -> actual);
            if (finding.verdict().isFault()) {
                return finding;
            }
        }
        return own;
    }

    private Finding judge(Gremlin gremlin, Supplier<Answer> cairn) {
        boolean writes = writes(gremlin);
        try {
            Answer expected = oracle.onTinkerGraph(gremlin, writes);
            Answer actual = cairn.get();
            if (!actual.agreesWith(expected)) {
                Answer plain = plain(gremlin);
                if (!plain.agreesWith(expected) && !writes && !showsProperties(gremlin)) {
                    Verdict verdict = !isDetermined(gremlin, plain)
                            ? Verdict.UNDETERMINED
                            : plain.failure() != null && oracle.sortsWithoutAnOrder(gremlin, false)
                                    ? Verdict.NO_ORDER
                                    : Verdict.STRUCTURE;
                    return new Finding(verdict, gremlin, expected, plain);
                }
                expected = plain;
            }
            return new Finding(verdict(gremlin, expected, actual), gremlin, expected, actual);
        } catch (CancellationException tooMuchWork) {
            return new Finding(Verdict.GIVEN_UP, gremlin, NONE, NONE);
        }
    }

    private Verdict verdict(Gremlin gremlin, Answer expected, Answer actual) {
        if (actual.failure() instanceof TraversalInterruptedException) {
            return Verdict.HANGS;
        } else if (actual.agreesWith(expected)) {
            return expected.failure() != null
                    ? Verdict.BOTH_THROW
                    : expected.rows().isEmpty() ? Verdict.BOTH_EMPTY : Verdict.SAME_ROWS;
        } else if (!isDetermined(gremlin, expected)) {
            return Verdict.UNDETERMINED;
        } else if (actual.agreesWith(undone(gremlin, writes -> oracle.mended(gremlin, writes)))) {
            return Verdict.MENDS_A_STEP;
        } else if (undone(gremlin, writes -> oracle.sortsWithoutAnOrder(gremlin, writes))) {
            return Verdict.NO_ORDER;
        } else if (actual.failure() == null && indexMissesAWrite(gremlin, expected)) {
            return Verdict.INDEX_MISSES_A_WRITE;
        } else if (actual.failure() != null) {
            return Verdict.THROWS;
        } else if (expected.failure() != null) {
            return sparesRows(gremlin) ? Verdict.SPARES_AN_ERROR : Verdict.MISSES_AN_ERROR;
        }
        return Collections.disjoint(gremlin.stepNames(), SHOW_ORDER) ? Verdict.WRONG : Verdict.ORDER;
    }

    /** A limit does, a pattern takes its clauses in its own order, and else only a rewrite may. */
    private boolean sparesRows(Gremlin gremlin) {
        return gremlin.hasStep(step -> isLimit(step) || step.name().equals("match"))
                || compiled(withoutOptions(gremlin).withOption(REWRITES_OFF, REWRITES), g)
                                .failure()
                        != null;
    }

    /** The traversal sets a key that it looks up in an index, and its answer is right once no lookup is given a filter. */
    private boolean indexMissesAWrite(Gremlin gremlin, Answer expected) {
        Predicate<Object> isIndexed = key -> Pattern.compile("index \\w+\\([^)]*\\b" + key + "\\b")
                .matcher(gremlin.on(g).explain().toString())
                .find();
        return gremlin.hasStep(step -> step.name().equals("property")
                        && step.arguments().stream()
                                .filter(String.class::isInstance)
                                .filter(RandomData.KEYS::contains)
                                .anyMatch(isIndexed))
                && compiled(withoutOptions(gremlin).withOption(REWRITES_OFF, List.of(FREEDOM, "PushFilters")), g)
                        .agreesWith(expected);
    }

    private static Gremlin withoutOptions(Gremlin gremlin) {
        return new Gremlin(
                gremlin.source().stream()
                        .filter(call -> !call.name().equals("with"))
                        .toList(),
                gremlin.steps());
    }

    private boolean isDetermined(Gremlin gremlin, Answer first) {
        return IntStream.range(0, 8).allMatch(again -> plain(gremlin).agreesWith(first));
    }

    private static boolean writes(Gremlin gremlin) {
        return gremlin.hasStep(step -> WRITES.contains(step.name()));
    }

    private static boolean showsProperties(Gremlin gremlin) {
        return gremlin.hasStep(step -> SHOW_PROPERTIES.contains(step.name())
                || (step.name().equals("values") && step.arguments().size() != 1));
    }

    private Answer plain(Gremlin gremlin) {
        return undone(gremlin, writes -> oracle.onCairn(gremlin, writes));
    }

    /** With no limit in it, a traversal runs with no option, as a user's does. */
    private Answer compiled(Gremlin gremlin, GraphTraversalSource wanted) {
        GraphTraversalSource source = hasLimit(gremlin) ? wanted : g;
        try {
            return undone(
                    gremlin, writes -> Watchdog.within(PATIENCE_SECONDS, () -> Answer.of(gremlin, source, writes)));
        } catch (CancellationException tooManyRows) {
            return new Answer(List.of("too many rows"), null);
        }
    }

    private <R> R undone(Gremlin gremlin, Function<Boolean, R> run) {
        boolean writes = writes(gremlin);
        try {
            return run.apply(writes);
        } finally {
            if (writes) {
                graph.tx().rollback();
            }
        }
    }
}
