package io.cairngraph.process.pattern;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.process.access.Conditions;
import io.cairngraph.process.cost.Statistics;
import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The variables whose vertices are all known before the join starts: from an index, or by walking back from such a variable.
 * Each is tried within a budget, so that no estimate is needed. Once made, any thread may read it.
 */
final class Domains {
    /** An index entry costs about as much as so many edges. */
    private static final int EDGES_TO_AN_ENTRY = 24;

    private final Pattern pattern;
    private final @Nullable Domain[] known;

    /** @param work about how many edges the join would read without help */
    Domains(Run run, Pattern pattern, double work) {
        this.pattern = pattern;
        this.known = new Domain[pattern.variables().size()];
        for (int variable = 0; variable < known.length; variable++) {
            Pattern.Variable own = pattern.variables().get(variable);
            long most = Math.min((long) work, population(run, own)) / EDGES_TO_AN_ENTRY + 64;
            if (!own.tests().isEmpty()) {
                known[variable] = Domain.byIndex(run, own.tests(), List.of(), most);
            }
            for (Pattern.Reach reach : own.reaches()) {
                known[variable] = known[variable] != null ? known[variable] : walkBack(run, own, reach, (long) work);
            }
        }
        // Only the written order gives the rows' order, so what is selective at the far end must narrow the near one.
        for (int i = pattern.edges().size() - 1; i >= 0 && pattern.demand().isOrdered(); i--) {
            narrow(run, pattern.edges().get(i), work);
        }
    }

    private static long population(Run run, Pattern.Variable variable) {
        return new Statistics(run.transaction).size(ElementKind.VERTEX, Conditions.of(variable.filter(), run));
    }

    private static @Nullable Domain walkBack(Run run, Pattern.Variable variable, Pattern.Reach reach, long work) {
        if (reach.count() != null
                && Comparisons.of(run.predicate(reach.count())).test(0L)) {
            return null;
        }
        int last = reach.hops().size() - 1;
        Domain domain = Domain.byIndex(run, reach.filters().get(last), List.of(), work / EDGES_TO_AN_ENTRY + 64);
        for (int hop = last; hop >= 0 && domain != null; hop--) {
            List<Criterion> tests = hop > 0
                    ? reach.filters().get(hop - 1)
                    : variable.tests().stream()
                            .filter(test -> test != reach.written() || reach.count() != null)
                            .toList();
            domain = domain.before(
                    run, new Neighbours(run, reach.hops().get(hop), false, null), VertexTest.of(run, tests), work / 2);
        }
        return domain;
    }

    private void narrow(Run run, Pattern.Edge edge, double work) {
        Domain far = known[edge.to()];
        Pattern.Origin near = pattern.variables().get(edge.from()).origin();
        if (far != null && edge.role() != Pattern.Role.ABSENT && near != Pattern.Origin.INPUT) {
            Domain narrowed =
                    far.before(run, new Neighbours(run, edge, false, null), test(run, edge.from()), (long) (work / 8));
            known[edge.from()] = narrowed != null ? narrowed : known[edge.from()];
        }
    }

    @Nullable
    Domain of(int variable) {
        return known[variable];
    }

    /** For the thread of a run; null if every vertex passes. */
    @Nullable
    IntPredicate test(Run run, int variable) {
        Domain domain = known[variable];
        return domain != null
                ? domain::contains
                : VertexTest.of(run, pattern.variables().get(variable).tests());
    }
}
